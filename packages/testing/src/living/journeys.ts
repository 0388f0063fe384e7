// Where each collective of a living world has been, going by the routes that it told of.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Living, LivingEvent, LivingKind, Stop } from '@farfield/living'
import type { Referee } from '../laws'
import { short, textOf } from '../text'
import { type Due, INSTANT } from './dues'
import { listGroups, nameGroup } from './groups'
import { gapOf, type Path, stopAt, turn } from './paths'

export interface Journey extends Path {
  readonly reference: Reference
  readonly kind: LivingKind
  readonly name: string
  readonly arrivals: Due[]
}

/** In metres, and as a share of how far from the origin something is. */
const ROUNDING = 1e-6
const ORIGIN = { x: 0, y: 0, z: 0 }

export class Journeys {
  readonly all = new Map<Reference, Journey>()

  /** `kinds` must have every kind of party. */
  constructor(
    private readonly living: Living,
    private readonly kinds: readonly LivingKind[],
    private readonly referee: Referee,
  ) {
    for (const kind of kinds) for (const group of listGroups(living, kind)) this.begin(group, referee.clock.now)
  }

  hear(event: LivingEvent): void {
    const { type, group, time } = event
    if (type === 'note') return
    if (type === 'founding' && this.all.has(group)) this.fail(group, 'it was founded twice')
    // Another listener may have had it do something before its founding was heard here.
    const journey = this.all.get(group) ?? this.begin(group, time)
    if ('other' in event && !this.all.has(event.other)) this.begin(event.other, time)
    if (!journey) return
    if ('position' in event) this.compare(journey, time, event.position, `its ${type} was told at`)
    if (type === 'route') this.compare(journey, time, event.stops[0], 'its new route starts at')
    if (type === 'route' || type === 'disbanding') this.replan(journey, time, type === 'route' ? event.stops : [])
    if (type === 'disbanding') journey.end = time
  }

  /** The routes are the living world's own word, so they are held against where the population has each collective. */
  crossCheck(): void {
    const { living, referee } = this
    const { now } = referee.clock
    for (const kind of this.kinds) {
      for (const group of listGroups(living, kind)) {
        if (!this.all.has(group) && kind.pool) this.fail(group, 'it is there, but no founding was told')
        if (!this.all.has(group)) this.begin(group, now)
      }
    }
    for (const journey of this.all.values()) {
      if (!journey.kind.pool) continue
      const pose = living.population.group(journey.reference)?.pose
      if (!pose !== journey.end <= now)
        this.fail(
          journey.reference,
          pose ? 'it is there after its disbanding' : 'it is gone, but no disbanding was told',
        )
      if (pose) this.compare(journey, now, pose, 'the population has it at')
    }
  }

  fail(group: Reference, problem: string): void {
    this.referee.fail('completeness', this.all.get(group)?.name ?? this.living.population.textOf(group), problem)
  }

  private begin(reference: Reference, time: number): Journey | undefined {
    const doings = this.living.inspect(reference)
    if (!doings) return undefined
    const { kind, position, route } = doings
    const name = nameGroup(this.living, kind, reference)
    const journey = { reference, kind, name, stops: [{ ...position, time }], end: Infinity, arrivals: [] }
    this.all.set(reference, journey)
    this.replan(journey, time, route)
    return journey
  }

  private replan(journey: Journey, time: number, stops: readonly Stop[]): void {
    const { arrivals } = journey
    const planned = arrivals.at(-1)
    if (planned && planned.latest > time + INSTANT) {
      arrivals.pop()
      if (journey.stops[0].time < time) this.referee.meet('completeness', 'a route was changed on the way')
    } else if (planned && planned.latest > time) arrivals[arrivals.length - 1] = { ...planned, isSure: false }
    turn(journey, time, stops)
    const last = stops.length > 1 ? stops[stops.length - 1].time : undefined
    if (last !== undefined) arrivals.push({ earliest: last, latest: last, isSure: true })
  }

  private compare(journey: Journey, time: number, { x, y, z }: Point, claim: string): void {
    const { time: _, ...expected } = stopAt(journey, time)
    if (gapOf(expected, { x, y, z }) <= ROUNDING * (1 + gapOf(expected, ORIGIN))) return
    const problem = `at ${short(time)} s its routes put it at ${textOf(expected)}, but ${claim} ${textOf({ x, y, z })}`
    this.fail(journey.reference, problem)
  }
}
