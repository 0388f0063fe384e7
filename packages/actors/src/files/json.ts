// JSON with comments and trailing commas, as a tree with offsets.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { LIMITS } from '../limits'
import { type FileSpan, type Problems, quote } from '../problems'
import type { Source } from './source'

export type JsonNode = Node

export const placeOf = (source: Source, { offset, length }: JsonNode): FileSpan => source.place(offset, offset + length)

/** An object's keys and values, in the order written. */
export const propertiesOf = (object: JsonNode): { key: string; keyNode: JsonNode; value: JsonNode }[] =>
  (object.children ?? []).map(({ children: [keyNode, value] = [] }) => ({ key: keyNode.value, keyNode, value }))

/** Comes first, since the parser is recursive and makes an object for each value. */
function findExcess(text: string): { offset: number; cause: string } | undefined {
  const scanner = createScanner(text, true)
  const closers: string[] = []
  let brackets = 0
  let commas = 0
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset()
    const first = text[offset]
    if (first === closers.at(-1)) closers.pop()
    else if (first === ',' && ++commas > LIMITS.items) {
      return { offset, cause: `This is over the limit of ${LIMITS.items} values.` }
    } else if (first === '{' || first === '[') {
      if (closers.push(first === '{' ? '}' : ']') > LIMITS.depth) {
        return { offset, cause: `Brackets may lie ${LIMITS.depth} deep at most.` }
      }
      if (++brackets > LIMITS.elements) {
        return { offset, cause: `This is over the limit of ${LIMITS.elements} objects and lists.` }
      }
    }
  }
  return undefined
}

/** Undefined if the text is malformed. */
export function readJson(source: Source, problems: Problems): JsonNode | undefined {
  const { text } = source
  const excess = findExcess(text)
  if (excess) return problems.error(source.place(excess.offset), excess.cause)
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true })
  if (errors.length === 0) return tree
  // What follows the first mistake is mostly its echo.
  const [{ error, offset, length }] = errors
  const found = length > 0 ? quote(text.slice(offset, offset + length)) : 'the end of the file'
  const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  return problems.error(source.place(offset, offset + length), `This isn't valid JSON at ${found}. ${cause}.`)
}
