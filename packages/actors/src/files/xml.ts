// XML as people type it, with the offsets of every element and attribute. A strict parser would refuse what the format
// allows: several top elements, an end tag in another letter case, and dashes in a comment.
import { QuoteType, Tokenizer } from 'htmlparser2'
import { LIMITS } from '../limits'
import { type FileSpan, type Problems, quote } from '../problems'
import { type Refuse, type Source, untilRefused } from './source'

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

const opened = (name: string, start: number) => ({
  name,
  start,
  inside: start,
  attributes: new Map<string, XmlAttribute>(),
  children: [] as XmlElement[],
  text: '',
})

function parse(source: Source, problems: Problems, refuse: Refuse): XmlElement[] {
  const { text } = source
  const parents: ReturnType<typeof opened>[] = []
  let open = opened('', 0)
  let attribute = { key: '', keyStart: 0, value: '' }
  let elements = 0
  let isInDoctype = false

  const malformed = (offset: number, cause: string): never => refuse(offset, `This isn't well-formed XML. ${cause}`)
  const unclosed = (): string => `<${open.name}> on line ${source.place(open.start).line} is not closed.`

  function nameAt(start: number, end: number): string {
    const name = text.slice(start, end)
    if (/[^\w:.\xb7-\uffff-]/.test(name)) malformed(start, `${quote(name)} is not a name.`)
    return name.toLowerCase()
  }

  /** The tokenizer has taken out every reference that it knows. */
  function charactersAt(start: number, end: number): string {
    const characters = text.slice(start, end)
    const { index = 0, 0: sign } = /<|&(\w+;)?/.exec(characters) ?? { 0: '' }
    if (sign === '<') malformed(start + index, 'Close the quotes or the tag before this <, or write &lt; for the sign.')
    if (sign === '&') refuse(start + index, 'An & starts a reference. Write &amp; for the sign itself.')
    if (sign) refuse(start + index, `Entities such as ${quote(sign)} are never expanded, so write the text itself.`)
    return characters
  }

  function addText(start: number, characters: string): void {
    if (parents.length > 0) open.text += characters
    else if (characters.trim() && !isInDoctype)
      malformed(start + characters.search(/\S/), 'This is outside any element.')
  }

  function close(end: number, contentEnd?: number): void {
    const { name, start, inside, attributes, children, text } = open
    const content = contentEnd === undefined ? null : { start: inside, end: contentEnd }
    open = parents.pop() ?? open
    open.children.push({ name, attributes, children, text, at: source.place(start, end), content })
  }

  const tokenizer = new Tokenizer(
    { xmlMode: true },
    {
      onopentagname(start, end) {
        if (parents.push(open) > LIMITS.depth)
          refuse(start - 1, `Elements may lie ${LIMITS.depth} deep at most. Is one left open?`)
        if (++elements > LIMITS.elements) refuse(start - 1, `This is over the limit of ${LIMITS.elements} elements.`)
        open = opened(nameAt(start, end), start - 1)
        isInDoctype = false
      },
      onattribname: (start, end) => (attribute = { key: nameAt(start, end), keyStart: start, value: '' }),
      onattribdata: (start, end) => (attribute.value += charactersAt(start, end).replace(/\r\n|[\t\r\n]/g, ' ')),
      onattribentity: (point) => (attribute.value += String.fromCodePoint(point)),
      onattribend(quotes, end) {
        const { key, keyStart, value } = attribute
        if (quotes < QuoteType.Single) malformed(keyStart, `The key ${quote(key)} needs a value in quotes.`)
        if (open.attributes.has(key))
          problems.error(source.place(keyStart), `The key ${quote(key)} appears twice. Keep one.`)
        const at = source.place(text.indexOf(text[end - 1], keyStart) + 1, end - 1)
        open.attributes.set(key, { value, at, keyStart })
      },
      onopentagend: (end) => (open.inside = end + 1),
      onselfclosingtag: (end) => close(end + 1),
      onclosetag(start, end) {
        const [name, last] = [nameAt(start, end), text.indexOf('>', end)]
        if (name !== open.name) malformed(start, parents.length > 0 ? unclosed() : `No <${name}> is open.`)
        if (last < 0 || text.slice(end, last).trim()) malformed(end, 'This end tag lacks its >.')
        close(last + 1, text.lastIndexOf('<', start))
      },
      ontext: (start, end) => start < 0 || addText(start, charactersAt(start, end).replace(/\r\n?/g, '\n')),
      ontextentity: (point, end) => addText(end - 1, String.fromCodePoint(point)),
      oncdata: (start, end, closing) => addText(start, text.slice(start, end - closing).replace(/\r\n?/g, '\n')),
      oncomment: (start, _, closing) => closing > 0 || malformed(start, 'This comment is not closed.'),
      ondeclaration(start) {
        isInDoctype ||= elements === 0 && text.startsWith('DOCTYPE', start)
        if (!isInDoctype) malformed(start - 2, 'A comment starts with <!--.')
      },
      onprocessinginstruction() {},
      onend() {
        if (parents.length > 0) malformed(text.length, unclosed())
        if (elements === 0 || !text.trimEnd().endsWith('>')) malformed(text.length, 'It ends too soon.')
      },
    },
  )
  tokenizer.write(text)
  tokenizer.end()
  return open.children
}

/** The top-level elements, of which there may be several. Undefined if the markup is malformed. */
export const readXml = (source: Source, problems: Problems): XmlElement[] | undefined =>
  untilRefused(source, problems, (refuse) => parse(source, problems, refuse))
