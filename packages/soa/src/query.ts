import { FarfieldError } from '@farfield/base'
import { hasBit, listBits, setBit, wordsFor } from './bits'
import type { ColumnsOf, Component } from './component'
import { ALIVE, type Membership, type World, type WorldState, worldStateOf } from './world'

/** A component, or a bitecs component of your own. */
export type Term = Component | object

/** Narrows a query beyond the components that its entities must all have. */
export interface QueryFilter {
  /** An entity must have none of these. */
  none?: readonly Term[]
  /** An entity must have at least one of these. */
  any?: readonly Term[]
}

/** The entities that have some components. It keeps itself up to date. */
export interface Query<Terms extends readonly Term[] = readonly Term[]> {
  /** The columns of each term, in order. */
  readonly columns: { readonly [I in keyof Terms]: Terms[I] extends Component ? ColumnsOf<Terms[I]> : Terms[I] }
  /** How many entities match. */
  readonly count: number
  /** The entities in rising order. It is a snapshot, which stays as it is until the next `applyCommands`. */
  ids(): Int32Array
  /** Whether an entity matches. */
  has(entity: number): boolean
  /** Calls `listener` when an entity comes to match, once its values are set. Returns a function that stops it. */
  onEnter(listener: (entity: number) => void): () => void
  /** Calls `listener` when an entity stops matching, while its values can still be read. */
  onExit(listener: (entity: number) => void): () => void
}

type Listener = (entity: number) => void

const sameSet = (a: readonly Membership[], b: readonly Membership[]): boolean =>
  a.every((one) => b.includes(one)) && b.every((one) => a.includes(one))

/**
 * bitecs keeps a query's entities in the order that removals left them. Keeping bits of our own gives rising ids,
 * which read columns in order, and gives kernels a mask.
 */
export class QueryState implements Query {
  readonly columns: readonly object[]
  readonly bits: Uint32Array
  count = 0
  /** Signed, because V8 indexes by signed ids about a sixth faster. */
  private list = new Int32Array(0)
  private snapshot: Int32Array | undefined
  private listedInEpoch = -1
  private readonly listeners: Record<'enter' | 'exit', readonly Listener[]> = { enter: [], exit: [] }

  constructor(
    private readonly state: WorldState,
    readonly all: readonly Membership[],
    readonly none: readonly Membership[],
    readonly any: readonly Membership[],
  ) {
    this.columns = all.map(({ key }) => key)
    this.bits = state.lease.allocate(Uint32Array, wordsFor(state.rows))
    for (let entity = 1; entity < state.usedRows; entity++) this.update(entity)
    for (const membership of new Set([...all, ...none, ...any])) membership.queries.push(this)
    state.queries.push(this)
  }

  ids(): Int32Array {
    const { state, count } = this
    if (!this.snapshot) {
      state.lease.checkOpen()
      // A loop may still be reading the last list, unless commands were applied since it was handed out.
      const isFree = this.listedInEpoch !== state.epoch
      if (!isFree || this.list.length < count) this.list = new Int32Array(count + (count >> 2))
      listBits(this.bits, state.usedRows, this.list)
      this.snapshot = this.list.subarray(0, count)
    }
    this.listedInEpoch = state.epoch
    return this.snapshot
  }

  has(entity: number): boolean {
    return hasBit(this.bits, entity)
  }

  onEnter(listener: Listener): () => void {
    return this.listen('enter', listener)
  }

  onExit(listener: Listener): () => void {
    return this.listen('exit', listener)
  }

  update(entity: number): void {
    const matches = this.matches(entity)
    if (matches === hasBit(this.bits, entity) || (matches && this.state.isQuiet)) return
    setBit(this.bits, entity, matches)
    this.count += matches ? 1 : -1
    this.snapshot = undefined
    for (const listener of matches ? this.listeners.enter : this.listeners.exit) {
      this.state.callbacks++
      try {
        listener(entity)
      } catch (error) {
        this.state.failure ??= { error }
      }
      this.state.callbacks--
    }
  }

  private matches(entity: number): boolean {
    const { all, none, any } = this
    if (this.state.status[entity] !== ALIVE) return false
    for (let i = 0; i < all.length; i++) if (!hasBit(all[i].bits, entity)) return false
    for (let i = 0; i < none.length; i++) if (hasBit(none[i].bits, entity)) return false
    for (let i = 0; i < any.length; i++) if (hasBit(any[i].bits, entity)) return true
    return any.length === 0
  }

  private listen(event: 'enter' | 'exit', listener: Listener): () => void {
    this.listeners[event] = [...this.listeners[event], listener]
    return () => {
      this.listeners[event] = this.listeners[event].filter((other) => other !== listener)
    }
  }
}

/** Returns the query for the entities that have all of `terms`. The same terms and filter give the same query. */
export function queryOf<const Terms extends readonly Term[]>(
  world: World,
  terms: Terms,
  filter: QueryFilter = {},
): Query<Terms> {
  const state = worldStateOf(world)
  const [all, none, any] = [terms, filter.none ?? [], filter.any ?? []].map((list) =>
    list.map((term) => state.membershipOf(term)),
  )
  if (all.length + any.length === 0)
    throw new FarfieldError('A query needs at least one component that its entities have.')
  const cached = (state.queries as QueryState[]).find(
    (query) =>
      query.all.length === all.length &&
      query.all.every((membership, i) => membership === all[i]) &&
      sameSet(query.none, none) &&
      sameSet(query.any, any),
  )
  return (cached ?? new QueryState(state, all, none, any)) as Query as Query<Terms>
}
