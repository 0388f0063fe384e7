// The one shape that both syntaxes are brought to, so that what a file means is read in one place.
import { type FileSpan, type Problems, quote, suggestion } from '../problems'
import { type JsonNode, JsonReader, propertiesOf } from './json'
import type { Source } from './source'
import type { XmlElement } from './xml'

export interface Key {
  /** Several if JSON gives a list. */
  readonly items: readonly string[]
  readonly at: FileSpan
}

export interface Markup {
  readonly kind: MarkupKind
  readonly keys: ReadonlyMap<string, Key>
  readonly children: readonly Markup[]
  readonly at: FileSpan
  readonly syntax: XmlElement | JsonNode
}

type MarkupKind = 'layout' | 'templates' | 'template' | 'sweep' | 'actor' | 'component' | 'attr'

const PLACEMENT = ['position', 'rotation', 'scale']

/** Each kind's keys, and the kinds that it holds, by their keys in JSON. */
const GRAMMAR: Record<MarkupKind, { keys: readonly string[]; holds: Readonly<Record<string, MarkupKind>> }> = {
  layout: { keys: [], holds: { templates: 'template', sweeps: 'sweep', actors: 'actor' } },
  templates: { keys: [], holds: { templates: 'template', sweeps: 'sweep' } },
  template: {
    keys: ['name', 'extends', 'mixins', 'tags', ...PLACEMENT],
    holds: { components: 'component', children: 'actor' },
  },
  sweep: { keys: ['tags'], holds: { components: 'component' } },
  actor: {
    keys: ['id', 'template', 'tags', 'remove', ...PLACEMENT],
    holds: { components: 'component', children: 'actor' },
  },
  component: { keys: ['name', 'remove'], holds: { attributes: 'attr' } },
  attr: { keys: ['name', 'type', 'value', 'min', 'max', 'options', 'guide', 'multiply'], holds: {} },
}

/** Keys that are for people and for other tools. */
const NOTES = /^(description|\$schema|xmlns(:.*)?|xsi:.*)$/

function warnOfKey(key: string, known: readonly string[], at: FileSpan, problems: Problems): void {
  if (!NOTES.test(key)) problems.warn(at, () => `The key ${quote(key)} is unknown here.${suggestion(key, known)}`)
}

export function markupOfXml(element: XmlElement, kind: MarkupKind, source: Source, problems: Problems): Markup {
  const grammar = GRAMMAR[kind]
  const keys = new Map<string, Key>()
  for (const [key, { value, at, keyStart }] of element.attributes) {
    if (grammar.keys.includes(key)) keys.set(key, { items: [value], at })
    else warnOfKey(key, grammar.keys, source.place(keyStart), problems)
  }
  const text = element.text.trim()
  if (text && element.content) {
    const at = source.place(element.content.start, element.content.end)
    if (kind !== 'attr') problems.warn(at, `The text ${quote(text)} means nothing in <${kind}>.`)
    else if (keys.has('value')) problems.error(at, 'This has both a value and text between its tags. Keep one.')
    else keys.set('value', { items: [text], at })
  }
  const kinds = [...Object.values(grammar.holds), ...(kind === 'layout' ? (['templates'] as const) : [])]
  const children = element.children.flatMap((child) => {
    const { name, at } = child
    const own = kinds.find((one) => one === name)
    if (own) return markupOfXml(child, own, source, problems)
    if (Object.hasOwn(GRAMMAR, name)) problems.error(at, `<${name}> can't be inside <${kind}>.`)
    else problems.warn(at, () => `The element ${quote(name)} is unknown here.${suggestion(name, kinds)}`)
    return []
  })
  return { kind, keys, children, at: element.at, syntax: element }
}

export class JsonMarkup extends JsonReader {
  /** `named` is the key, for the kinds that an object lists by name. */
  read(node: JsonNode, kind: MarkupKind, named?: JsonNode): Markup {
    const keys = new Map<string, Key>()
    let children: Markup[] = []
    if (named) keys.set('name', { items: [named.text], at: this.at(named) })
    if (kind === 'attr' && node.type !== 'object') keys.set('value', this.keyOf(node))
    else if (kind !== 'component') children = this.readKeys(node, kind, keys)
    else if (node.type === 'null') keys.set('remove', { items: ['true'], at: this.at(node) })
    else children = this.readAll(node, 'attr')
    return { kind, keys, children, at: this.source.place((named ?? node).start, node.end), syntax: node }
  }

  private readAll(node: JsonNode, kind: MarkupKind): Markup[] {
    if (kind === 'actor' || kind === 'sweep') {
      return this.itemsOf(node).flatMap((item) => (this.expect(item, 'object') ? this.read(item, kind) : []))
    }
    if (!this.expect(node, 'object')) return []
    return propertiesOf(node).map(({ keyNode, value }) => this.read(value, kind, keyNode))
  }

  private readKeys(node: JsonNode, kind: MarkupKind, keys: Map<string, Key>): Markup[] {
    const { holds } = GRAMMAR[kind]
    const plain = GRAMMAR[kind].keys.filter((key) => key !== 'name')
    return [...this.membersOf(node)].flatMap(([key, value]) => {
      if (Object.hasOwn(holds, key)) return this.readAll(value, holds[key])
      if (!plain.includes(key))
        warnOfKey(key, [...plain, ...Object.keys(holds)], this.at(value.key ?? value), this.problems)
      else if (value.type !== 'null' || key === 'value') keys.set(key, this.keyOf(value))
      return []
    })
  }

  private keyOf(node: JsonNode): Key {
    const items = (node.type === 'array' ? (node.children ?? []) : [node]).map((item) => {
      if (!item.children) return this.textOf(item)
      return this.problems.error(this.at(item), 'This must be text, a number, true, false or null.') ?? ''
    })
    return { items, at: this.at(node) }
  }
}
