import { type Arena, buildOnLease, checkInteger, FarfieldError, type Lease } from '@farfield/base'
import * as bitecs from './bitecs'
import { type Watcher, watchComponent, watchEntities, watchResets } from './bitecs-events'
import { hasBit, setBit, wordsFor } from './bits'
import { type Component, isComponent, watchDefinitions } from './component'
import { IDS_PER_GENERATION } from './field'
import { STORAGE, StorageState, Store, stateOf, type WorldOrTable } from './storage'
import { isTwinOf } from './twins'

/** A bitecs world with typed columns. Every bitecs function takes it. */
export interface World extends WorldOrTable {
  readonly [STORAGE]: WorldOrTable[typeof STORAGE] & { readonly capacity: number }
}

/** The options of `createWorld` and `adoptWorld`. */
export interface WorldOptions {
  /** The most entities at once, up to 16,777,215. A world never grows. Default 65,535. */
  capacity?: number
  /** The arena that holds the columns. Default: a private one with 1 KiB for each entity, and at least 16 MiB. */
  arena?: Arena
}

/** What a world needs of a query. */
interface Matcher {
  update(entity: number): void
}

/** What a world needs of its commands. */
interface Queue {
  apply(): { error: unknown } | undefined
  clear(): void
}

/** Who has one component, mirrored from bitecs. */
export interface Membership {
  readonly bits: Uint32Array
  readonly queries: Matcher[]
  /** The bitecs component: our columns, or an object of the user's. */
  readonly key: object
}

export const DEAD = 0
/** Its exit listeners are running. */
const LEAVING = 1
export const ALIVE = 2
/** It has components like any other entity, but is in no query. */
export const PREFAB = 3

const MIB = 1024 * 1024
const LAST_GENERATION = 0x1fffffff

/** bitecs would take it for a component of its own, which no query here names and which has no columns. */
function refuseDefinition(term: object): void {
  if (!isComponent(term)) return
  throw new FarfieldError(
    `bitecs was given the definition ${term.name}. Give it columnsOf(world, ${term.name}), or use attach and queryOf.`,
  )
}

export class WorldState extends StorageState {
  count = 0
  readonly status: Uint8Array
  readonly generations: Uint32Array
  readonly memberships = new Map<object, Membership>()
  readonly queries: Matcher[] = []
  commands: Queue | undefined
  /** Counts calls to `applyCommands`, after each of which a query may reuse its list. */
  epoch = 0
  /** An entity that is being given components and values. Queries hear of it once it has them all. */
  building = 0
  /** While a load or a reset replaces the entities, none enters a query. */
  isQuiet = false
  /** What a listener threw. It waits until the change is complete. */
  failure: { error: unknown } | undefined
  /** How many listeners and initializers are running, and the removals that they asked for. */
  callbacks = 0
  /** The first component of each name to get columns. */
  private readonly firsts = new Map<string, { component: Component; isLater(other: Component): boolean }>()
  private readonly postponed: (() => void)[] = []
  /** What keeps each membership's bits. */
  private readonly mirrors: (Watcher & Membership)[] = []
  private readonly stops: (() => void)[] = []
  private readonly stopResets: () => void

  constructor(
    readonly world: object,
    readonly capacity: number,
    lease: Lease,
  ) {
    super(lease, capacity + 1)
    this.status = this.lease.allocate(Uint8Array, this.rows)
    this.generations = this.lease.allocate(Uint32Array, this.rows)
    for (const entity of bitecs.getAllEntities(world)) {
      this.onBirth(entity)
      this.onTouch(entity)
    }
    this.watch()
    this.stopResets = watchResets(world, {
      before: () => {
        if (this.callbacks > 0) throw new FarfieldError("A world can't be reset from inside one of its listeners.")
        this.empty((entity) => this.onDeath(entity))
        this.commands?.clear()
      },
      after: () => {
        for (const { bits } of this.mirrors) bits.fill(0)
        this.watch()
        this.finish()
      },
    })
  }

  /** Whether it exists, and isn't on its way out. */
  isPresent(entity: number): boolean {
    return this.status[entity] >= ALIVE
  }

  /** Removes every entity. What an exit listener spawns meanwhile enters no query, so it sets off no more. */
  empty(remove: (entity: number) => void, afterEachRound?: () => void): void {
    this.isQuiet = true
    try {
      for (let round = 0; this.count > 0; round++) {
        if (round === 100)
          throw new FarfieldError("The world can't be emptied, since a bitecs observer keeps adding to it.")
        for (let entity = 1; entity < this.usedRows; entity++) if (this.isPresent(entity)) remove(entity)
        afterEachRound?.()
      }
    } finally {
      this.isQuiet = false
    }
  }

  storeOf(component: Component): Store {
    let store = this.stores.get(component) ?? this.storeOfTwin(component)
    if (!store) {
      store = new Store(this, component)
      if (!this.firsts.has(component.name)) this.firsts.set(component.name, { component, isLater: watchDefinitions() })
      this.memberships.set(component, this.mirror(store.columns, store))
      this.memberships.set(store.columns, this.membershipOf(component))
      this.stores.set(component, store)
    }
    return store
  }

  /** Two that were both defined before either had columns here are two components, whatever their names. */
  storeOfTwin(component: Component): Store | undefined {
    const first = this.firsts.get(component.name)
    if (!first?.isLater(component)) return undefined
    if (!this.memberships.has(component) && isTwinOf(component, first.component, 'This world'))
      this.memberships.set(component, this.membershipOf(first.component))
    return this.stores.get(first.component)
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
    else this.postponed.push(() => this.isPresent(entity) && this.generations[entity] === generation && removal())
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

  private watch(): void {
    const { world } = this
    this.stops.length = 0
    this.stops.push(
      watchEntities(world, {
        has: (entity) => this.isPresent(entity),
        onAdd: (entity) => this.onBirth(entity),
        onRemove: (entity) => this.onDeath(entity),
        onTouch: (entity) => this.onTouch(entity),
        onRegister: refuseDefinition,
      }),
    )
    for (const mirror of this.mirrors) this.stops.push(watchComponent(world, mirror.key, mirror))
  }

  /** Catches up with an entity that is or was a prefab. */
  private onTouch(entity: number): void {
    const { world, status } = this
    const isPrefab = bitecs.hasComponent(world, entity, bitecs.Prefab)
    if (!this.isPresent(entity) || !(isPrefab || status[entity] === PREFAB)) return
    status[entity] = isPrefab ? PREFAB : ALIVE
    for (const { key, has, onAdd } of this.mirrors)
      if (!has(entity) && bitecs.hasComponent(world, entity, key)) onAdd(entity)
    if (entity !== this.building) for (const query of this.queries) query.update(entity)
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
    for (let i = 0; i < this.mirrors.length; i++) setBit(this.mirrors[i].bits, entity, false)
    this.count--
  }

  private mirror(key: object, store?: Store): Membership {
    const bits = this.lease.allocate(Uint32Array, wordsFor(this.rows))
    const queries: Matcher[] = []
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
      if (this.isPresent(entity)) setBit(bits, entity, bitecs.hasComponent(this.world, entity, key))
    }
    const mirror = { bits, queries, key, has: (entity: number) => hasBit(bits, entity), onAdd, onRemove }
    this.stops.push(watchComponent(this.world, key, mirror))
    this.mirrors.push(mirror)
    return mirror
  }

  override dispose(): void {
    for (const stop of this.stops.splice(0)) stop()
    this.stopResets()
    this.memberships.clear()
    this.firsts.clear()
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

/** Creates an empty world. It is a bitecs world too. */
export const createWorld = (options?: WorldOptions): World => adoptWorld(bitecs.createWorld(), options)
