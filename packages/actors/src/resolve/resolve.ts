import type { ActorDocument, ActorEntry, SweepEntry } from '../files/document'
import type { Actor, ActorComponent, Library } from '../library'
import { LIMITS } from '../limits'
import { childId, clashKeyOf, layoutNameOf } from '../names'
import { type Problems, quote, startOf, suggestion } from '../problems'
import { ComponentLayers } from './components'
import { Effort, OverLimit } from './effort'
import { Guides } from './guides'
import { settle } from './settle'
import { type Shape, Shapes } from './shapes'
import { learn, type Vocabulary } from './vocabulary'

const matches = ({ tags: wanted }: SweepEntry, tags: readonly string[]): boolean =>
  wanted.every((tag) => (tag.startsWith('!') ? !tags.includes(tag.slice(1)) : tags.includes(tag)))

/** Writes out the actors of one layout or template. */
class Expansion {
  readonly actors = new Map<string, Actor>()
  private readonly swept = new Map<Shape, readonly ActorComponent[]>()

  constructor(
    private readonly sweeps: readonly SweepEntry[],
    private readonly shapes: Shapes,
    private readonly components: ComponentLayers,
    private readonly effort: Effort,
  ) {}

  addChildren(parent: string | null, inherited: Shape['children'], entries: readonly ActorEntry[], depth: number) {
    for (const [id, [shape, entry]] of this.shapes.childrenOf(inherited, entries)) {
      this.add(childId(parent, id), parent, shape, entry, depth)
    }
    return this
  }

  add(id: string, parent: string | null, shape: Shape, entry: ActorEntry | undefined, depth: number): this {
    const { at } = entry ?? shape
    if (depth > LIMITS.nesting) throw new OverLimit(at, `Children may lie ${LIMITS.nesting} deep at most.`)
    this.effort.addActor(at)
    const first = this.actors.get(id)
    if (first) this.shapes.duplicate(id, at, first.at)
    const tags = this.shapes.tagsOf(shape, entry)
    const components = this.components.lay(this.sweep(shape, tags), entry?.components ?? [], { origin: 'override' })
    const placement = this.shapes.placementOf(shape, entry)
    if (!first) this.actors.set(id, { id, parent, template: shape.template, tags, ...placement, components, at })
    return this.addChildren(id, shape.children, entry?.children ?? [], depth + 1)
  }

  private sweep(shape: Shape, tags: readonly string[]): readonly ActorComponent[] {
    const isShared = tags === shape.tags
    let components = isShared ? this.swept.get(shape) : undefined
    if (components) return components
    components = shape.components
    for (const sweep of this.sweeps) {
      this.effort.spend(1 + sweep.tags.length * (1 + (tags.length >> 3)), sweep.at)
      if (matches(sweep, tags)) components = this.components.lay(components, sweep.components, { origin: 'sweep' })
    }
    if (isShared) this.swept.set(shape, components)
    return components
  }
}

function warnOfClashes({ layouts }: Library, problems: Problems): void {
  const firsts = new Map<string, string>()
  for (const { name, file } of layouts) {
    const first = firsts.get(clashKeyOf(file))
    if (first === undefined) firsts.set(clashKeyOf(file), file)
    else problems.warn(startOf(file), `The layout's name ${quote(name)} clashes with that of ${first}. Rename one.`)
  }
}

function warnOfTags(sweeps: readonly SweepEntry[], { templates, layouts }: Library, problems: Problems): void {
  if (sweeps.length === 0) return
  const known = new Set([...templates, ...layouts].flatMap(({ actors }) => actors.flatMap(({ tags }) => tags)))
  for (const { tags, at } of sweeps) {
    const tag = tags.find((one) => !one.startsWith('!') && !known.has(one))
    if (tag) problems.warn(at, () => `Nothing has the tag ${quote(tag)}.${suggestion(tag, known)}`)
    if (tags.length === 0) problems.error(at, 'A sweep needs tags, to say which actors it changes.')
  }
}

function resolveAll(documents: readonly ActorDocument[], problems: Problems): Library {
  const effort = new Effort()
  const entries = documents.flatMap(({ templates }) => templates)
  const vocabulary: Vocabulary = new Map()
  for (const entry of entries) learn(vocabulary, entry)
  const components = new ComponentLayers(vocabulary, effort, problems)
  const shapes = new Shapes(entries, components, effort, problems)
  const settling = { guides: new Guides(documents, problems), effort, problems }
  const everywhere = documents.flatMap(({ actors, sweeps }) => (actors ? [] : sweeps))
  const expansion = (sweeps: readonly SweepEntry[]) => new Expansion(sweeps, shapes, components, effort)

  const templates = [...shapes.entries.values()].flatMap(({ name, at }) => {
    const shape = shapes.named(name, at)
    if (!shape) return []
    const { actors } = expansion(everywhere).add('', null, shape, undefined, 0)
    return settle({ name, file: at.file, actors: [...actors.values()] }, false, settling)
  })
  const layouts = documents.flatMap(({ actors: placed, sweeps, map, source: { file } }) => {
    if (!placed) return []
    const { actors } = expansion([...everywhere, ...sweeps]).addChildren(null, new Map(), placed, 0)
    return settle({ name: layoutNameOf(file), file, actors: [...actors.values()], ...(map && { map }) }, true, settling)
  })
  const library = { templates, layouts, guides: settling.guides.definitions() }
  warnOfClashes(library, problems)
  warnOfTags(
    documents.flatMap(({ sweeps }) => sweeps),
    library,
    problems,
  )
  return library
}

/** Never throws for bad input. If it adds errors, the library is only what could be made of the files. */
export function resolveDocuments(documents: readonly ActorDocument[], problems: Problems): Library {
  try {
    return resolveAll(documents, problems)
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error
    problems.error(error.at, error.cause)
    return { templates: [], layouts: [], guides: [] }
  }
}
