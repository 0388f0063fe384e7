// Puts together the parts that every population has. Each takes only those above it.
import type { View } from '@farfield/base'
import { storageOf, type World } from '@farfield/soa'
import { termsOf } from '@farfield/soa/internal'
import { Roots } from './address/roots'
import { type Collective, isCollective, type Kind } from './definitions/collective'
import type { Keepable } from './definitions/kept'
import type { Leaf } from './definitions/leaf'
import { Problems } from './definitions/problems'
import { Columns } from './live/columns'
import { Events } from './live/events'
import { Follower } from './live/follow'
import { Leaves } from './live/leaves'
import { Links } from './live/links'
import { Tethers } from './live/tethers'
import { Dependants } from './membership/dependants'
import { Generation } from './membership/generation'
import { Groups } from './membership/groups'
import { Guests } from './membership/guests'
import { Members } from './membership/members'
import { Tally } from './membership/tally'
import type { Member } from './membership/things'
import { Bounds } from './motion/bounds'
import { Formations } from './motion/formations'
import { Legal, type LegalOptions } from './motion/legal'
import { Placement } from './motion/placement'
import { Places } from './motion/places'
import { Poses } from './motion/poses'
import { Space } from './motion/space'
import { Observers } from './observer/observers'
import { Planner } from './observer/planner'
import { Rater } from './observer/rater'
import { Seeker } from './observer/seeker'
import { readTuning, type UnfoldOptions } from './observer/tuning'
import { Watch } from './observer/watch'
import { Layout } from './record/layout'
import { Ledger } from './record/ledger'
import { Records } from './record/records'

export interface CoreOptions {
  readonly kinds: readonly Kind[]
  readonly chunked: readonly Collective[]
  readonly seed: number
  readonly views: readonly View[]
  readonly unfold: UnfoldOptions
  readonly legal: LegalOptions | undefined
  readonly catchUp: ((entity: number) => void) | undefined
}

/** The scheduler's time, once the population is installed. */
class Clock {
  time = { now: 0, steps: 0, dt: 1 }
  private last = Number.NaN
  private boxed: number | null = null

  /** From a field that may hold null. V8 keeps that boxed, so passing it on allocates nothing. */
  get now(): number {
    if (this.last !== this.time.now) this.boxed = this.last = this.time.now
    return this.boxed as number
  }

  get steps(): number {
    return this.time.steps
  }
}

/** V8 keeps an object that was spread from so many as a dictionary, but not once it is a prototype. */
const asRecord = <Parts extends object>(parts: Parts): Parts => Object.create(parts)

export function createCore(world: World, options: CoreOptions) {
  const clock = new Clock()
  const problems = new Problems()
  const events = new Events()
  const terms = termsOf(world)
  const tuning = readTuning(options.unfold)

  const roots = new Roots(options.kinds, options.seed, options.chunked)
  const kinds = [...roots.kinds.values()].filter((kind): kind is Leaf => !isCollective(kind))

  const checkReference = (reference: number): void => void roots.decode(reference)
  const byKind = new Map(
    [...roots.kinds.values()].map((kind) => [kind, new Layout(kind, world, terms, checkReference)]),
  )
  const records = new Records(roots, (kind) => byKind.get(kind) as Layout)
  const layouts = kinds.map(records.layoutOf)
  const ledger = new Ledger(roots.kinds.values())
  /** The components that the game has declared anywhere, by name, which is how a save finds them. */
  const catalogue = new Map<string, Keepable>(
    [...roots.kinds.values()].flatMap(({ components }) => components.map((each) => [each.name, each])),
  )

  const groups = new Groups(roots, records, problems, clock)
  const generation = new Generation(roots, records, groups, problems)
  const members = new Members(roots, records, groups, generation)
  const guests = new Guests(roots)
  const dependants = new Dependants(world, roots, records)
  const tally = new Tally()

  for (const kind of options.legal?.kinds ?? []) roots.checkKnown(kind)
  const legal = options.legal ? new Legal(options.legal, problems) : null
  const poses = new Poses(problems, legal)
  const bounds = new Bounds(groups, generation, members, poses, problems)
  const places = new Places(roots, groups, bounds, legal)
  const space = new Space(roots, groups, members, guests, poses, bounds, places)
  const placement = new Placement(world, clock, members, poses, places, problems, tuning)
  const formations = new Formations()
  for (const index of [guests, dependants, tally, places, formations]) {
    records.changed.add((origin, before, after) => index.follow(origin, before, after))
    records.cleared.add(() => index.clear())
  }

  const observers = new Observers(options.views, options.unfold.when, tuning, clock, roots, members, events.defer)
  const rater = new Rater(roots, groups, members, poses, bounds, placement)
  const watch = new Watch(roots.kinds.values(), rater, members, bounds, space, tuning, legal)
  const planner = new Planner(clock, members, observers, new Seeker(rater, members, space, tuning), watch, problems)

  const byEntity = new Array<Member | null>(storageOf(world).rows).fill(null)
  const links = new Links(world, terms, members, byEntity)
  const tethers = new Tethers(world, terms, byEntity)
  const nameOfTerm = (term: object) =>
    [...catalogue.values()].find((each) => 'term' in each && each.term === term)?.name
  const columns = new Columns(world, terms, members, links, ledger, problems, nameOfTerm)
  const stored = { roots, kinds, records, layouts, ledger, catalogue, groups, generation, members, guests, tally }
  const watched = { poses, bounds, places, space, placement, formations, observers, rater, watch, planner }
  const live = { byEntity, links, tethers, columns }
  const parts = { world, terms, clock, problems, events, tuning, ...stored, ...watched, ...live }
  const leaves = new Leaves(parts)
  const follower = new Follower(world, clock, placement, leaves, byEntity, options.catchUp)
  // One that is adopted after a plan has its dwell from the next.
  leaves.bound.add((member) => {
    member.grantedIn = planner.plan
  })
  leaves.bringUpToDate = follower.bringUpToDate
  return asRecord({ ...parts, dependants, leaves, follower })
}

export type Core = ReturnType<typeof createCore>
