// What happened in a living world, in words that two games of it can be compared by.
import type { Reference } from '@farfield/collective'
import type { Living, LivingEvent } from '@farfield/living'
import { short } from '../text'

interface Entry {
  readonly time: number
  readonly thing: string
  readonly deed: string
}

export class Chronicle {
  /** Whether a lasting encounter has had live members. From then on, two games agree only in distribution. */
  wasWatched = false
  private readonly entries: Entry[] = []

  constructor(readonly living: Living) {
    const lasting = living.rules.flatMap((rule) =>
      rule.type === 'encounter' && (rule.fine || rule.coarse) ? rule.name : [],
    )
    living.onEvent((event) => {
      if (event.type === 'meeting' && lasting.includes(event.encounter)) this.lookAt(event.group, event.other)
      if (event.type !== 'note' || !this.mayBeLazy(event.group)) this.entries.push(this.entryOf(event))
    })
    if (lasting.length > 0) living.population.onUnfold(() => this.look())
    this.look()
  }

  look(): void {
    for (const { a, b } of this.wasWatched ? [] : this.living.encounters()) this.lookAt(a, b)
  }

  /** The first thing before a time that is in one and not in the other, and whether that one is this. */
  firstOddity(other: Chronicle, until: number): (Entry & { isOwn: boolean }) | undefined {
    const counts = new Map<string, number>()
    const keyOf = ({ time, thing, deed }: Entry): string => `${time} ${thing} ${deed}`
    const all = [this, other].flatMap(({ entries }, i) =>
      entries.filter(({ time }) => time < until).map((entry) => ({ ...entry, isOwn: i === 0 })),
    )
    for (const entry of all) counts.set(keyOf(entry), (counts.get(keyOf(entry)) ?? 0) + (entry.isOwn ? 1 : -1))
    const isOdd = (entry: Entry & { isOwn: boolean }): boolean =>
      Math.sign(counts.get(keyOf(entry)) as number) === (entry.isOwn ? 1 : -1)
    return all.sort((a, b) => a.time - b.time).find(isOdd)
  }

  get isEmpty(): boolean {
    return this.entries.length === 0
  }

  private lookAt(...groups: Reference[]): void {
    this.wasWatched ||= groups.some((group) => this.living.population.group(group)?.live)
  }

  /** A tick that is run late makes no note. */
  private mayBeLazy(group: Reference): boolean {
    const { population } = this.living
    return population.chunks !== null && !population.group(group)?.kind.pool
  }

  private entryOf(event: LivingEvent): Entry {
    const { textOf } = this.living.population
    const end = event.type === 'route' ? event.stops[event.stops.length - 1] : null
    const details = [
      'encounter' in event ? `"${event.encounter}" with ${textOf(event.other)}` : '',
      event.type === 'note' ? `"${event.what}" of ${short(event.amount)}` : '',
      end ? `to (${[end.x, end.y, end.z].map((each) => short(each)).join(', ')})` : '',
    ]
    return { time: event.time, thing: textOf(event.group), deed: `${event.type} ${details.join('')}`.trim() }
  }
}
