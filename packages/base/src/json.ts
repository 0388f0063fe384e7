// The one reader of JSON that people type: actor files, Tiled maps, style guides and glTF.
import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser'

/** A value, with the offsets at which it was written. */
export interface JsonNode {
  readonly type: string
  readonly start: number
  end: number
  /** A string's value. */
  readonly text: string
  /** What names it, if it is in an object. */
  readonly key?: JsonNode
  readonly children?: JsonNode[]
}

export interface JsonLimits {
  /** Brackets within brackets. */
  depth: number
  /** Objects and lists. Default: no limit. */
  elements?: number
  /** Commas. Default: no limit. */
  items?: number
  /** The numbers of a list whose key matches this get no nodes, and have no limit. */
  bulk?: RegExp
}

/** Gets the first mistake, and throws. `length` is that of the token, if the mistake is in one. */
export type RefuseJson = (offset: number, cause: string, length?: number) => never

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'Keys and strings go in straight double quotes, and numbers look like 0.5',
  InvalidNumberFormat: 'A number is malformed',
  PropertyNameExpected: 'A key in double quotes is missing',
  ValueExpected: 'A value is missing',
  ColonExpected: 'A colon is missing',
  CommaExpected: 'A comma is missing',
  CloseBraceExpected: 'A closing } is missing',
  CloseBracketExpected: 'A closing ] is missing',
  EndOfFileExpected: 'There is more after the last closing bracket',
  InvalidCommentToken: 'This format allows no comments',
  UnexpectedEndOfComment: 'A comment is never closed',
  UnexpectedEndOfString: 'A string is never closed',
  UnexpectedEndOfNumber: 'A number is cut short',
}

function explain(text: string, { error, offset, length }: ParseError): string {
  const cause = CAUSES[printParseErrorCode(error)] ?? 'A string has a bad escape or a control character'
  const token = length > 60 ? `${text.slice(offset, offset + 60)}…` : text.slice(offset, offset + length)
  return `This isn't valid JSON at ${token ? JSON.stringify(token) : 'the end of the file'}. ${cause}.`
}

/** Gives `line:column`, both counted from 1. */
export function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/)
  return `${lines.length}:${lines[lines.length - 1].length + 1}`
}

/** Like `JSON.parse`, whose errors give no place in some engines. */
export function parseJson(text: string, refuse: RefuseJson): unknown {
  const errors: ParseError[] = []
  try {
    const value = parse(text, errors, { disallowComments: true })
    if (errors.length === 0) return value
  } catch {
    refuse(0, 'Brackets are nested too deeply to read.')
  }
  return refuse(errors[0].offset, explain(text, errors[0]), errors[0].length)
}

/** Allows comments and trailing commas. jsonc-parser's own tree can't stop at a limit. */
export function readJsonTree(
  text: string,
  { depth, elements = Infinity, items = Infinity, bulk }: JsonLimits,
  refuse: RefuseJson,
): JsonNode {
  const open: JsonNode[] = [{ type: 'array', start: 0, end: 0, text: '', children: [] }]
  let key: JsonNode | undefined
  let [brackets, commas, isBulk] = [0, 0, false]

  function add(type: string, start: number, length: number, text = '', children?: JsonNode[]): JsonNode {
    const node = { type, start, end: start + length, text, key, children }
    open[open.length - 1].children?.push(node)
    isBulk = type === 'array' && Boolean(key && bulk?.test(key.text))
    key = undefined
    return node
  }
  const begin = (type: string) => (start: number) => {
    if (open.length > depth) refuse(start, `Brackets may lie ${depth} deep at most.`)
    if (++brackets > elements) refuse(start, `This is over the limit of ${elements} objects and lists.`)
    open.push(add(type, start, 0, '', []))
  }
  function end(start: number): void {
    ;(open.pop() as JsonNode).end = start + 1
    isBulk = false
  }

  visit(
    text,
    {
      onObjectBegin: begin('object'),
      onArrayBegin: begin('array'),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (text, start, length) => (key = { type: 'string', start, end: start + length, text }),
      onLiteralValue(value, start, length) {
        if (typeof value === 'string') add('string', start, length, value)
        else if (!isBulk || typeof value !== 'number') add(value === null ? 'null' : typeof value, start, length)
      },
      onSeparator(sign, start) {
        if (sign === ',' && !isBulk && ++commas > items) refuse(start, `This is over the limit of ${items} values.`)
      },
      onError: (error, offset, length) => refuse(offset, explain(text, { error, offset, length })),
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  )
  return open[0].children?.[0] ?? refuse(0, 'The file is empty.')
}
