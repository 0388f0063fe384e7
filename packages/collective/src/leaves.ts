import {
  Clock,
  columnsOf,
  componentsOf,
  defineComponent,
  despawn,
  field,
  has,
  LogicLevel,
  Orientation,
  type Part,
  Position,
  spawn,
  storageOf,
  Velocity,
} from '@farfield/soa'
import type { Reference } from './address'
import type { ExitReason } from './events'
import { motionOf } from './inspect'
import type { Leaf } from './leaf'
import { freeAnchor, STILL } from './nodes/anchor'
import type { Node } from './nodes/node'
import { NEVER, type Roster, TOUCHED } from './nodes/roster'
import { Straggler, writeCourse } from './nodes/straggler'
import { Placement } from './placement'
import type { Realm } from './realm'
import type { Spot } from './tree'

/** How far a live leaf is from its slot, and how fast that changes, along the world's axes. It is never stored. */
export const Deviation = defineComponent('Deviation', {
  x: field.f32(),
  y: field.f32(),
  z: field.f32(),
  vx: field.f32(),
  vy: field.f32(),
  vz: field.f32(),
})

export const partsOf = ({ kept, transient }: Leaf): Part[] => [
  Position,
  Velocity,
  Orientation,
  Clock,
  LogicLevel,
  Deviation,
  kept,
  ...transient,
]

/** Moves single leaves between being entities and being rows of a roster. */
export class Leaves extends Placement {
  /** By entity. */
  readonly holders: (Node | null)[]
  readonly slots: Uint32Array
  /** The first leaf that folded with a value out of range, which went back to its last kept one. */
  unstorable: { reference: Reference; error: Error } | null = null

  constructor(
    private readonly realm: Realm,
    private readonly bringUpToDate?: (entity: number) => void,
  ) {
    super(realm.world, columnsOf(realm.world, Deviation), realm.rule.ease)
    const { rows } = storageOf(realm.world)
    this.holders = new Array(rows).fill(null)
    this.slots = new Uint32Array(rows)
  }

  /** Brings a leaf up to date if it is live. Returns its entity, which is 0 if it isn't live or has just left. */
  catchUp(roster: Roster, slot: number): number {
    if (roster.entities[slot] !== 0) this.bringUpToDate?.(roster.entities[slot])
    return roster.entities[slot]
  }

  listLive(): Spot[] {
    return this.realm.active.flatMap((node) =>
      node.live === 0
        ? []
        : [...node.marks.keys()].filter((slot) => node.roster?.entities[slot]).map((slot) => ({ node, slot })),
    )
  }

  bind(node: Node, slot: number, entity: number): void {
    const roster = node.roster as Roster
    roster.entities[slot] = entity
    node.live++
    this.holders[entity] = node
    this.slots[entity] = slot
  }

  unbind(node: Node, slot: number): void {
    const roster = node.roster as Roster
    if (roster.foldsAt[slot] !== NEVER) node.easing--
    roster.foldsAt[slot] = NEVER
    roster.entities[slot] = 0
    roster.refilledAt = Number.NaN
    node.live--
  }

  unfold(node: Node, slot: number): void {
    spawn(this.realm.world, ...partsOf(node.species.leaf), (entity) => this.enlist(entity, node, slot))
  }

  /** Puts a live leaf exactly where its new anchor says. */
  settleIn(entity: number, node: Node): void {
    for (const column of Object.values(this.deviation)) column[entity] = 0
    this.place(entity, node, 0, this.realm.time.now)
  }

  /** Keeps a leaf that was about to fold where it is. */
  cancelEasing(node: Node, slot: number): void {
    const roster = node.roster as Roster
    if (roster.foldsAt[slot] === NEVER) return
    const shown = this.shownAt(node, slot, this.realm.time.now)
    for (const column of Object.values(this.deviation)) column[roster.entities[slot]] *= shown
    roster.foldsAt[slot] = NEVER
    node.easing--
  }

  /** Makes a live leaf's settled columns its roster's values. */
  keep(node: Node, slot: number): void {
    const { species } = node
    const roster = node.roster as Roster
    const entity = roster.entities[slot]
    for (let i = 0, at = slot * roster.fields; i < roster.fields; i++, at++) {
      try {
        const settled = species.settle(i, species.columns[i][entity], roster.generated[at])
        if (settled !== roster.values[at]) node.mark(slot, TOUCHED)
        roster.values[at] = settled
      } catch (error) {
        // Refusing to fold would break the budget for good.
        this.unstorable ??= { reference: node.referenceAt(slot), error: error as Error }
      }
    }
  }

  fold(node: Node, slot: number, reason: 'folded' | 'joined' | 'unloaded'): void {
    const { realm } = this
    if (this.catchUp(node.roster as Roster, slot) === 0) return
    this.keep(node, slot)
    this.warnOfLosses(node, slot)
    if (node instanceof Straggler && node.isFree) this.anchorWhereItIs(node)
    realm.ledger.folds++
    this.release(node, slot, reason)
  }

  release(node: Node, slot: number, reason: ExitReason, isDespawning = false): void {
    const { world, ledger, events } = this.realm
    const entity = node.rosterNow().entities[slot]
    this.unbind(node, slot)
    ledger.live--
    // A listener may ask about the leaf, which must not be refilled under it.
    const { isWatched } = node
    node.isWatched = true
    const failure = events.exit.tell(entity, reason)
    node.isWatched = isWatched
    this.holders[entity] = null
    try {
      if (!isDespawning && has(world, entity, Deviation)) despawn(world, entity)
    } catch (error) {
      events.defer(failure ?? { error })
    }
    events.defer(failure)
  }

  /** Once for each kind and component. */
  private warnOfLosses({ species, roster }: Node, slot: number): void {
    const { name } = species.leaf
    for (const component of componentsOf(this.realm.world, (roster as Roster).entities[slot])) {
      if (species.expected.has(component)) continue
      species.expected.add(component)
      console.warn(
        `A ${name} lost its ${component.name} when it folded. List that in transient, or move what matters to kept.`,
      )
    }
  }

  private anchorWhereItIs(node: Straggler): void {
    const { realm } = this
    try {
      node.moveTo(freeAnchor(motionOf(realm, { node, slot: 0 }), realm.time.now))
      realm.tree.markDirty(node)
    } catch (error) {
      this.unstorable ??= { reference: node.referenceAt(), error: error as Error }
    }
  }

  /** A straggler that has coasted to a stop unfolds at rest. */
  private resumeCourse(node: Straggler, now: number): void {
    const { anchor } = node
    const { coast } = node.species.leaf
    if (anchor.to !== 'nothing' || now - anchor.time < coast || anchor.velocity === STILL) return
    node.moveTo(
      freeAnchor({ position: writeCourse(anchor, coast, { ...node.pose }), orientation: anchor.orientation }, now),
    )
    this.realm.tree.markDirty(node)
  }

  private enlist(entity: number, node: Node, slot: number): void {
    const { ledger, events, time } = this.realm
    const { columns } = node.species
    const roster = node.roster as Roster
    ledger.peakLive = Math.max(ledger.peakLive, ++ledger.live)
    ledger.unfolds++
    if (node instanceof Straggler) this.resumeCourse(node, time.now)
    this.bind(node, slot, entity)
    for (let i = 0; i < columns.length; i++) columns[i][entity] = roster.values[slot * columns.length + i]
    this.place(entity, node, slot, time.now)
    this.clocks[entity] = time.now
    events.defer(events.unfold.tell(entity, false))
  }
}
