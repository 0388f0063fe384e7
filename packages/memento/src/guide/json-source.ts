// JSON as people type it, with the line and column of whatever is wrong.
import { FarfieldError } from '@farfield/base'
import { type JsonNode, lineAndColumn, readJsonTree } from '@farfield/base/json'
import { Input } from './input'
import { GuideError, quote } from './problems'

const MAX_CHARACTERS = 1_000_000
/** Enough for guides at their deepest. */
const MAX_BRACKETS = 100

/** Hands the parsed text to `read`, and puts `file:line:column` in front of any error. */
export function readJson<T>(source: string, file: string, read: (input: Input) => T): T {
  if (typeof source !== 'string') throw new FarfieldError(`${file}: Pass the file's text, as a string.`)
  if (source.length > MAX_CHARACTERS) {
    throw new FarfieldError(`${file}:1:1: A file may have ${MAX_CHARACTERS} characters, but this has ${source.length}.`)
  }
  // Names key the draws, so an accent must hash the same however an editor saved it.
  const text = source.replace(/^\uFEFF/, '').normalize()
  function refuse(offset: number, cause: string): never {
    throw new FarfieldError(`${file}:${lineAndColumn(text, offset)}: ${cause}`)
  }

  /** Its objects have no prototype, so `__proto__` is a key like any other. */
  function valueIn({ type, start, end, children }: JsonNode): unknown {
    if (!children) return JSON.parse(text.slice(start, end))
    if (type === 'array') return children.map(valueIn)
    const object: Record<string, unknown> = Object.create(null)
    for (const child of children) {
      const key = child.key as JsonNode
      if (key.text in object) refuse(key.start, `The key ${quote(key.text)} appears twice. Keep one.`)
      object[key.text] = valueIn(child)
    }
    return object
  }

  let node = readJsonTree(text, { depth: MAX_BRACKETS }, refuse)
  try {
    return read(new Input(valueIn(node), []))
  } catch (error) {
    if (!(error instanceof GuideError)) throw error
    for (const step of error.path) {
      const child = node.children?.find(({ key }, index) => (key?.text ?? index) === step)
      if (!child) break
      node = child
    }
    refuse((error.blamesKey ? (node.key ?? node) : node).start, error.message)
  }
}
