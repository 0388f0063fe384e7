// Changes a list in a text, and leaves every other character where it was.
import type { Source } from '../files/source'
import { byRank } from './draft'

export interface Span {
  readonly start: number
  readonly end: number
}

export interface Splice extends Span {
  readonly text: string
}

export interface Item extends Span {
  /** A new item goes after the one with the nearest rank below its own. So no order of edits gives another text. */
  readonly rank?: string
  /** Its new text, or null to take it out. */
  readonly text?: string | null
  /** The offset of the comma after it. */
  readonly comma?: number
}

export interface Addition {
  readonly rank?: string
  print(indent: string): string | null
}

export interface List extends Span {
  readonly items: readonly Item[]
  readonly additions: readonly Addition[]
  readonly separator: ',' | ''
  /** What parts items on one line. */
  readonly space: ' ' | ''
  /** Whether the first items of an empty list get a line each. */
  readonly isTall: boolean
}

/** A file's text, and the habits that new text copies. */
export class Typist {
  readonly text: string
  readonly lineEnd: string
  readonly step: string

  /** `restOfLine` is sticky, and matches the spaces and comments that may follow an item up to the end of its line. */
  constructor(
    private readonly source: Source,
    private readonly restOfLine: RegExp,
  ) {
    const { text } = source
    this.text = text
    this.lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n'
    this.step = /^([ \t]+)[<"{]/m.exec(text)?.[1] ?? '  '
  }

  /** Deletions may overlap. Insertions at one offset keep their order. */
  splice({ start, end }: Span, splices: readonly Splice[]): string {
    let result = ''
    let copied = start
    for (const one of splices.toSorted((a, b) => a.start - b.start)) {
      result += this.text.slice(copied, Math.max(copied, one.start)) + one.text
      copied = Math.max(copied, one.end)
    }
    return result + this.text.slice(copied, end)
  }

  /** The new text of the list's span. */
  rewrite(list: List): string {
    const { items, separator, space } = list
    const kept = items.filter(({ text }) => text !== null)
    const groups = new Map<Item | undefined, Addition[]>()
    const anchors = list.additions.length > 0 ? kept.filter(({ rank }) => rank !== undefined).sort(byRank) : []
    let below = 0
    for (const addition of list.additions.toSorted(byRank)) {
      if (addition.print('') === null) continue
      while (below < anchors.length && byRank(anchors[below], addition) < 0) below++
      const group = groups.get(anchors[below - 1]) ?? []
      groups.set(anchors[below - 1], group)
      group.push(addition)
    }
    const last = groups.get(kept.at(-1))?.at(-1) ?? kept.at(-1)
    const hasTrailingComma = items.at(-1)?.comma !== undefined
    const commaAfter = (one: Item | Addition): string => (one !== last || hasTrailingComma ? separator : '')
    const printAll = (additions: readonly Addition[], lead: string, indent: string): string =>
      additions.map((one) => lead + one.print(indent) + commaAfter(one)).join('')

    const splices: Splice[] = []
    const insert = (at: number, text: string): unknown => splices.push({ start: at, end: at, text })
    const first = groups.get(undefined)
    if (first) {
      const outer = this.indentAt(list.start)
      const lineEnd = list.start < list.end ? this.endOfLine(list.start) : undefined
      const isTall = lineEnd !== undefined || (items.length === 0 && list.isTall)
      const indent = items.length > 0 ? this.indentAt(items[0].start) : outer + this.step
      const closing = isTall
        ? lineEnd === undefined
          ? this.lineEnd + outer
          : ''
        : list.start === list.end
          ? space
          : ''
      insert(lineEnd ?? list.start, printAll(first, isTall ? this.lineEnd + indent : space, indent) + closing)
    }
    for (const item of items) {
      const { start, end, text, comma } = item
      const after = comma === undefined ? end : comma + 1
      if (text !== undefined) splices.push(text === null ? this.cut(item, after) : { start, end, text })
      if (comma === undefined && text !== null) insert(end, commaAfter(item))
      if (comma !== undefined && (text === null || !commaAfter(item)))
        splices.push({ start: comma, end: after, text: '' })
      const additions = groups.get(item)
      if (!additions) continue
      const indent = this.indentAt(start)
      const lineEnd = this.endOfLine(after)
      insert(lineEnd ?? after, printAll(additions, lineEnd === undefined ? space : this.lineEnd + indent, indent))
    }
    const result = this.splice(list, splices)
    return items.length > 0 && result.trim() === '' ? '' : result
  }

  /** The offset at which the spaces before `offset` start. */
  beforeSpaces(offset: number, spaces = ' \t'): number {
    let start = offset
    while (start > 0 && spaces.includes(this.text[start - 1])) start--
    return start
  }

  private indentAt(offset: number): string {
    const start = offset + 1 - this.source.place(offset).column
    return /^[ \t]*/.exec(this.text.slice(start, offset))?.[0] ?? ''
  }

  private endOfLine(offset: number): number | undefined {
    this.restOfLine.lastIndex = offset
    return this.restOfLine.test(this.text) ? this.restOfLine.lastIndex : undefined
  }

  /** An item that has a line to itself takes the line with it. */
  private cut({ start, end }: Span, after: number): Splice {
    const { text } = this
    const before = this.beforeSpaces(start)
    if (!'\r\n'.includes(text[before - 1])) return { start: before, end, text: '' }
    const lineEnd = this.endOfLine(after)
    const isAlone = lineEnd !== undefined && /^\s*,?\s*$/.test(text.slice(end, lineEnd))
    if (!isAlone) return { start, end, text: '' }
    return { start: before - (text.startsWith('\r\n', before - 2) ? 2 : 1), end: lineEnd, text: '' }
  }
}
