// A document as text in either format, which reads back as the same document.
import { FarfieldError } from '@farfield/base'
import { quote } from '../problems'
import type { ActorDocument, ActorEntry, AttributeEntry, Body, ComponentEntry, Format, TemplateEntry } from './document'

type Content = Pick<ActorDocument, 'templates' | 'sweeps' | 'actors'>

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`)

/** Text for between double quotes. */
export function escapeXml(text: string): string {
  if (/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u.test(text)) {
    throw new FarfieldError(`XML can't hold a character of ${quote(text)}. Take it out, or write JSON.`)
  }
  const names: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }
  return text.replace(/[&<>"\t\n\r]/g, (sign) => `&${names[sign] ?? `#${sign.charCodeAt(0)}`};`)
}

function element(name: string, keys: Record<string, string | undefined>, content: readonly string[] = []): string[] {
  const pairs = Object.entries(keys).map(([key, value]) => (value === undefined ? '' : ` ${key}="${escapeXml(value)}"`))
  const tag = `<${name}${pairs.join('')}`
  return content.length === 0 ? [`${tag}/>`] : [`${tag}>`, ...indented(content), `</${name}>`]
}

const words = (list: readonly string[]): string | undefined => list.join(' ') || undefined

const removal = ({ isRemoved }: { isRemoved?: boolean }): string | undefined => (isRemoved ? 'true' : undefined)

function xmlOfAttribute({ name, type, value, min, max, options: list, guide, multiply }: AttributeEntry): string[] {
  // Without a comma, a lone option with a space in it would read as two.
  const options = list && list.join(', ') + (list.length === 1 && /\s/.test(list[0]) ? ',' : '')
  return element('attr', { name, type, value, min, max, options, guide, multiply })
}

const xmlOfComponent = (component: ComponentEntry): string[] =>
  element(
    'component',
    { name: component.name, remove: removal(component) },
    component.attributes.flatMap(xmlOfAttribute),
  )

function xmlOfBody(kind: string, keys: Record<string, string | undefined>, body: Body): string[] {
  const { position, rotation, scale } = body
  const content = [...body.components.flatMap(xmlOfComponent), ...body.children.flatMap(xmlOfActor)]
  return element(kind, { ...keys, tags: words(body.tags), position, rotation, scale }, content)
}

const xmlOfActor = (actor: ActorEntry): string[] =>
  xmlOfBody('actor', { id: actor.id, template: actor.template, remove: removal(actor) }, actor)

const xmlOfTemplate = (template: TemplateEntry): string[] =>
  xmlOfBody('template', { name: template.name, extends: template.extends, mixins: words(template.mixins) }, template)

function xmlOf({ templates, sweeps, actors }: Content): string[] {
  const defaults = templates.flatMap(xmlOfTemplate)
  const changes = sweeps.flatMap((one) =>
    element('sweep', { tags: words(one.tags) }, one.components.flatMap(xmlOfComponent)),
  )
  if (!actors) return element('templates', {}, [...defaults, ...changes])
  const inline = defaults.length > 0 ? element('templates', {}, defaults) : []
  return element('layout', {}, [...inline, ...changes, ...actors.flatMap(xmlOfActor)])
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/

/** The most natural JSON that reads back as exactly this text. */
export function jsonOfText(text: string, type?: string): string {
  const parts = text.split(' ')
  if (type === 'string' || type === 'enum' || type === 'ref') return JSON.stringify(text)
  if (text === 'true' || text === 'false' || JSON_NUMBER.test(text)) return text
  return parts.every((part) => JSON_NUMBER.test(part)) ? `[${parts.join(', ')}]` : JSON.stringify(text)
}

/** Lines of JSON. Objects are written as text, since JavaScript's would put names such as "7" first. */
type Lines = readonly string[]

function bracketed(open: string, items: readonly Lines[], close: string): Lines {
  if (items.length === 0) return [open + close]
  const line = items.length < 20 && items.every(({ length }) => length === 1) ? items.join(', ') : undefined
  if (line && line.length <= 80) return [open === '{' ? `{ ${line} }` : `[${line}]`]
  const lines = items.flatMap((item, i) => (i < items.length - 1 ? [...item.slice(0, -1), `${item.at(-1)},`] : item))
  return [open, ...indented(lines), close]
}

function object(pairs: readonly (readonly [string, Lines | undefined])[]): Lines {
  const items = pairs.flatMap(([key, value]) =>
    value ? [[`${JSON.stringify(key)}: ${value[0]}`, ...value.slice(1)]] : [],
  )
  return bracketed('{', items, '}')
}

const list = (items: readonly Lines[]): Lines => bracketed('[', items, ']')

const name = (text: string | undefined): Lines | undefined => (text === undefined ? undefined : [JSON.stringify(text)])

const names = (texts: readonly string[]): Lines => list(texts.map((text) => [JSON.stringify(text)]))

const literal = (text: string | undefined, type?: string): Lines | undefined =>
  text === undefined ? undefined : [jsonOfText(text, type)]

const unlessEmpty = <T>(items: readonly T[], write: (items: readonly T[]) => Lines): Lines | undefined =>
  items.length > 0 ? write(items) : undefined

function jsonOfAttribute({ type, value, min, max, options, guide, multiply }: AttributeEntry): Lines {
  if (value !== undefined && (type ?? min ?? max ?? options ?? guide ?? multiply) === undefined)
    return [jsonOfText(value)]
  return object([
    ['type', name(type)],
    ['value', literal(value, type)],
    ['min', literal(min)],
    ['max', literal(max)],
    ['options', options && names(options)],
    ['guide', name(guide)],
    ['multiply', literal(multiply)],
  ])
}

const jsonOfComponents = (components: readonly ComponentEntry[]): Lines =>
  object(
    components.map(({ name, isRemoved, attributes }) => [
      name,
      isRemoved ? ['null'] : object(attributes.map((one) => [one.name, jsonOfAttribute(one)])),
    ]),
  )

const jsonOfBody = (body: Body): [string, Lines | undefined][] => [
  ['tags', unlessEmpty(body.tags, names)],
  ['position', literal(body.position)],
  ['rotation', literal(body.rotation)],
  ['scale', literal(body.scale)],
  ['components', unlessEmpty(body.components, jsonOfComponents)],
  ['children', unlessEmpty(body.children, jsonOfActors)],
]

const jsonOfActors = (actors: readonly ActorEntry[]): Lines =>
  list(
    actors.map((one) =>
      object([
        ['id', name(one.id)],
        ['template', name(one.template)],
        ['remove', literal(removal(one))],
        ...jsonOfBody(one),
      ]),
    ),
  )

const jsonOfTemplate = (template: TemplateEntry): Lines =>
  object([
    ['extends', name(template.extends)],
    ['mixins', unlessEmpty(template.mixins, names)],
    ...jsonOfBody(template),
  ])

function jsonOf({ templates, sweeps, actors }: Content): Lines {
  const changes = sweeps.map((one) =>
    object([
      ['tags', names(one.tags)],
      ['components', jsonOfComponents(one.components)],
    ]),
  )
  return object([
    [
      'templates',
      actors && templates.length === 0 ? undefined : object(templates.map((one) => [one.name, jsonOfTemplate(one)])),
    ],
    ['sweeps', unlessEmpty(changes, list)],
    ['actors', actors ? jsonOfActors(actors) : undefined],
  ])
}

/** Writes every entry, known to the game or not, in its order. Comments and unknown markup are not in a document. */
export function writeDocument(document: ActorDocument, format: Format = document.format): string {
  if (document.hasGuides) throw new FarfieldError(`${document.source.file} holds style guides, and no actors to write.`)
  return `${(format === 'xml' ? xmlOf(document) : jsonOf(document)).join('\n')}\n`
}
