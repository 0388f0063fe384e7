// The table that makes references arithmetic. It only grows, and is saved, so that a reference names one thing for ever.
import { FarfieldError, finishHash, mixHash, type SavedData, type SavedValue } from '@farfield/base'

/** One run of references in a span: the leaves, the collectives or one slot's parts, of one kind of root. */
export interface Run {
  readonly kind: string
  /** `LEAF`, `GROUP`, or a part's slot. */
  readonly part: number
  readonly capacity: number
  /** How many epochs it covers. */
  readonly epochs: number
}

export const LEAF = -1
export const GROUP = -2

/** An ambient root takes a further span for each so many epochs, rather than room for all of them at once. */
export const EPOCHS_PER_BAND = 1024

interface Pattern {
  readonly runs: readonly Run[]
  readonly axes: number
  readonly length: number
  readonly key: string
}

// A span is these numbers, and then its coordinates.
const [START, PATTERN, BAND, AT] = [0, 1, 2, 3]

const patternOf = (runs: readonly Run[], axes: number): Pattern => ({
  runs,
  axes,
  length: runs.reduce((sum, { capacity, epochs }) => sum + capacity * epochs, 0),
  key: JSON.stringify([axes, runs.map(({ kind, part, capacity, epochs }) => [kind, part, capacity, epochs])]),
})

function grown<T extends Float64Array | Uint32Array>(array: T, length: number): T {
  if (length <= array.length) return array
  const larger = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.25) + 16)
  larger.set(array)
  return larger
}

/** Each span covers the roots at some coordinates for a band of epochs, in about 55 bytes. */
export class Spans {
  private readonly patterns: Pattern[] = []
  private numbers = new Float64Array(0)
  private used = 0
  /** Where each span is in `numbers`. */
  private places = new Uint32Array(0)
  private count = 0
  private end = 0
  /** Open addressing, by coordinates and band. Each holds a place plus 1. */
  private buckets = new Uint32Array(16)

  /** The first reference of a run, or −1 if there is none that covers as much. */
  find({ kind, part, capacity }: Run, at: readonly number[], epoch: number): number {
    const { buckets, numbers } = this
    const band = Math.floor(epoch / EPOCHS_PER_BAND)
    for (let probe = this.hashOf(at, band); ; probe++) {
      const place = buckets[probe & (buckets.length - 1)] - 1
      if (place < 0) return -1
      const { axes, runs } = this.patterns[numbers[place + PATTERN]]
      if (axes !== at.length || numbers[place + BAND] !== band) continue
      if (!at.every((value, i) => value === numbers[place + AT + i])) continue
      let start = numbers[place + START]
      for (const run of runs) {
        const isSame = run.kind === kind && run.part === part && run.capacity === capacity
        if (isSame && epoch % EPOCHS_PER_BAND < run.epochs) return start
        start += run.capacity * run.epochs
      }
    }
  }

  add(runs: readonly Run[], at: readonly number[], band: number): void {
    const pattern = patternOf(runs, at.length)
    if (this.end + pattern.length > Number.MAX_SAFE_INTEGER)
      throw new FarfieldError(
        `There are too few references left for ${runs[0].kind}(${at}), which needs ${pattern.length}.`,
      )
    const known = this.patterns.findIndex(({ key }) => key === pattern.key)
    this.append(known < 0 ? this.patterns.push(pattern) - 1 : known, at, band)
  }

  /** The span that a reference is in, and the first reference of its run. */
  locate(reference: number): [span: number, start: number] {
    const { numbers, places } = this
    if (!(Number.isInteger(reference) && reference >= 0 && reference < this.end))
      throw new FarfieldError(`A reference into this population must be one that it gave out, but is ${reference}.`)
    let low = 0
    for (let high = this.count - 1; low < high; ) {
      const middle = (low + high + 1) >> 1
      if (numbers[places[middle] + START] <= reference) low = middle
      else high = middle - 1
    }
    let start = numbers[places[low] + START]
    for (const { capacity, epochs } of this.patterns[numbers[places[low] + PATTERN]].runs) {
      if (reference < start + capacity * epochs) break
      start += capacity * epochs
    }
    return [low, start]
  }

  /** Takes what `locate` gave. */
  runAt(span: number, start: number): Run & { at: number[]; band: number } {
    const [first, pattern, band] = this.numbers.subarray(this.places[span])
    const { runs, axes } = this.patterns[pattern]
    let run = 0
    for (let next = first; next < start; run++) next += runs[run].capacity * runs[run].epochs
    return { ...runs[run], at: [...this.numbers.subarray(this.places[span] + AT).subarray(0, axes)], band }
  }

  /** Whether this table has all of another's spans, in the same places. */
  extends(other: Spans): boolean {
    return (
      other.patterns.every(({ key }, i) => key === this.patterns[i]?.key) &&
      other.used <= this.used &&
      other.numbers.subarray(0, other.used).every((value, i) => value === this.numbers[i])
    )
  }

  save(): SavedData {
    return { patterns: this.patterns.map(({ key }) => JSON.parse(key)), numbers: this.numbers.slice(0, this.used) }
  }

  copy(): Spans {
    const { patterns, numbers, places, buckets } = this
    const arrays = {
      patterns: [...patterns],
      numbers: numbers.slice(),
      places: places.slice(),
      buckets: buckets.slice(),
    }
    return Object.assign(new Spans(), this, arrays)
  }

  static load(saved: SavedValue): Spans {
    const spans = new Spans()
    for (const pattern of saved.get('patterns').list()) {
      const [axes, runs] = pattern.list(2)
      const read = (run: SavedValue): Run => {
        const [kind, part, capacity, epochs] = run.list(4)
        return {
          kind: kind.text(),
          part: part.integer(GROUP, 255),
          capacity: capacity.integer(1, Number.MAX_SAFE_INTEGER),
          epochs: epochs.integer(1, EPOCHS_PER_BAND),
        }
      }
      spans.patterns.push(patternOf(runs.list().map(read), axes.integer(0, 0xffff)))
    }
    const numbers = saved.get('numbers').column(Float64Array)
    while (spans.used < numbers.length) {
      const [start, number, band] = numbers.subarray(spans.used)
      const pattern = spans.patterns[number]
      const at = [...numbers.subarray(spans.used + AT, spans.used + AT + (pattern?.axes ?? 0))]
      const fits = pattern && pattern.length > 0 && start + pattern.length <= Number.MAX_SAFE_INTEGER
      if (!fits || start !== spans.end || band >>> 0 !== band || at.length < pattern.axes || !at.every(Number.isFinite))
        saved.get('numbers').refuse('spans that follow one another')
      spans.append(number, at, band)
    }
    return spans
  }

  private append(pattern: number, at: readonly number[], band: number): void {
    this.numbers = grown(this.numbers, this.used + AT + at.length)
    this.places = grown(this.places, this.count + 1)
    this.numbers.set([this.end, pattern, band, ...at], this.used)
    this.places[this.count++] = this.used
    this.used += AT + at.length
    this.end += this.patterns[pattern].length
    const isFull = 1.5 * this.count > this.buckets.length
    if (isFull) this.buckets = new Uint32Array(2 * this.buckets.length)
    for (let span = isFull ? 0 : this.count - 1; span < this.count; span++) this.enter(this.places[span])
  }

  private enter(place: number): void {
    const { buckets, numbers } = this
    const at = numbers.subarray(place + AT, place + AT + this.patterns[numbers[place + PATTERN]].axes)
    let probe = this.hashOf(at, numbers[place + BAND])
    while (buckets[probe & (buckets.length - 1)] !== 0) probe++
    buckets[probe & (buckets.length - 1)] = place + 1
  }

  private hashOf(at: ArrayLike<number>, band: number): number {
    let hash = band
    for (let i = 0; i < at.length; i++) hash = mixHash(mixHash(hash, at[i]), (at[i] % 1) * 0x7fffffff)
    return finishHash(hash, at.length) >>> 1
  }
}
