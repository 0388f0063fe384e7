// XML as people type it, with the offsets of every element and attribute.
import { XmlElement as ParsedElement, parseXml, XmlError, XmlText } from '@rgrove/parse-xml'
import { LIMITS } from '../limits'
import { type FileSpan, type Problems, quote } from '../problems'
import { countUpTo, type Source } from './source'

export interface XmlAttribute {
  /** Decoded, and not trimmed. */
  readonly value: string
  /** What is between the quotes. */
  readonly at: FileSpan
  readonly keyStart: number
}

export interface XmlElement {
  /** In lower case, like the keys of `attributes`. */
  readonly name: string
  readonly attributes: ReadonlyMap<string, XmlAttribute>
  readonly children: readonly XmlElement[]
  /** Its own text and CDATA, joined. */
  readonly text: string
  /** The whole element. */
  readonly at: FileSpan
  /** The offsets of what is between its tags. Null for `<empty/>`. */
  readonly content: { readonly start: number; readonly end: number } | null
}

const PAIR = String.raw`\s+([^\s=<>]+)\s*=\s*(?:"[^"<]*"|'[^'<]*')`
const MARKUP = new RegExp(
  String.raw`<!--([^]*?)(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|` +
    String.raw`<(\/?)([^\s<>/!?]+)(?:(?:${PAIR}){0,${LIMITS.width}}\s*(\/?)>)?`,
  'g',
)

type Locate = (offset: number) => number

interface Outline {
  /** As long as the source, so that offsets agree. */
  readonly text: string
  /** Where each top-level element after the first starts. */
  readonly cuts: number[]
}

/**
 * The parser is strict and recursive. So first check the limits, and smooth over what people get wrong harmlessly:
 * the case of a tag, dashes in a comment, and space before the declaration.
 */
function outline(file: Source, problems: Problems): Outline | undefined {
  const source = file.text
  const cuts: number[] = []
  const pieces: string[] = []
  let copied = 0
  let depth = 0
  let elements = 0
  const replace = (start: number, before: string, after: string): void => {
    if (after === before) return
    pieces.push(source.slice(copied, start), after)
    copied = start + after.length
  }
  for (const match of source.matchAll(MARKUP)) {
    const [markup, comment, slash, name, , selfClosing] = match
    if (comment !== undefined) replace(match.index + 4, comment, comment.replaceAll('-', ' '))
    else if (/^<\?xml\s[^<>]*\?>$/i.test(markup)) replace(match.index, markup, ' '.repeat(markup.length))
    if (name === undefined) continue
    const folded = name.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())
    replace(match.index + 1 + slash.length, name, folded)
    if (depth === 0 && !slash) cuts.push(match.index)
    depth = slash ? Math.max(0, depth - 1) : depth + (selfClosing ? 0 : 1)
    if (depth > LIMITS.depth) {
      return problems.error(file.place(match.index), `Elements may lie ${LIMITS.depth} deep at most. Is one left open?`)
    }
    if (!slash && ++elements > LIMITS.elements) {
      return problems.error(file.place(match.index), `This is over the limit of ${LIMITS.elements} elements.`)
    }
  }
  return { text: pieces.join('') + source.slice(copied), cuts: cuts.slice(1) }
}

/** The parser takes quadratic time over CRLF, so it gets LF. `locate` takes its offsets back to the source. */
function pieceOf(text: string, start: number, end = text.length): { piece: string; locate: Locate } {
  const shortened: number[] = []
  const piece = text.slice(start, end).replace(/\r\n?/g, (ending, offset) => {
    if (ending.length === 2) shortened.push(offset - shortened.length)
    return '\n'
  })
  return { piece, locate: (offset) => Math.min(end, start + offset + countUpTo(shortened, offset - 1)) }
}

function convert(parsed: ParsedElement, locate: Locate, source: Source, problems: Problems): XmlElement {
  const { text } = source
  const start = locate(parsed.start)
  const end = locate(parsed.end)
  const attributes = new Map<string, XmlAttribute>()
  // The parser keeps no offsets for attributes, but has shown that the tag is well formed.
  let cursor = start + 1 + parsed.name.length
  for (const key of Object.keys(parsed.attributes)) {
    const keyStart = text.indexOf(key, cursor)
    let open = keyStart + key.length
    while (text[open] !== '"' && text[open] !== "'") open++
    cursor = text.indexOf(text[open], open + 1) + 1
    const folded = key.toLowerCase()
    if (attributes.has(folded)) problems.error(source.place(keyStart), `The key ${quote(key)} appears twice. Keep one.`)
    attributes.set(folded, { value: parsed.attributes[key], at: source.place(open + 1, cursor - 1), keyStart })
  }
  const tagEnd = text.indexOf('>', cursor) + 1
  const children: XmlElement[] = []
  let ownText = ''
  for (const child of parsed.children) {
    if (child instanceof ParsedElement) children.push(convert(child, locate, source, problems))
    else if (child instanceof XmlText) ownText += child.text
  }
  return {
    name: parsed.name,
    attributes,
    children,
    text: ownText,
    at: source.place(start, end),
    content: tagEnd === end ? null : { start: tagEnd, end: text.lastIndexOf('<', end - 1) },
  }
}

function causeOf({ message }: XmlError): string {
  const cause = message.slice(0, message.search(/ \(line \d+, column \d+\)\n/)).slice(0, LIMITS.nameLength)
  if (cause.startsWith('Named entity')) return `${cause} Entities are never expanded, so write the text itself.`
  if (cause.startsWith('Unterminated reference')) return 'An & starts a reference. Write &amp; for the sign itself.'
  return `This isn't well-formed XML. ${cause}.`
}

/** The top-level elements, of which there may be several. Undefined if the markup is malformed. */
export function readXml(source: Source, problems: Problems): XmlElement[] | undefined {
  const outlined = outline(source, problems)
  if (!outlined) return undefined
  const { text, cuts } = outlined
  const roots: XmlElement[] = []
  for (const [i, start] of [0, ...cuts].entries()) {
    const { piece, locate } = pieceOf(text, start, cuts[i])
    try {
      const { root } = parseXml(piece, { includeOffsets: true })
      if (root) roots.push(convert(root, locate, source, problems))
    } catch (error) {
      if (!(error instanceof XmlError)) throw error
      // The parser counts code points.
      let offset = 0
      for (let points = 0; points < error.pos; points++) offset += (piece.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1
      return problems.error(source.place(locate(offset)), causeOf(error))
    }
  }
  return roots
}
