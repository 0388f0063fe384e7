// Hears of every change that is made through bitecs, including those that its observers don't report.
import * as bitecs from './bitecs'

export interface Watcher {
  /** Whether the last thing heard of an entity was `onAdd`. */
  has(entity: number): boolean
  onAdd(entity: number): void
  onRemove(entity: number): void
}

export interface WorldWatcher extends Watcher {
  /** Called before bitecs first takes something for a component. It may throw. */
  onRegister(term: object): void
  /** An entity's components may have changed. Only a world that has had a prefab tells of this. */
  onTouch(entity: number): void
}

const NOTHING = { has: () => false, add() {}, remove() {}, reset() {}, dense: [] }

/**
 * `observe` would keep a list of the entities, which costs several times what adding a component does. So this stands in
 * for such a query, and `has` stands for the list.
 */
function standIn({ has, onAdd, onRemove }: Watcher, generations: number[], masks: number[]): never {
  return {
    ...NOTHING,
    generations,
    masks,
    notMasks: [],
    orMasks: [],
    toRemove: NOTHING,
    has,
    addObservable: { notify: onAdd },
    removeObservable: { notify: onRemove },
  } as never
}

/** Watches one component come and go, apart from with its whole entity, or to a prefab. It lasts until a reset. */
export function watchComponent(world: object, term: object, watcher: Watcher): () => void {
  const { generationId, bitflag, queries } =
    bitecs.contextOf(world).componentMap.get(term) ?? bitecs.registerComponent(world, term)
  const query = standIn(watcher, [generationId], Object.assign([], { [generationId]: bitflag }))
  queries.add(query)
  return () => void queries.delete(query)
}

/** Watches entities come and go, prefabs included. It lasts until a reset. */
export function watchEntities(world: object, watcher: WorldWatcher): () => void {
  const { queries, notQueries, componentMap, entityComponents } = bitecs.contextOf(world)
  const everyone = standIn(watcher, [], [])
  queries.add(everyone)
  notQueries.add(everyone)

  // No query hears what a prefab gains, or that it has become one. But bitecs looks up its set after each change.
  function watchPrefabs(): void {
    entityComponents.get = (entity) => {
      watcher.onTouch(entity)
      return Map.prototype.get.call(entityComponents, entity)
    }
  }
  if (componentMap.has(bitecs.Prefab)) watchPrefabs()
  componentMap.set = (term, data) => {
    watcher.onRegister(term)
    if (term === bitecs.Prefab) watchPrefabs()
    return Map.prototype.set.call(componentMap, term, data)
  }
  return () => {
    queries.delete(everyone)
    notQueries.delete(everyone)
    Reflect.deleteProperty(componentMap, 'set')
    Reflect.deleteProperty(entityComponents, 'get')
  }
}

interface ResetWatcher {
  /** The world is still whole. */
  before(): void
  after(): void
}

/** `resetWorld` assigns these two fields first and last. Accessors on the context itself would slow every use of it. */
class WatchedContext {
  watcher: ResetWatcher | undefined
  /** `replaceEntities` swaps this, which is no reset. */
  index: unknown
  private cache: unknown

  get entityIndex(): unknown {
    return this.index
  }

  set entityIndex(index: unknown) {
    this.watcher?.before()
    this.index = index
  }

  get hierarchyQueryCache(): unknown {
    return this.cache
  }

  set hierarchyQueryCache(cache: unknown) {
    this.cache = cache
    this.watcher?.after()
  }
}

export function watchResets(world: object, watcher: ResetWatcher): () => void {
  const context = Object.assign(new WatchedContext(), bitecs.contextOf(world), { watcher })
  Object.assign(world, { [bitecs.$internal]: context })
  return () => void Object.assign(context, { watcher: undefined })
}
