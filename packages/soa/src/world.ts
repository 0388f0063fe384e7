import { type Arena, buildOnLease, checkInteger, FarfieldError, type Lease } from '@farfield/base'
import * as bitecs from './bitecs'
import { hasBit, setBit, wordsFor } from './bits'
import type { CommandQueue } from './commands'
import { type Component, isComponent } from './component'
import { IDS_PER_GENERATION } from './field'
import type { QueryState } from './query'
import { type Owner, STORAGE, StorageState, Store, stateOf } from './storage'

/** A bitecs world with typed columns. Every bitecs function takes it. */
export interface World extends Owner {
  readonly [STORAGE]: Owner[typeof STORAGE] & { readonly capacity: number }
}

export interface WorldOptions {
  /** The most entities at once. Default 65,535. */
  capacity?: number
  /** Default: a private arena with 1 KiB per entity, and at least 16 MiB. */
  arena?: Arena
}

/** Who has one component, mirrored from bitecs. */
export interface Membership {
  readonly bits: Uint32Array
  readonly queries: QueryState[]
  /** The bitecs component: our columns, or an object of the user's. */
  readonly key: object
}

export const DEAD = 0
export const ALIVE = 1
/** Its exit listeners are running. */
const LEAVING = 2

const MIB = 1024 * 1024
const LAST_GENERATION = 0x1fffffff

export class WorldState extends StorageState {
  count = 0
  readonly status: Uint8Array
  readonly generations: Uint32Array
  readonly memberships = new Map<object, Membership>()
  readonly queries: QueryState[] = []
  commands: CommandQueue | undefined
  /** Counts calls to `applyCommands`, after each of which a query may reuse its list. */
  epoch = 0
  /** An entity that is being given components and values. Queries hear of it once it has them all. */
  building = 0
  /** While a load rebuilds entities, queries hear of nothing. */
  isQuiet = false
  /** What a listener threw. It waits until the change is complete. */
  failure: { error: unknown } | undefined
  /** How many listeners and initializers are running, and the removals that they asked for. */
  callbacks = 0
  private readonly postponed: (() => void)[] = []
  /** The bits of each membership. */
  private readonly masks: Uint32Array[] = []
  private readonly stops: (() => void)[] = []

  constructor(
    readonly world: object,
    readonly capacity: number,
    lease: Lease,
  ) {
    super(lease, capacity + 1)
    this.status = this.lease.allocate(Uint8Array, this.rows)
    this.generations = this.lease.allocate(Uint32Array, this.rows)
    for (const entity of bitecs.getAllEntities(world)) this.onBirth(entity)
    this.stops.push(
      bitecs.watchEntities(world, {
        onAdd: (entity) => this.onBirth(entity),
        onRemove: (entity) => this.onDeath(entity),
      }),
    )
  }

  storeOf(component: Component): Store {
    let store = this.stores.get(component)
    if (!store) {
      store = new Store(this, component)
      this.memberships.set(component, this.mirror(store.columns, store))
      this.memberships.set(store.columns, this.membershipOf(component))
      this.stores.set(component, store)
    }
    return store
  }

  membershipOf(term: object): Membership {
    if (!this.memberships.has(term)) {
      if (isComponent(term)) this.storeOf(term)
      else this.memberships.set(term, this.mirror(term))
    }
    return this.memberships.get(term) as Membership
  }

  capacityError(): FarfieldError {
    this.lease.checkOpen()
    return new FarfieldError(
      `Capacity of ${this.capacity} entities reached. Pass a larger capacity to createWorld or adoptWorld.`,
    )
  }

  /** Inside a callback, a removal waits. Otherwise listeners would hear of it before the event that caused it. */
  remove(entity: number, removal: () => void): void {
    const generation = this.generations[entity]
    if (this.callbacks === 0) removal()
    else
      this.postponed.push(() => this.status[entity] === ALIVE && this.generations[entity] === generation && removal())
    this.finish()
  }

  /** Ends a change: makes the removals that listeners asked for, then throws what one of them threw. */
  finish(): void {
    if (this.callbacks > 0) return
    for (let remove = this.postponed.shift(); remove; remove = this.postponed.shift()) remove()
    const { failure } = this
    this.failure = undefined
    if (failure) throw failure.error
  }

  private onBirth(entity: number): void {
    if (entity > this.capacity) return
    this.status[entity] = ALIVE
    this.count++
    this.generations[entity] = (this.generations[entity] % LAST_GENERATION) + 1
    this.usedRows = Math.max(this.usedRows, entity + 1)
  }

  private onDeath(entity: number): void {
    if (entity > this.capacity) return
    this.status[entity] = LEAVING
    for (let i = 0; i < this.queries.length; i++) this.queries[i].update(entity)
    this.status[entity] = DEAD
    for (let i = 0; i < this.masks.length; i++) setBit(this.masks[i], entity, false)
    this.count--
  }

  private mirror(key: object, store?: Store): Membership {
    const bits = this.lease.allocate(Uint32Array, wordsFor(this.rows))
    const queries: QueryState[] = []
    const change = (entity: number, isMember: boolean): void => {
      if (entity > this.capacity || hasBit(bits, entity) === isMember) return
      setBit(bits, entity, isMember)
      if (entity !== this.building) for (let i = 0; i < queries.length; i++) queries[i].update(entity)
    }
    const onAdd = (entity: number): void => {
      if (store && entity > this.capacity) {
        // Writes past a typed array's end vanish, so this must not pass quietly.
        bitecs.removeComponent(this.world, entity, key)
        throw this.capacityError()
      }
      store?.reset(entity)
      change(entity, true)
    }
    const onRemove = (entity: number): void => change(entity, false)
    for (let entity = 1; entity < this.usedRows && !store; entity++) {
      if (this.status[entity] === ALIVE) setBit(bits, entity, bitecs.hasComponent(this.world, entity, key))
    }
    this.stops.push(bitecs.watchComponent(this.world, key, { has: (entity) => hasBit(bits, entity), onAdd, onRemove }))
    this.masks.push(bits)
    return { bits, queries, key }
  }

  override dispose(): void {
    for (const stop of this.stops.splice(0)) stop()
    this.memberships.clear()
    this.queries.length = 0
    this.commands = undefined
    this.usedRows = 0
    super.dispose()
  }
}

export function worldStateOf(world: World): WorldState {
  const state = stateOf(world) as WorldState
  state.lease.checkOpen()
  return state
}

/** Gives typed columns to a bitecs world that you already have. Its entities, components and queries go on working. */
export function adoptWorld<T extends object>(world: T, { capacity = 65535, arena }: WorldOptions = {}): T & World {
  checkInteger("A world's capacity", capacity, 1, IDS_PER_GENERATION - 1)
  if (!bitecs.isWorld(world)) throw new FarfieldError("adoptWorld takes a world from bitecs's createWorld.")
  if (STORAGE in world) throw new FarfieldError('This world was already adopted.')
  if (bitecs.isVersioned(world)) {
    throw new FarfieldError(
      'This bitecs world uses withVersioning, whose ids are too large to index columns. Make it without, and use handleOf.',
    )
  }
  const largest = bitecs.getAllEntities(world).reduce((most, entity) => Math.max(most, entity), 0)
  if (largest > capacity) {
    throw new FarfieldError(
      `This world has entity ${largest}, past the capacity of ${capacity}. Pass a larger capacity.`,
    )
  }
  const bytes = Math.min(Math.max(capacity * 1024, 16 * MIB), 2047 * MIB)
  const state = buildOnLease('world', arena, bytes, (lease) => new WorldState(world, capacity, lease))
  return Object.defineProperty(world, STORAGE, { value: state }) as T & World
}

export const createWorld = (options?: WorldOptions): World => adoptWorld(bitecs.createWorld(), options)
