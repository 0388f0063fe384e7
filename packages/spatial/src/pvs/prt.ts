import { FarfieldError, type Point } from '@farfield/base'
import { type CellLayout, MOST_CORNERS, type Portal } from '../portals/layout'
import { flatten } from './flatten'
import { MOST_PVS_CELLS } from './pvs'

const MOST_PORTALS = 500_000
const MOST_LEAVES = 10_000_000
const FORMAT_NAMES = 'PRT1, PRT1-AM or PRT2'
const FARTHEST = 1e9
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

/** The words of a file's lines that aren't blank. Every error names the place. */
class Lines {
  private line = 0
  private next = 0
  private words: RegExpExecArray[] = []
  private word = 0
  private length = 0
  private readonly breaks = /\r\n?|\n|$/g

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  refuse(problem: string, word = this.word - 1): never {
    throw new FarfieldError(`${this.file}:${this.line}:${(this.words[word]?.index ?? this.length) + 1}: ${problem}`)
  }

  /** At the end of the file, it leaves no words. */
  advance(): void {
    const { text, breaks } = this
    if (this.word < this.words.length)
      this.refuse(`"${this.words[this.word][0].slice(0, 20)}" is more than this line should have.`, this.word)
    this.word = 0
    for (this.words = []; this.words.length === 0 && this.next < text.length; this.line++) {
      breaks.lastIndex = this.next
      const end = breaks.exec(text) as RegExpExecArray
      this.length = end.index - this.next
      // No true line is this long, so the rest can't matter.
      this.words = [
        ...text.slice(this.next, Math.min(end.index, this.next + 100_000)).matchAll(/[()]|[^\s()]+/g),
      ] as RegExpExecArray[]
      this.next = end.index + end[0].length
    }
    this.line = Math.max(this.line, 1)
  }

  start(what: string): void {
    this.advance()
    this.need(what)
  }

  need(what: string): void {
    if (this.words.length === 0) this.refuse(`The file is cut off: it ends before ${what}.`)
  }

  skipRest(): void {
    this.word = this.words.length
  }

  get wordCount(): number {
    return this.words.length
  }

  get hasCorner(): boolean {
    return this.words.some(([word]) => word === '(')
  }

  take(what: string): string {
    return this.words[this.word++]?.[0] ?? this.refuse(`The line is cut off: it ends before ${what}.`)
  }

  expect(word: string, what: string): void {
    const found = this.take(`the "${word}" of ${what}`)
    if (found !== word) this.refuse(`Expected the "${word}" of ${what}, but found "${found.slice(0, 20)}".`)
  }

  number(what: string, min: number, max: number, isWhole = true): number {
    const word = this.take(what)
    const value = word.length < 64 && DECIMAL.test(word) ? Number(word) : Number.NaN
    if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value
    const kind = isWhole ? 'a whole number' : 'a number'
    return this.refuse(
      `${what[0].toUpperCase()}${what.slice(1)} must be ${kind} from ${min} to ${max}, but is "${word.slice(0, 20)}".`,
    )
  }
}

function readCorner(lines: Lines, what: string): Point {
  lines.expect('(', what)
  const [x, y, z] = ['x', 'y', 'z'].map((axis) => lines.number(`the ${axis} of ${what}`, -FARTHEST, FARTHEST, false))
  lines.expect(')', what)
  return { x, y: z, z: 0 - y }
}

function readPortal(lines: Lines, cellCount: number, hasHint: boolean): Portal {
  const corners = lines.number('the number of corners', 3, MOST_CORNERS)
  const [from, to] = ['first', 'second'].map((which) => lines.number(`the ${which} cell`, 0, cellCount - 1))
  if (from === to) lines.refuse(`This portal joins cell ${from} to itself.`)
  if (hasHint) lines.number('the hint flags', 0, 0xffffffff)
  const polygon = Array.from({ length: corners }, (_, i) => readCorner(lines, `corner ${i + 1} of ${corners}`))
  if (!flatten(polygon, polygon[0]))
    lines.refuse('This portal must be flat and convex, with its corners in order.', hasHint ? 4 : 3)
  return { from, to, polygon }
}

/** Reads a PRT1, PRT1-AM or PRT2 portal file. Its Z is up, so it is turned to have Y up. Its units stay as they are. */
export function parsePrt(text: string, { file = 'portals' }: { file?: string } = {}): CellLayout {
  const lines = new Lines(text, file)
  const count = (what: string, min: number, max: number): number => {
    lines.start(what)
    return lines.number(what, min, max)
  }
  lines.start(`its first line, ${FORMAT_NAMES}`)
  const format = lines.take(FORMAT_NAMES).toUpperCase()
  if (!['PRT1', 'PRT1-AM', 'PRT2'].includes(format))
    lines.refuse(`This is not a portal file, which starts with ${FORMAT_NAMES}.`)
  if (format === 'PRT2') count('the number of leaves', 0, MOST_LEAVES)
  const cellCount = count('the number of cells', 1, MOST_PVS_CELLS)
  const portalCount = count('the number of portals', 0, MOST_PORTALS)
  if (format === 'PRT1-AM') count('the number of leaves', 0, MOST_LEAVES)
  lines.advance()
  // Quake 3 also writes PRT1, but with a third count, and with flags on each portal.
  const isQuake3 = format === 'PRT1' && lines.wordCount === 1
  const faceCount = isQuake3 ? lines.number('the number of solid faces', 0, MOST_LEAVES) : 0
  if (isQuake3) lines.advance()
  const portals: Portal[] = []
  for (; portals.length < portalCount; lines.advance()) {
    lines.need(`portal ${portals.length + 1} of ${portalCount}`)
    portals.push(readPortal(lines, cellCount, isQuake3))
  }
  // Visibility needs neither Quake 3's solid faces, nor the leaves of each cell that the other formats go on to list.
  for (let face = 1; face <= faceCount; face++, lines.advance()) {
    lines.need(`solid face ${face} of ${faceCount}`)
    const corners = lines.number('the number of corners', 0, MOST_LEAVES)
    lines.number('the cell of a solid face', -1, cellCount - 1)
    for (let i = 1; i <= corners; i++) readCorner(lines, `corner ${i} of solid face ${face}`)
  }
  for (; lines.wordCount > 0; lines.advance()) {
    if (format === 'PRT1' || lines.hasCorner) {
      const faces = isQuake3 ? ` and ${faceCount} solid faces` : ''
      lines.refuse(`There is more after the ${portalCount} portals${faces} that the header promises.`, 0)
    }
    lines.skipRest()
  }
  return { cellCount, portals }
}
