// JSON with comments and trailing commas, as a tree with offsets.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { LIMITS } from '../limits'
import { type Place, type Problems, quote } from '../problems'
import type { Source } from './source'

export type JsonNode = Node

export const placeOf = (source: Source, { offset, length }: JsonNode): Place => source.place(offset, offset + length)

/** An object's keys and values, in the order written. */
export const propertiesOf = (object: JsonNode): { key: string; keyNode: JsonNode; value: JsonNode }[] =>
  (object.children ?? []).map(({ children: [keyNode, value] = [] }) => ({ key: keyNode.value, keyNode, value }))

/** The parser is recursive, so the depth is measured first. */
function findTooDeep(text: string): number | undefined {
  const scanner = createScanner(text, true)
  const closers: string[] = []
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text[scanner.getTokenOffset()]
    if (first === closers.at(-1)) closers.pop()
    else if (first === '{' || first === '[') closers.push(first === '{' ? '}' : ']')
    if (closers.length > LIMITS.depth) return scanner.getTokenOffset()
  }
  return undefined
}

/** Undefined if the text is malformed. */
export function readJson(source: Source, problems: Problems): JsonNode | undefined {
  const { text } = source
  const tooDeepAt = findTooDeep(text)
  if (tooDeepAt !== undefined) {
    return problems.error(source.place(tooDeepAt), `Brackets may lie ${LIMITS.depth} deep at most.`)
  }
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, { allowTrailingComma: true })
  if (errors.length === 0) return tree
  // What follows the first mistake is mostly its echo.
  const [{ error, offset, length }] = errors
  const found = length > 0 ? quote(text.slice(offset, offset + length)) : 'the end of the file'
  const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  return problems.error(source.place(offset, offset + length), `This isn't valid JSON at ${found}. ${cause}.`)
}
