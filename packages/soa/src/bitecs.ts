// Everything that we ask of bitecs: ids and membership. test/bitecs.test.js pins each fact that this relies on.
import * as bitecs from 'bitecs'

export {
  $internal,
  addComponent,
  createWorld,
  getAllEntities,
  hasComponent,
  IsA,
  Prefab,
  registerComponent,
  removeComponent,
  removeEntity,
} from 'bitecs'

export const contextOf = (world: object) => (world as bitecs.InternalWorld)[bitecs.$internal]

type EntityIndex = bitecs.WorldContext['entityIndex']

const indexOf = (world: object) => contextOf(world)?.entityIndex

/** Everything that an entity has, as bitecs keys it. It is bitecs's own set, so it changes with the entity. */
export const keysOn = (world: object, entity: number): ReadonlySet<object> =>
  contextOf(world).entityComponents.get(entity) as Set<object>

export type Relation = (target: number) => object

export const isRelation = (term: object): term is Relation => bitecs.isRelation(term)

const RELATION = Symbol.for('bitecs-relation')
const TARGET = Symbol.for('bitecs-pairTarget')
const SETTINGS = Symbol.for('bitecs-relationData')

export const settingsOf = (relation: object) =>
  (relation as { [SETTINGS]: { autoRemoveSubject: boolean; exclusiveRelation: boolean } })[SETTINGS]

/** Undefined unless `key` is a pair. Null for the pairs that bitecs adds to answer wildcard queries. */
export function relationOf(key: object): Relation | null | undefined {
  const { [RELATION]: relation, [TARGET]: target } = key as Record<symbol, Relation>
  return relation && (typeof target === 'number' && !bitecs.isWildcard(relation) ? relation : null)
}

export const targetsOf = (world: object, entity: number, relation: Relation): number[] =>
  bitecs.getRelationTargets(world, entity, relation as never)

/** Adds one key and no other. bitecs would follow an `IsA` with all that its targets have and the entity lacks. */
export function addAlone(world: object, entity: number, key: object): void {
  const { [RELATION]: relation, [TARGET]: parent } = key as { [RELATION]?: Relation; [TARGET]: number }
  if (relation !== bitecs.IsA) return void bitecs.addComponent(world, entity, key)
  const sets = contextOf(world).entityComponents
  const targets = [...new Set([parent, ...targetsOf(world, entity, bitecs.IsA)])].filter((target) => sets.has(target))
  const hidden = targets.map((target) => [target, keysOn(world, target) as Set<object>] as const)
  for (const target of targets) sets.set(target, new Set())
  try {
    bitecs.addComponent(world, entity, key)
  } finally {
    for (const [target, keys] of hidden) {
      for (const gained of keysOn(world, target)) keys.add(gained)
      sets.set(target, keys)
    }
  }
}

const NONE: readonly never[] = []

/** By a world's map of components, which only grows: its pairs by target, as far as it has been read. */
const pairIndexes = new WeakMap<object, { unread: Iterator<object>; read: number; pairs: Map<number, object[]> }>()

function pairsTo(world: object, target: number): readonly object[] {
  const { componentMap } = contextOf(world)
  const index = pairIndexes.get(componentMap) ?? { unread: componentMap.keys(), read: 0, pairs: new Map() }
  pairIndexes.set(componentMap, index)
  for (; index.read < componentMap.size; index.read++) {
    const key = index.unread.next().value
    if (relationOf(key)) index.pairs.set(key[TARGET], [...(index.pairs.get(key[TARGET]) ?? []), key])
  }
  return index.pairs.get(target) ?? NONE
}

/**
 * The entities that have a relation to `target`, rising. `Wildcard(target)` would miss some, since bitecs takes that from
 * both ends when any one relation between them goes. It forgets that a target is one as it starts to remove it, so say if so.
 */
export function subjectsOf(world: object, target: number, isRemoved: boolean): readonly number[] {
  const { entitiesWithRelations, componentMap, entityMasks } = contextOf(world)
  const mayBeTarget = isRemoved ? entitiesWithRelations.size > 0 : entitiesWithRelations.has(target)
  const pairs = mayBeTarget ? pairsTo(world, target) : NONE
  if (pairs.length === 0) return NONE
  const subjects = new Set<number>()
  for (const pair of pairs) {
    const { generationId, bitflag } = componentMap.get(pair) as bitecs.ComponentData
    const masks = entityMasks[generationId]
    for (const entity of entitiesWithRelations) if (masks[entity] & bitflag) subjects.add(entity)
  }
  return [...subjects].sort((a, b) => a - b)
}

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

/** The ids that other worlds are using, if any share this one's entity index. */
export function foreignIdsOf(world: object): number[] {
  const { entityIndex, entityComponents } = contextOf(world)
  return entityIndex.dense.slice(0, entityIndex.aliveCount).filter((id) => !entityComponents.has(id))
}

/** Makes `taken` the ids in use. Of the rest, those in `next` are handed out first, and then the others in rising order. */
function arrangeIds(index: EntityIndex, taken: readonly number[], next: readonly number[]): void {
  const most = [...taken, ...next].reduce((a, b) => Math.max(a, b), index.maxId)
  const dense: number[] = []
  const sparse: number[] = Array.from({ length: most + 1 }, () => most)
  function place(id: number): void {
    if (sparse[id] === most) sparse[id] = dense.push(id) - 1
  }
  taken.forEach(place)
  const aliveCount = dense.length
  next.forEach(place)
  for (let id = 1; id <= most; id++) place(id)
  Object.assign(index, { dense, sparse, aliveCount, maxId: most })
}

/** Calls `empty`, and then adds the entities `alive`, none of which may be foreign. `free` are the next to be recycled. */
export function replaceEntities(world: object, alive: number[], free: number[], empty: () => void): void {
  const context = contextOf(world) as unknown as { index: EntityIndex }
  const { index } = context
  const foreign = new Set(foreignIdsOf(world))
  // A listener may add to another world, which must not get an id that is needed here. So this one empties a copy.
  context.index = { ...index, dense: [...index.dense], sparse: [...index.sparse] }
  arrangeIds(index, [...index.dense, ...alive, ...free], [])
  const held = index.maxId
  try {
    empty()
  } finally {
    context.index = index
    const others = index.dense.slice(0, index.aliveCount).filter((id) => id > held || foreign.has(id))
    arrangeIds(index, [...others, ...bitecs.getAllEntities(world)], [...alive, ...free])
  }
  // bitecs keeps the depth of a removed entity, and would give it to the next one with that id.
  const { hierarchyData, hierarchyActiveRelations, hierarchyQueryCache } = contextOf(world)
  for (const kept of [hierarchyData, hierarchyActiveRelations, hierarchyQueryCache]) kept.clear()
  for (const _ of alive) bitecs.addEntity(world)
}
