// Templates, with all that they inherit laid down.
import { type ActorEntry, type Body, placeOfKey, type TemplateEntry } from '../files/document'
import type { ActorComponent, Placement, Vector } from '../library'
import { LIMITS } from '../limits'
import { spareId } from '../names'
import { type FileSpan, type Problems, quote, showPlace, suggestion } from '../problems'
import { Refusal, readValue, readVector } from '../values'
import type { Layer } from './attributes'
import type { ComponentLayers } from './components'
import { checkWidth, type Effort, OverLimit } from './effort'
import { inOrder, parentsOf } from './order'

/** An actor before sweeps, and before it has a place in a layout. */
export interface Shape extends Placement {
  readonly template: string | null
  readonly tags: readonly string[]
  readonly components: readonly ActorComponent[]
  readonly children: ReadonlyMap<string, Shape>
  readonly at: FileSpan
}

const ZERO: Vector = [0, 0, 0]
const BLANK = {
  template: null,
  tags: [],
  components: [],
  children: new Map(),
  position: ZERO,
  rotation: ZERO,
  scale: 1,
}

export class Shapes {
  readonly entries = new Map<string, TemplateEntry>()
  private readonly built = new Map<string, { shape: Shape; ancestors: ReadonlySet<TemplateEntry> }>()

  constructor(
    templates: readonly TemplateEntry[],
    private readonly components: ComponentLayers,
    private readonly effort: Effort,
    private readonly problems: Problems,
  ) {
    for (const template of templates) {
      const { name, at } = template
      const first = this.entries.get(name)
      if (first) problems.error(at, `Duplicate template ${quote(name)}. The first is at ${showPlace(first.at)}.`)
      else this.entries.set(name, template)
    }
    for (const template of inOrder(this.entries, problems)) this.build(template)
  }

  /** Undefined if it is unknown or on a cycle, which is reported. */
  named(name: string, at: FileSpan): Shape | undefined {
    if (this.entries.has(name)) return this.built.get(name)?.shape
    this.problems.lack(name)
    return this.problems.error(
      at,
      () => `Unknown template ${quote(name)}.${suggestion(name, this.entries.keys())}`,
      name,
    )
  }

  /** The children that there are once `entries` are applied, each with what it starts from and its entry. */
  childrenOf(inherited: Shape['children'], entries: readonly ActorEntry[]): Map<string, [Shape, ActorEntry?]> {
    const children = new Map(Array.from(inherited, ([id, shape]): [string, [Shape, ActorEntry?]] => [id, [shape]]))
    const seen = new Map<string, ActorEntry>()
    for (const entry of entries) {
      const { id, template, at } = entry
      const first = seen.get(id)
      if (first) this.duplicate(id, placeOfKey(entry, 'id'), first.at)
      else seen.set(id, entry)
      const same = inherited.get(id)
      // With neither a template nor a place, it was more likely meant to change a child than to add one.
      const isChange = entry.isRemoved || (inherited.size > 0 && !template && !entry.position)
      if (isChange && !same) {
        this.problems.warn(at, () => `No child ${quote(id)} is inherited.${suggestion(id, inherited.keys())}`)
      }
      if (entry.isRemoved) {
        children.delete(id)
        continue
      }
      const isReplaced = template !== undefined && template !== same?.template
      const base = isReplaced ? this.named(template, placeOfKey(entry, 'template')) : same
      children.set(first ? spareId(id, at) : id, [base ?? { ...BLANK, at }, entry])
    }
    return children
  }

  duplicate(id: string, at: FileSpan, first: FileSpan): void {
    this.problems.error(at, `Duplicate id ${quote(id)}. The first is at ${showPlace(first)}.`)
  }

  tagsOf({ tags }: Shape, body: Body | undefined): readonly string[] {
    if (!body?.tags.length) return tags
    const all = new Set(tags)
    for (const tag of body.tags) {
      if (tag.startsWith('!')) all.delete(tag.slice(1))
      else all.add(tag)
    }
    this.effort.spend(tags.length + body.tags.length, body.at)
    checkWidth(all.size, 'tags', body.at)
    return [...all]
  }

  placementOf(base: Placement, body: Body | undefined): Placement {
    const read = <T>(key: keyof Placement, reader: (text: string) => T | Refusal): T | undefined => {
      const text = body?.[key]
      if (!body || text === undefined) return undefined
      const value = reader(text)
      return value instanceof Refusal ? this.problems.error(placeOfKey(body, key), `The ${key} ${value.cause}`) : value
    }
    const [x, y, z] = read('position', (text) => readVector(text, [3])) ?? base.position
    const [yaw, pitch = 0, roll = 0] = read('rotation', (text) => readVector(text, [1, 3])) ?? base.rotation
    const scale = read('scale', (text) => {
      const value = readValue(text, { type: 'float' })
      return typeof value === 'number' && value <= 0 ? new Refusal(`must be above 0, but is ${value}.`) : value
    })
    return { position: [x, y, z], rotation: [yaw, pitch, roll], scale: Number(scale ?? base.scale) }
  }

  private build(template: TemplateEntry): void {
    const { name, at } = template
    let shape: Shape = { ...BLANK, at }
    const ancestors = new Set<TemplateEntry>()
    const lay = (entry: TemplateEntry) => {
      shape = this.lay(shape, entry, { origin: 'template', template: entry.name })
    }
    for (const parent of parentsOf(template)) {
      const whole = this.named(parent.name, parent.at)
      const isFirst = ancestors.size === 0
      if (whole && isFirst) shape = whole
      for (const ancestor of this.built.get(parent.name)?.ancestors ?? []) {
        this.effort.spend(1, at)
        if (!isFirst && !ancestors.has(ancestor)) lay(ancestor)
        ancestors.add(ancestor)
      }
      if (ancestors.size > LIMITS.ancestors) {
        throw new OverLimit(at, `${quote(name)} is over the limit of ${LIMITS.ancestors} inherited templates.`)
      }
    }
    lay(template)
    this.built.set(name, { shape: { ...shape, template: name }, ancestors: ancestors.add(template) })
  }

  private lay(base: Shape, body: Body, layer: Layer): Shape {
    this.effort.spend(4 * (1 + base.children.size + body.children.length), body.at)
    const children = new Map<string, Shape>()
    for (const [id, [shape, entry]] of this.childrenOf(base.children, body.children)) {
      children.set(id, entry ? this.lay(shape, entry, layer) : shape)
    }
    return {
      template: base.template,
      tags: this.tagsOf(base, body),
      components: this.components.lay(base.components, body.components, layer),
      children,
      at: body.at,
      ...this.placementOf(base, body),
    }
  }
}
