// What feeds send. Each thing is described and encoded once, however many are told of it.
import type { Point } from '@farfield/base'
import type { Collective, Reference, Snapshot } from '@farfield/collective'
import {
  DEAD,
  HOME,
  isLoose,
  type Kind,
  type Locator,
  type Lookout,
  Lookouts,
  PRESENT,
  type State,
} from '@farfield/collective/sharing'
import type { Basis } from '../wire/basis'
import { type Sample, SPEED } from '../wire/samples'
import { noSections, SECTIONS, type Sections } from '../wire/sections'

/** How long a death is news, for whoever has yet to be told of it. */
const SECONDS_OF_NEWS = 2
const SECONDS_BETWEEN_SWEEPS = 2
/** In metres a second. A leaf that speeds up by more in one step has been put somewhere else. */
const JUMP = 200

export interface Watcher {
  /** Tells it that an item which it watches has changed. */
  stir(): void
  readonly feed: Audience
}

/** It covers nothing that is beyond its range by more than the thing's own size and stray. */
export interface Audience extends Lookout {
  /** Has it consider a leaf or a collective. If that comes with a place, it is passed over unless that is covered. */
  offer(thing: Reference, place: Point | null): void
  /** Goes through all that has been offered. */
  consider(): void
}

/** What another process has said of a thing, which is passed on as it came. */
export interface Hearsay {
  readonly state: State
  readonly sections: Sections
  readonly sample: Sample | null
}

export interface Death {
  readonly time: number
  /** Null if it died inside another leaf, or has no place. */
  readonly place: Point | null
}

export const isCollective = (kind: Kind): kind is Collective => 'leaf' in kind

const areSame = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i])

export class Item implements Point {
  /** A section is replaced only when its bytes change, so a feed compares them by identity. */
  readonly sections = noSections()
  sample: Sample | null = null
  readonly isGroup: boolean
  readonly isTended: boolean
  isLiving = false
  /** Whether it has left its slot, and whether it is inside another leaf. */
  isAway = false
  isInside = false
  /** The collective or the carrier without which it has no place, or −1. */
  anchor: Reference = -1
  readonly watchers: Watcher[] = []
  isUsed = true
  /** Where it was in a step. */
  x = Number.NaN
  y = Number.NaN
  z = Number.NaN
  locatedIn = -1
  /** Where it was when its motion was last looked at, its speed then, and the step. */
  trace: Float64Array | null = null
  locator: Locator | null = null

  constructor(
    readonly reference: Reference,
    readonly kind: Kind,
    readonly cradle: Reference,
    /** Whether its cradle's own state says who is in it. */
    readonly isListed: boolean,
  ) {
    this.isGroup = isCollective(kind)
    this.isTended = isCollective(kind) && kind.isTended
  }
}

export class Items {
  readonly audiences = new Set<Audience>()
  readonly byReference = new Map<Reference, Item>()
  /** Gives a ghost's state. */
  hearsayOf: (thing: Reference) => Hearsay | undefined = () => undefined
  private changed = new Set<Reference>()
  private readonly adrift = new Set<Item>()
  private readonly deaths = new Map<Reference, Death>()
  private readonly motion = new Float64Array(10)
  private readonly offered = new Set<Audience>()
  private readonly lookouts = new Lookouts<Audience>()
  private sweptAt = 0

  constructor(private readonly basis: Basis) {
    basis.sharing.onChange(this.note)
    basis.population.onDeath((leaf) => this.noteDeath(leaf.reference, leaf))
  }

  readonly note = (thing: Reference): void => void this.changed.add(thing)

  noteDeath(leaf: Reference, last: Snapshot | null): void {
    const place = last && last.carrier === null ? { ...last.position } : null
    this.deaths.set(leaf, { time: this.basis.scheduler.time.now, place })
    this.note(leaf)
  }

  /** Has the feeds that watch a thing judge it again, though nothing about it has changed. */
  stirAll(thing: Reference): void {
    const item = this.byReference.get(thing)
    if (item) this.stir(item)
  }

  /** Only while it is news. */
  deathOf({ reference }: Item): Death | undefined {
    return this.deaths.get(reference)
  }

  get(reference: Reference): Item {
    let item = this.byReference.get(reference)
    if (!item) {
      const { sharing } = this.basis
      const cradle = sharing.cradleOf(reference)
      const home = cradle >= 0 ? sharing.kindOf(cradle) : null
      item = new Item(
        reference,
        sharing.kindOf(reference),
        cradle,
        home !== null && isCollective(home) && home.isTended,
      )
      this.describe(item)
      this.byReference.set(reference, item)
    }
    item.isUsed = true
    return item
  }

  /** Its coordinates are NaN if it has no place. */
  locate(item: Item): Point {
    const { scheduler, sharing } = this.basis
    if (item.locatedIn === scheduler.time.steps) return item
    const { motion } = this
    if (!sharing.locate(item.reference, motion)) motion.fill(Number.NaN)
    item.x = motion[0]
    item.y = motion[1]
    item.z = motion[2]
    item.locatedIn = scheduler.time.steps
    return item
  }

  /** Tells the feeds of all that has changed since it last did. */
  refresh(): void {
    const { changed, byReference, basis } = this
    const strangers: Reference[] = []
    if (changed.size > 0) this.changed = new Set()
    for (const reference of changed) {
      const item = byReference.get(reference)
      if (!item || item.watchers.length === 0) strangers.push(reference)
      if (item && this.describe(item)) this.stir(item)
    }
    // Only now, since a feed that considers one thing reads others.
    for (const reference of changed) this.offerToNeighbours(reference)
    if (strangers.length > 0) this.lookouts.file([...this.audiences])
    for (const reference of strangers) this.offerToAll(reference)
    // Each takes its turn whole, since a rule of sight draws afresh for each new eye.
    for (const feed of this.offered) if (this.offered.delete(feed)) feed.consider()
    for (const item of this.adrift) if (this.resample(item)) this.stir(item)
    if (Math.abs(basis.scheduler.time.now - this.sweptAt) >= SECONDS_BETWEEN_SWEEPS) this.sweep()
  }

  private stir({ watchers }: Item): void {
    for (let i = 0; i < watchers.length; i++) watchers[i].stir()
  }

  /** To those who watch where it was born, or what it is in. */
  private offerToNeighbours(reference: Reference): void {
    const { byReference, basis } = this
    if (isCollective(basis.sharing.kindOf(reference))) return
    const hosts = [basis.sharing.cradleOf(reference), basis.sharing.unitOf(reference)]
    for (const host of hosts[0] === hosts[1] ? [hosts[0]] : hosts)
      if (host !== reference)
        for (const { feed } of byReference.get(host)?.watchers ?? []) this.offer(feed, reference, null)
  }

  private offer(feed: Audience, thing: Reference, place: Point | null): void {
    feed.offer(thing, place)
    this.offered.add(feed)
  }

  /** Something new needn't wait to be found by the next scan. */
  private offerToAll(reference: Reference): void {
    const { motion, audiences } = this
    const { sharing } = this.basis
    const kind = sharing.kindOf(reference)
    const isSettlement = isCollective(kind) && kind.isTended && !kind.pool
    if (audiences.size === 0 || isSettlement || sharing.unitOf(reference) !== reference) return
    if (!sharing.locate(reference, motion)) return
    const point = { x: motion[0], y: motion[1], z: motion[2] }
    const { radius, stray } = isCollective(kind) ? kind.leaf : kind
    this.lookouts.some(point, radius + stray, (feed) => {
      this.offer(feed, reference, point)
      return false
    })
  }

  /** Returns whether anything about it has changed. */
  private describe(item: Item): boolean {
    const { sharing } = this.basis
    const hearsay = this.hearsayOf(item.reference)
    const state = hearsay?.state ?? sharing.describe(item.reference)
    const isLiving = state.fate === PRESENT || (item.isGroup && state.fate === DEAD)
    const isAdrift = isLiving && !hearsay && !item.isGroup && sharing.isAdrift(item.reference)
    const sections = hearsay?.sections ?? (isLiving ? this.encode(state, isAdrift) : noSections())
    const { sample, isLiving: wasLiving } = item
    const isLoosely = isAdrift || Boolean(hearsay?.sample) || isLoose(state.course)
    let isChanged = isLiving !== wasLiving
    item.isLiving = isLiving
    item.isAway = !item.isGroup && (state.parent !== HOME || state.course !== null)
    item.anchor = item.isGroup || (item.isAway && isLoosely) ? -1 : state.parent === HOME ? item.cradle : state.parent
    item.isInside = item.anchor >= 0 && !isCollective(sharing.kindOf(item.anchor))
    item.locatedIn = -1
    for (let i = 0; i < SECTIONS; i++) {
      if (areSame(sections[i], item.sections[i])) continue
      item.sections[i] = sections[i]
      isChanged = true
    }
    if (!isAdrift) {
      this.adrift.delete(item)
      item.sample = hearsay?.sample ?? null
      item.trace = item.locator = null
    } else if (!this.adrift.has(item)) this.resample(item)
    if (isAdrift) this.adrift.add(item)
    return isChanged || item.sample !== sample
  }

  private encode(state: State, isAdrift: boolean): Sections {
    const { sharing, codec } = this.basis
    const { kind, reference } = state
    const [secrets, declared] = [sharing.secretsOf(kind), sharing.declaredIn(kind)]
    // A sample stands in for a course, so that one which changes in each step isn't sent.
    const course = isAdrift && isLoose(state.course) ? null : state.course
    return [
      codec.place({ ...state, course, isTouched: false, since: Number.NaN }),
      codec.values(kind, state.changes, (cell) => cell < declared && !secrets.includes(cell)),
      codec.values(kind, sharing.describeSecrets(reference)),
      codec.members(state),
    ]
  }

  /** Returns whether it has a new sample. Its velocity is measured, since a game needn't write one. */
  private resample(item: Item): boolean {
    const { motion } = this
    const { sharing, sampling, scheduler } = this.basis
    const { steps } = scheduler.time
    const { trace, sample } = item
    item.locator ??= sharing.locatorOf(item.reference)
    if (trace?.[4] === steps || !item.locator(motion)) return false
    let speed = 0
    for (let i = 0; trace && i < SPEED; i++) {
      motion[SPEED + i] = ((motion[i] - trace[i]) * scheduler.hertz) / (steps - trace[4])
      speed += Math.abs(motion[SPEED + i])
    }
    if (trace && speed > trace[3] + JUMP) motion.fill(0, SPEED, 2 * SPEED)
    item.trace ??= new Float64Array(5)
    item.x = item.trace[0] = motion[0]
    item.y = item.trace[1] = motion[1]
    item.z = item.trace[2] = motion[2]
    item.trace[3] = speed
    item.locatedIn = item.trace[4] = steps
    if (trace && sample && sampling.holds(sample, motion, steps)) return false
    item.sample = sampling.take(motion, steps)
    return true
  }

  private sweep(): void {
    const { byReference, deaths } = this
    this.sweptAt = this.basis.scheduler.time.now
    for (const [leaf, { time }] of deaths) if (this.sweptAt - time > SECONDS_OF_NEWS) deaths.delete(leaf)
    for (const item of byReference.values()) {
      if (!item.isUsed && item.watchers.length === 0) {
        byReference.delete(item.reference)
        this.adrift.delete(item)
      }
      item.isUsed = false
    }
  }
}
