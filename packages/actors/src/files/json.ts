// JSON with comments and trailing commas, as a tree with offsets. The library's own tree can't stop at a limit.
import { printParseErrorCode, visit } from 'jsonc-parser'
import { LIMITS } from '../limits'
import { type FileSpan, type Problems, quote } from '../problems'
import { type Source, untilRefused } from './source'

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

export const placeOf = (source: Source, { start, end }: JsonNode): FileSpan => source.place(start, end)

/** An object's keys and values, in the order written. */
export const propertiesOf = ({ children = [] }: JsonNode): { key: string; keyNode: JsonNode; value: JsonNode }[] =>
  children.flatMap((value) => (value.key ? { key: value.key.text, keyNode: value.key, value } : []))

/** Undefined if the text is malformed. The numbers of a list whose key matches `bulk` get no nodes, and have no limit. */
export function readJson(source: Source, problems: Problems, bulk?: RegExp): JsonNode | undefined {
  return untilRefused(source, problems, (refuse) => {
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
      if (open.length > LIMITS.depth) refuse(start, `Brackets may lie ${LIMITS.depth} deep at most.`)
      if (++brackets > LIMITS.elements) refuse(start, `This is over the limit of ${LIMITS.elements} objects and lists.`)
      open.push(add(type, start, 0, '', []))
    }
    function end(start: number): void {
      ;(open.pop() as JsonNode).end = start + 1
      isBulk = false
    }

    visit(
      source.text,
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
          if (sign === ',' && !isBulk && ++commas > LIMITS.items)
            refuse(start, `This is over the limit of ${LIMITS.items} values.`)
        },
        onError(error, start, length) {
          const found = length > 0 ? quote(source.text.slice(start, start + length)) : 'the end of the file'
          const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
          refuse(start, `This isn't valid JSON at ${found}. ${cause}.`)
        },
      },
      { allowTrailingComma: true },
    )
    return open[0].children?.[0]
  })
}
