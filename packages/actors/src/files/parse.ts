import { LIMITS } from '../limits'
import { type Problems, quote, suggestion } from '../problems'
import { readBool } from '../values'
import type { ActorDocument, ActorEntry, AttributeEntry, Body, ComponentEntry, Entry, TemplateEntry } from './document'
import { propertiesOf, readJson } from './json'
import { JsonMarkup, type Markup, markupOfXml } from './markup'
import type { Source } from './source'
import { readXml } from './xml'

const entryOf = ({ at, keys, syntax }: Markup): Entry => ({
  at,
  places: new Map(Array.from(keys, ([key, value]) => [key, value.at])),
  syntax,
})

const valueAt = ({ keys }: Markup, key: string): string | undefined => keys.get(key)?.items.join(' ').trim()

/** A key that is left blank is the same as none. */
const textAt = (markup: Markup, key: string): string | undefined => valueAt(markup, key)?.normalize() || undefined

const wordsAt = (markup: Markup, key: string): string[] => textAt(markup, key)?.match(/[^\s,]+/g) ?? []

/** Options may have spaces in them, if commas or JSON's list tell them apart. */
function optionsOf({ keys, syntax }: Markup): string[] | undefined {
  const items = keys.get('options')?.items
  if (!items) return undefined
  const text = items.join(',')
  const isList = /[,|]/.test(text) || (items.length === 1 && !('name' in syntax))
  return text
    .normalize()
    .split(isList ? /[,|]/ : /\s/)
    .map((option) => option.trim())
    .filter(Boolean)
}

class EntryReader {
  constructor(private readonly problems: Problems) {}

  /** The children of a kind that have a usable name. */
  named<T>(parent: Pick<Markup, 'children'>, kind: string, key: string, read: (one: Markup, name: string) => T): T[] {
    return parent.children.flatMap((child) => {
      if (child.kind !== kind) return []
      const name = textAt(child, key)
      if (name && name.length <= LIMITS.nameLength) return [read(child, name)]
      const cause = name ? `is over the limit of ${LIMITS.nameLength} characters` : 'is missing'
      return this.problems.error(child.at, `The ${key} of this ${kind} ${cause}.`) ?? []
    })
  }

  templates(parent: Pick<Markup, 'children'>): TemplateEntry[] {
    return this.named(parent, 'template', 'name', (markup, name) => ({
      name,
      extends: textAt(markup, 'extends'),
      mixins: wordsAt(markup, 'mixins'),
      ...this.body(markup),
    }))
  }

  actors(parent: Pick<Markup, 'children'>): ActorEntry[] {
    return this.named(parent, 'actor', 'id', (markup, id) => ({
      id,
      template: textAt(markup, 'template'),
      isRemoved: this.isRemoved(markup),
      ...this.body(markup),
    }))
  }

  components(parent: Markup): ComponentEntry[] {
    return this.named(parent, 'component', 'name', (markup, name) => {
      const isRemoved = this.isRemoved(markup)
      if (isRemoved && markup.children.length > 0) {
        this.problems.error(markup.at, `${quote(name)} is removed, so it can't have attributes.`)
      }
      return { name, isRemoved, attributes: this.attributes(markup), ...entryOf(markup) }
    })
  }

  private attributes(parent: Markup): AttributeEntry[] {
    return this.named(parent, 'attr', 'name', (markup, name) => ({
      name,
      type: textAt(markup, 'type')?.toLowerCase(),
      value: valueAt(markup, 'value'),
      min: textAt(markup, 'min'),
      max: textAt(markup, 'max'),
      options: optionsOf(markup),
      guide: textAt(markup, 'guide'),
      multiply: textAt(markup, 'multiply'),
      ...entryOf(markup),
    }))
  }

  private body(markup: Markup): Body {
    return {
      tags: wordsAt(markup, 'tags'),
      position: textAt(markup, 'position'),
      rotation: textAt(markup, 'rotation'),
      scale: textAt(markup, 'scale'),
      components: this.components(markup),
      children: this.actors(markup),
      ...entryOf(markup),
    }
  }

  private isRemoved(markup: Markup): boolean {
    const text = textAt(markup, 'remove') ?? 'no'
    const at = markup.keys.get('remove')?.at ?? markup.at
    return readBool(text) ?? this.problems.error(at, `remove must be true or false, but is ${quote(text)}.`) ?? false
  }
}

function contentOf(roots: readonly Markup[], isLayout: boolean, problems: Problems) {
  const reader = new EntryReader(problems)
  const children = roots.flatMap((root) =>
    root.children.flatMap((one) => (one.kind === 'templates' ? one.children : one)),
  )
  return {
    templates: reader.templates({ children }),
    sweeps: children
      .filter(({ kind }) => kind === 'sweep')
      .map((sweep) => ({ tags: wordsAt(sweep, 'tags'), components: reader.components(sweep), ...entryOf(sweep) })),
    actors: isLayout ? reader.actors({ children }) : null,
  }
}

function parseXmlDocument(source: Source, problems: Problems): ActorDocument | undefined {
  const syntax = readXml(source, problems)
  if (!syntax) return undefined
  const roots = syntax.flatMap((root) => {
    const { name, at } = root
    if (name === 'layout' || name === 'templates') return markupOfXml(root, name, source, problems)
    const hint = suggestion(name, ['layout', 'templates'])
    problems.giveUp(source.file, source.text)
    return problems.error(at, `A file holds <templates> or <layout>, but this is ${quote(name)}.${hint}`) ?? []
  })
  const isLayout = roots.some(({ kind }) => kind === 'layout')
  return { source, format: 'xml', syntax, ...contentOf(roots, isLayout, problems) }
}

function parseJsonDocument(source: Source, problems: Problems): ActorDocument | undefined {
  const syntax = readJson(source, problems)
  if (!syntax) return undefined
  const keys = syntax.type === 'object' ? propertiesOf(syntax).map(({ key }) => key.trim().toLowerCase()) : []
  const document = { source, format: 'json', syntax } as const
  if (keys.includes('guides')) return { ...document, templates: [], sweeps: [], actors: null, hasGuides: true }
  const root = new JsonMarkup(source, problems).read(syntax, 'layout')
  if (syntax.type === 'object' && !keys.some((key) => /^(templates|sweeps|actors)$/.test(key))) {
    problems.error(source.place(syntax.start, syntax.end), 'A file needs "templates", "sweeps", "actors" or "guides".')
  }
  return { ...document, ...contentOf([root], keys.includes('actors'), problems) }
}

/** Reads either format, whatever the file's name. Undefined if the markup is malformed. */
export function parseDocument(source: Source, problems: Problems): ActorDocument | undefined {
  const first = source.text.trimStart()[0]
  if (!first) return problems.error(source.place(0), 'The file is empty.') ?? problems.giveUp(source.file)
  const isXml = first === '<' || (!'{[/'.includes(first) && /\.xml$/i.test(source.file))
  return (isXml ? parseXmlDocument : parseJsonDocument)(source, problems) ?? problems.giveUp(source.file, source.text)
}
