import type { Column } from '@farfield/base'
import {
  Clock,
  type ColumnsOf,
  columnsOf,
  defineComponent,
  despawn,
  field,
  LogicLevel,
  Orientation,
  type Part,
  Position,
  spawn,
  storageOf,
  Velocity,
  type World,
} from '@farfield/soa'
import type { Leaf } from './definitions'
import type { Events } from './events'
import type { Node } from './group'
import { NEVER, type Roster } from './roster'
import type { Tree } from './tree'

/** How far a live leaf is from its slot, and how fast that changes, along the world's axes. It is never stored. */
export const Deviation = defineComponent('Deviation', {
  x: field.f32(),
  y: field.f32(),
  z: field.f32(),
  vx: field.f32(),
  vy: field.f32(),
  vz: field.f32(),
})

export type NumberColumn = Exclude<Column, BigInt64Array | BigUint64Array>

/** How many leaves are in each state but implicit, and how many have changed state. */
export class Ledger {
  live = 0
  folded = 0
  dead = 0
  peakLive = 0
  folds = 0
  unfolds = 0
}

/** Moves single leaves between being entities and being rows of a roster. */
export class Leaves {
  readonly ledger = new Ledger()
  readonly kind: Leaf
  readonly kept: readonly NumberColumn[]
  readonly position: ColumnsOf<typeof Position>
  readonly velocity: ColumnsOf<typeof Velocity>
  readonly orientation: ColumnsOf<typeof Orientation>
  readonly deviation: ColumnsOf<typeof Deviation>
  readonly clocks: Float64Array
  /** By entity. */
  readonly holders: (Node | null)[]
  readonly slots: Uint32Array
  /** The first leaf that folded with a value out of range, which went back to its last kept one. */
  unstorable: { reference: number; error: Error } | null = null
  private readonly parts: readonly Part[]
  private readonly located = new Float64Array(6)
  private readonly settled: Float64Array

  constructor(
    readonly world: World,
    private readonly tree: Tree,
    readonly ease: number,
    private readonly events: Events,
    private readonly bringUpToDate?: (entity: number) => void,
  ) {
    const kind = tree.holder.leaf
    const { rows } = storageOf(world)
    this.kind = kind
    this.kept = kind.codec.names.map((name) => columnsOf(world, kind.kept)[name] as NumberColumn)
    this.position = columnsOf(world, Position)
    this.velocity = columnsOf(world, Velocity)
    this.orientation = columnsOf(world, Orientation)
    this.deviation = columnsOf(world, Deviation)
    this.clocks = columnsOf(world, Clock).time
    this.holders = new Array(rows).fill(null)
    this.slots = new Uint32Array(rows)
    this.parts = [Position, Velocity, Orientation, Clock, LogicLevel, Deviation, kind.kept, ...kind.transient]
    this.settled = new Float64Array(this.kept.length)
  }

  /** Brings a leaf up to date if it is live. Returns its entity, which is 0 if it isn't live or has just died. */
  catchUp(roster: Roster, slot: number): number {
    if (roster.entities[slot] !== 0) this.bringUpToDate?.(roster.entities[slot])
    return roster.entities[slot]
  }

  unfold(node: Node, slot: number, now: number): void {
    spawn(this.world, ...this.parts, (entity) => this.enlist(entity, node, slot, now))
  }

  private enlist(entity: number, node: Node, slot: number, now: number): void {
    const { ledger, kept } = this
    const roster = this.tree.rosterOf(node)
    if (roster.isTouched(slot)) ledger.folded--
    ledger.peakLive = Math.max(ledger.peakLive, ++ledger.live)
    ledger.unfolds++
    node.live++
    roster.entities[slot] = entity
    this.holders[entity] = node
    this.slots[entity] = slot
    for (let i = 0; i < kept.length; i++) kept[i][entity] = roster.values[slot * kept.length + i]
    this.place(entity, node, now)
    this.clocks[entity] = now
    this.events.unfold.tellOrThrow(entity)
  }

  fold(node: Node, slot: number): void {
    const { kept, settled } = this
    const roster = this.tree.rosterOf(node)
    const entity = this.catchUp(roster, slot)
    if (entity === 0) return
    for (let i = 0, at = slot * kept.length; i < kept.length; i++, at++) {
      try {
        settled[i] = this.kind.codec.settle(i, kept[i][entity], roster.generated[at])
      } catch (error) {
        // Refusing to fold would break the budget for good.
        settled[i] = roster.values[at]
        this.unstorable ??= { reference: node.first + slot, error: error as Error }
      }
    }
    this.keep(node, slot, settled)
    if (roster.isTouched(slot)) this.ledger.folded++
    this.ledger.folds++
    this.release(node, slot, 'folded', true)
  }

  /** Makes settled values the roster's. */
  keep(node: Node, slot: number, values: Float64Array): void {
    const roster = this.tree.rosterOf(node)
    const start = slot * values.length
    for (let i = 0; i < values.length; i++) {
      if (roster.values[start + i] !== values[i]) this.tree.markDirty(node)
      roster.values[start + i] = values[i]
    }
  }

  /** `stillExists` is false when something else is already removing the leaf's entity. */
  kill(node: Node, slot: number, stillExists: boolean): void {
    const status = this.tree.rosterOf(node).statusOf(slot)
    this.tree.markDead(node, slot)
    this.ledger.dead++
    if (status === 'folded') this.ledger.folded--
    if (status === 'live') this.release(node, slot, 'died', stillExists)
  }

  /** Sets a live leaf's position, velocity and orientation. Returns how much of its deviation shows. */
  place(entity: number, node: Node, now: number): number {
    const { deviation, position, velocity, orientation, located } = this
    const roster = node.roster as Roster
    const slot = this.slots[entity]
    const pose = node.poseAt(now)
    roster.frame.update(node.kind, node.traits, pose, now).locate(pose, roster.offsets, slot, located)

    const x = deviation.x[entity]
    const y = deviation.y[entity]
    const z = deviation.z[entity]
    const squared = x * x + y * y + z * z
    const { stray } = this.kind
    const leash = squared > stray * stray ? stray / Math.sqrt(squared) : 1
    if (leash < 1) {
      deviation.x[entity] = x * leash
      deviation.y[entity] = y * leash
      deviation.z[entity] = z * leash
    }

    const left = roster.foldsAt[slot] - now
    const shown = left === NEVER ? 1 : left > 0 ? left / this.ease : 0
    const fading = left !== NEVER && left > 0 ? leash / this.ease : 0
    position.x[entity] = located[0] + x * leash * shown
    position.y[entity] = located[1] + y * leash * shown
    position.z[entity] = located[2] + z * leash * shown
    velocity.x[entity] = located[3] + deviation.vx[entity] * shown - x * fading
    velocity.y[entity] = located[4] + deviation.vy[entity] * shown - y * fading
    velocity.z[entity] = located[5] + deviation.vz[entity] * shown - z * fading
    orientation.x[entity] = pose.qx
    orientation.y[entity] = pose.qy
    orientation.z[entity] = pose.qz
    orientation.w[entity] = pose.qw
    return shown
  }

  private release(node: Node, slot: number, reason: 'folded' | 'died', stillExists: boolean): void {
    const roster = this.tree.rosterOf(node)
    const entity = roster.entities[slot]
    if (roster.foldsAt[slot] !== NEVER) node.easing--
    roster.foldsAt[slot] = NEVER
    roster.entities[slot] = 0
    node.live--
    this.ledger.live--
    try {
      this.events.exit.tellOrThrow(entity, reason)
    } finally {
      this.holders[entity] = null
      if (stillExists) despawn(this.world, entity)
    }
  }
}
