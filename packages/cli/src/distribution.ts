import type { Thing } from '@farfield/memento/guide'

export interface FieldDistribution {
  /** Such as `people[].age`. A list's own path has its lengths. */
  path: string
  count: number
  /** The commonest first. Absent for numbers with too many values to list. */
  shares?: { value: Value; share: number }[]
  numbers?: { min: number; mean: number; max: number }
}

type Value = string | number | boolean | null

const MAX_LISTED_NUMBERS = 12

class FieldTally {
  private count = 0
  private numbers = 0
  private sum = 0
  private min = Number.POSITIVE_INFINITY
  private max = Number.NEGATIVE_INFINITY
  private readonly counts = new Map<Value, number>()

  private get isUnlisted(): boolean {
    return this.numbers === this.count && this.counts.size > MAX_LISTED_NUMBERS
  }

  add(value: Value): void {
    this.count++
    if (typeof value === 'number') {
      this.numbers++
      this.sum += value
      this.min = Math.min(this.min, value)
      this.max = Math.max(this.max, value)
    }
    if (!this.isUnlisted) this.counts.set(value, (this.counts.get(value) ?? 0) + 1)
  }

  summary(path: string): FieldDistribution {
    const { count, min, max } = this
    const shares = [...this.counts].map(([value, times]) => ({ value, share: times / count }))
    return {
      path,
      count,
      shares: this.isUnlisted ? undefined : shares.sort((a, b) => b.share - a.share),
      numbers: this.numbers === count ? { min, mean: this.sum / count, max } : undefined,
    }
  }
}

/** Counts the values of generated things by path. */
export class Distribution {
  values = 0
  private readonly fields = new Map<string, FieldTally>()

  add(thing: Thing, prefix = ''): void {
    this.values++
    for (const [name, value] of Object.entries(thing)) {
      const path = prefix + name
      if (Array.isArray(value)) {
        this.tally(path, value.length)
        for (const nested of value) this.add(nested, `${path}[].`)
      } else if (typeof value === 'object' && value !== null) {
        this.add(value, `${path}.`)
      } else {
        this.tally(path, value)
      }
    }
  }

  summary(): FieldDistribution[] {
    return [...this.fields].map(([path, tally]) => tally.summary(path))
  }

  private tally(path: string, value: Value): void {
    const tally = this.fields.get(path) ?? new FieldTally()
    this.fields.set(path, tally)
    tally.add(value)
    this.values++
  }
}
