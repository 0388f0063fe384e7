import { type JsonNode, readJsonTree } from '@farfield/base/json'
import { LIMITS } from '../limits'
import { type FileSpan, type Problems, quote } from '../problems'
import { type Source, untilRefused } from './source'

export type { JsonNode }

/** An object's keys and values, in the order written. */
export const propertiesOf = ({ children = [] }: JsonNode): { key: string; keyNode: JsonNode; value: JsonNode }[] =>
  children.flatMap((value) => (value.key ? { key: value.key.text, keyNode: value.key, value } : []))

/** Undefined if the text is malformed. */
export const readJson = (source: Source, problems: Problems, bulk?: RegExp): JsonNode | undefined =>
  untilRefused(source, problems, (refuse) => readJsonTree(source.text, { ...LIMITS, bulk }, refuse))

/** Takes a file's values as the types that its format wants, and reports those that aren't. */
export class JsonReader {
  constructor(
    protected readonly source: Source,
    protected readonly problems: Problems,
  ) {}

  protected at({ start, end }: JsonNode): FileSpan {
    return this.source.place(start, end)
  }

  protected expect(node: JsonNode, type: 'object' | 'array'): boolean {
    if (node.type === type) return true
    this.problems.error(this.at(node), `This must be ${type === 'object' ? 'an object, in { }' : 'a list, in [ ]'}.`)
    return false
  }

  protected itemsOf(node: JsonNode): JsonNode[] {
    return this.expect(node, 'array') ? (node.children ?? []) : []
  }

  /** An object's values, by their keys in lower case. */
  protected membersOf(node: JsonNode): Map<string, JsonNode> {
    const members = new Map<string, JsonNode>()
    for (const { key: written, keyNode, value } of this.expect(node, 'object') ? propertiesOf(node) : []) {
      const key = written.trim().toLowerCase()
      if (members.has(key)) this.problems.error(this.at(keyNode), `The key ${quote(written)} appears twice. Keep one.`)
      members.set(key, value)
    }
    return members
  }

  /** A null is empty, and anything else but a string is as it was written. */
  protected textOf({ type, text, start, end }: JsonNode): string {
    return type === 'string' || type === 'null' ? text : this.source.text.slice(start, end)
  }
}
