// Everything that we ask of bitecs: ids and membership. test/bitecs.test.js pins each fact that this relies on.
import * as bitecs from 'bitecs'

export { addComponent, createWorld, getAllEntities, hasComponent, removeComponent, removeEntity } from 'bitecs'

const contextOf = (world: object) => (world as bitecs.InternalWorld)[bitecs.$internal]

const indexOf = (world: object) => contextOf(world)?.entityIndex

/** Everything that an entity has, as bitecs keys it. It is bitecs's own set, so it changes with the entity. */
export const keysOn = (world: object, entity: number): ReadonlySet<object> =>
  contextOf(world).entityComponents.get(entity) as Set<object>

export type Relation = (target: number) => object

export const isRelation = (term: object): term is Relation => bitecs.isRelation(term)

const RELATION = Symbol.for('bitecs-relation')
const TARGET = Symbol.for('bitecs-pairTarget')

/** Undefined unless `key` is a pair. Null for the pairs that bitecs adds to answer wildcard queries. */
export function relationOf(key: object): Relation | null | undefined {
  const { [RELATION]: relation, [TARGET]: target } = key as Record<symbol, Relation>
  return relation && (typeof target === 'number' && !bitecs.isWildcard(relation) ? relation : null)
}

export const targetsOf = (world: object, entity: number, relation: Relation): number[] =>
  bitecs.getRelationTargets(world, entity, relation as never)

/** The entities that may have a relation to `target`. It asks what `removeEntity` is about to. */
export const subjectsOf = (world: object, target: number): number[] =>
  contextOf(world).entitiesWithRelations.has(target)
    ? [...bitecs.query(world, [bitecs.Wildcard(target)], bitecs.noCommit)]
    : []

export const isWorld = (world: object): boolean => indexOf(world) !== undefined

export const isVersioned = (world: object): boolean => indexOf(world).versioning

/** A new entity whose id is at most `capacity`, or 0 if there can be none. */
export function addEntityWithin(world: object, capacity: number): number {
  const { dense, aliveCount, maxId } = indexOf(world)
  if (maxId < capacity || dense[aliveCount] <= capacity) return bitecs.addEntity(world)
  // Only an outside addEntity leaves ids past the capacity waiting to be recycled. Step over them.
  const fitting = dense.findIndex((id, place) => place >= aliveCount && id <= capacity)
  if (fitting < 0) return 0
  const skipped = Array.from({ length: fitting - aliveCount }, () => bitecs.addEntity(world))
  const entity = bitecs.addEntity(world)
  for (const id of skipped) bitecs.removeEntity(world, id)
  return entity
}

/** The ids that wait to be recycled, in the order that `addEntity` will hand them out. */
export function freeIdsOf(world: object): number[] {
  const { dense, aliveCount } = indexOf(world)
  return dense.slice(aliveCount)
}

export interface Watcher {
  onAdd(entity: number): void
  onRemove(entity: number): void
}

const NOTHING = { has: () => false, add() {}, remove() {}, reset() {}, dense: [] }

/**
 * Watches one component come and go, apart from with its whole entity. `observe` would keep a list of the entities, which
 * costs several times what adding the component does. So this stands in for such a query, and `has` stands for the list.
 */
export function watchComponent(
  world: object,
  term: object,
  { has, onAdd, onRemove }: Watcher & { has(entity: number): boolean },
): () => void {
  const { generationId, bitflag, queries } =
    contextOf(world).componentMap.get(term) ?? bitecs.registerComponent(world, term)
  const query = {
    ...NOTHING,
    generations: [generationId],
    masks: Object.assign([], { [generationId]: bitflag }),
    notMasks: [],
    orMasks: [],
    toRemove: NOTHING,
    has,
    addObservable: { notify: onAdd },
    removeObservable: { notify: onRemove },
  } as never
  queries.add(query)
  return () => void queries.delete(query)
}

/** Every entity lacks a component that nobody else has seen, so its negation sees them all come and go. */
export function watchEntities(world: object, { onAdd, onRemove }: Watcher): () => void {
  const everyone = bitecs.Not({})
  const stops = [
    bitecs.observe(world, bitecs.onAdd(everyone), onAdd),
    bitecs.observe(world, bitecs.onRemove(everyone), onRemove),
  ]
  return () => {
    for (const stop of stops) stop()
  }
}
