// JSON as people type it, with the line and column of whatever is wrong.
import { FarfieldError } from '@farfield/base'
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { Input } from './input'
import { GuideError, quote } from './problems'

const MAX_CHARACTERS = 1_000_000
/** Enough for guides at their deepest. */
const MAX_BRACKETS = 100
const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true }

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
  UnexpectedEndOfComment: 'A comment is never closed',
  UnexpectedEndOfString: 'A string is never closed',
  UnexpectedEndOfNumber: 'A number is cut short',
}

type ErrorAt = (offset: number, cause: string) => Error

function parse(text: string, errorAt: ErrorAt): Node {
  const errors: ParseError[] = []
  let tree: Node | undefined
  try {
    tree = parseTree(text, errors, OPTIONS)
  } catch {
    throw errorAt(0, 'Brackets are nested too deeply to read.')
  }
  if (errors.length > 0) {
    const [{ error, offset, length }] = errors
    const cause = CAUSES[printParseErrorCode(error)] ?? 'A string has a bad escape or a control character'
    const found = length > 0 ? quote(text.slice(offset, offset + length)) : 'the end of the file'
    throw errorAt(offset, `This isn't valid JSON at ${found}. ${cause}.`)
  }
  if (!tree) throw errorAt(0, 'The file is empty.')
  return tree
}

/** Its objects have no prototype, so `__proto__` is a key like any other. */
function valueIn({ type, value, offset, children = [] }: Node, errorAt: ErrorAt, depth = 0): unknown {
  if (depth > MAX_BRACKETS) throw errorAt(offset, `Brackets may lie ${MAX_BRACKETS} deep at most.`)
  if (type !== 'object') return type === 'array' ? children.map((child) => valueIn(child, errorAt, depth + 1)) : value
  const object: Record<string, unknown> = Object.create(null)
  for (const [key, child] of children.map((property) => property.children as Node[])) {
    if (key.value in object) throw errorAt(key.offset, `The key ${quote(key.value)} appears twice. Keep one.`)
    object[key.value] = valueIn(child, errorAt, depth + 1)
  }
  return object
}

/** Hands the parsed text to `read`, and puts `file:line:column` in front of any error. */
export function readJson<T>(source: string, file: string, read: (input: Input) => T): T {
  if (typeof source !== 'string') throw new FarfieldError(`${file}: Pass the file's text, as a string.`)
  if (source.length > MAX_CHARACTERS) {
    throw new FarfieldError(`${file}:1:1: A file may have ${MAX_CHARACTERS} characters, but this has ${source.length}.`)
  }
  // Names key the draws, so an accent must hash the same however an editor saved it.
  const text = source.replace(/^\uFEFF/, '').normalize()
  function errorAt(offset: number, cause: string): FarfieldError {
    const lines = text.slice(0, offset).split(/\r\n?|\n/)
    return new FarfieldError(`${file}:${lines.length}:${lines[lines.length - 1].length + 1}: ${cause}`)
  }
  const tree = parse(text, errorAt)
  try {
    return read(new Input(valueIn(tree, errorAt), []))
  } catch (error) {
    if (!(error instanceof GuideError)) throw error
    let node = tree
    for (const key of error.path) {
      const child = findNodeAtLocation(node, [key])
      if (!child) break
      node = child
    }
    throw errorAt((error.blamesKey ? (node.parent ?? node) : node).offset, error.message)
  }
}
