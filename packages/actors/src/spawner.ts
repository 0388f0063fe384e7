// Rows to entities.
import { type Column, FarfieldError, type Point } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import {
  type ColumnsOf,
  type Component,
  columnsOf,
  entityOf,
  type Handle,
  handleOf,
  has,
  intern,
  LocalTransform,
  Orientation,
  Parent,
  Position,
  Scale,
  spawn,
  storageOf,
  type World,
} from '@farfield/soa'
import { type Bound, type Drawn, Draws } from './binding'
import { columnsOfField, stored } from './fields'
import { type ActorPose, moved, PoseColumns, within } from './pose'
import type { CompiledRow, Rows } from './row'
import { Spawned } from './spawned'

/** Every actor has these. */
export const PLACEMENT: readonly Component[] = [Position, Orientation, Scale]

/** One load of a layout, or one spawn of a template. */
export interface Batch {
  /** Interned. */
  readonly source: number
  readonly isFromLayout: boolean
  /** What a layout is moved by, or the pose of a template's root. */
  readonly origin: ActorPose
  owner: Handle
  /** Undefined for the default. */
  seed: number | undefined
  /** By id. Undefined for a lone actor that refers to none. */
  handles: Map<string, Handle> | undefined
}

/** A component's values, with this world's columns looked up. */
interface Stamp {
  readonly columns: Column[]
  readonly values: (number | bigint)[]
  readonly draws: { draw: Drawn; columns: Column[] }[]
}

interface Plan {
  readonly row: CompiledRow
  readonly id: number
  readonly stamps: readonly Stamp[]
  /** The arguments of `spawn`. */
  readonly parts: readonly (Component | ((entity: number) => void))[]
}

export const hasLinks = ({ bound }: CompiledRow): boolean => bound.some(({ links }) => links.length > 0)

export const placeOf = (row: CompiledRow, { isFromLayout, origin }: Batch): Point =>
  isFromLayout ? moved(row.root.pose, origin) : origin

export class Spawner {
  readonly poses: PoseColumns
  readonly spawned: ColumnsOf<typeof Spawned>
  private localPoses: PoseColumns | undefined
  private readonly stamps = new WeakMap<Bound, Stamp>()
  private readonly plans = new WeakMap<CompiledRow, Plan>()
  /** What the entity that is being spawned belongs to. No listener runs between setting and reading it. */
  private batch: Batch | undefined
  private last = 0
  private failure: { error: unknown } | undefined

  constructor(
    readonly world: World,
    private readonly seed: number,
  ) {
    this.poses = PoseColumns.inWorld(world)
    this.spawned = columnsOf(world, Spawned)
  }

  get locals(): PoseColumns {
    this.localPoses ??= PoseColumns.inParent(this.world)
    return this.localPoses
  }

  ownerOf(entity: number): Handle {
    return this.spawned.owner[entity] || handleOf(this.world, entity)
  }

  checkRoom(more: number): void {
    const { rows, count } = storageOf(this.world)
    if (count + more < rows) return
    throw new FarfieldError(
      `${more} more entities don't fit: ${count} of the capacity of ${rows - 1} are in use. Pass a larger capacity to createWorld.`,
    )
  }

  /** Also makes the columns, so that a full arena is met before anything is spawned. */
  planOf(row: CompiledRow): Plan {
    const known = this.plans.get(row)
    if (known) return known
    const own = row.bound.map(({ component }) => component)
    const components = new Set([Spawned, ...PLACEMENT, ...(row.parent ? [Parent, LocalTransform] : []), ...own])
    for (const component of components) columnsOf(this.world, component)
    const plan: Plan = {
      row,
      id: intern(this.world, row.actor.id),
      stamps: row.bound.map((bound) => this.stampOf(bound)),
      parts: [...components, (entity) => this.write(entity, plan)],
    }
    this.plans.set(row, plan)
    return plan
  }

  /** Returns the entity even if a listener throws, which `finish` then does. */
  add(plan: Plan, batch: Batch): number {
    this.batch = batch
    this.last = 0
    try {
      return spawn(this.world, ...plan.parts)
    } catch (error) {
      this.failure ??= { error }
      return this.last
    }
  }

  /** Fills in references, once all that they may name exist. */
  link(rows: Rows, { handles }: Batch): void {
    if (!handles) return
    for (const [id, row] of rows) {
      const entity = entityOf(this.world, handles.get(id) ?? 0)
      if (entity !== 0) this.linkOne(entity, row, handles)
    }
  }

  linkOne(entity: number, row: CompiledRow, handles: ReadonlyMap<string, Handle>): void {
    for (const { component, links } of row.bound) {
      for (const { field, target } of links)
        columnsOfField(this.world, component, field)[0][entity] = handles.get(target) ?? 0
    }
  }

  finish(): void {
    const { failure } = this
    this.failure = undefined
    if (failure) throw failure.error
  }

  private stampOf(bound: Bound): Stamp {
    const known = this.stamps.get(bound)
    if (known) return known
    const { world } = this
    const { component, values, draws } = bound
    const stamp = {
      columns: [...values.keys()].flatMap((name) => columnsOfField(world, component, name)),
      values: [...values.values()].flatMap((encoded) => encoded.map((value) => stored(world, value))),
      draws: draws.map((draw) => ({ draw, columns: columnsOfField(world, component, draw.field) })),
    }
    this.stamps.set(bound, stamp)
    return stamp
  }

  private write(entity: number, { row, id, stamps }: Plan): void {
    const { world, spawned, batch } = this
    if (!batch) return
    const handle = handleOf(world, entity)
    const isOwner = !batch.isFromLayout && !row.parent
    if (isOwner) {
      batch.owner = handle
      batch.seed ??= seedOf(this.seed, handle)
    }
    const seed = isOwner ? (batch.seed ?? 0) : seedOf(batch.seed ?? row.group, row.actor.id)
    this.last = entity
    batch.handles?.set(row.actor.id, handle)
    spawned.source[entity] = batch.source
    spawned.isFromLayout[entity] = Number(batch.isFromLayout)
    spawned.id[entity] = id
    spawned.owner[entity] = batch.owner
    spawned.seed[entity] = seed
    spawned.edition[entity] = row.edition
    if (row.parent) this.placeChild(entity, row, batch.handles?.get(row.parent.actor.id) ?? 0)
    else this.poses.write(entity, isOwner ? batch.origin : moved(row.pose, batch.origin))
    for (let i = 0; i < stamps.length; i++) {
      const { columns, values } = stamps[i]
      for (let j = 0; j < columns.length; j++) columns[j][entity] = values[j]
    }
    if (row.hasDraws) this.draw(entity, stamps, new Draws(seed, placeOf(row, batch)))
  }

  private placeChild(entity: number, { local }: CompiledRow, parent: Handle): void {
    columnsOf(this.world, Parent).entity[entity] = parent
    this.locals.write(entity, local)
    const above = entityOf(this.world, parent)
    const frame = above === 0 ? undefined : this.poses.read(above)
    // A leaf unfolds without its `Scale` if play took that from it.
    if (frame && !has(this.world, above, Scale)) frame.scale = 1
    this.poses.write(entity, frame ? within(frame, local) : local)
  }

  private draw(entity: number, stamps: readonly Stamp[], draws: Draws): void {
    for (const stamp of stamps) {
      for (const { draw, columns } of stamp.draws) {
        const encoded = draws.of(draw)
        for (let i = 0; i < columns.length; i++) columns[i][entity] = stored(this.world, encoded[i])
      }
    }
  }
}
