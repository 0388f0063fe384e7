// bitecs's own `Prefab` and `IsA`, which a save knows without being told. docs/formats.md gives the layout.
import type { SavedData, SavedValue } from '@farfield/base'
import * as bitecs from './bitecs'
import { PREFAB, type WorldState } from './world'

export function savePrefabs(
  state: WorldState,
  alive: readonly number[],
  omits?: (entity: number, term: object) => boolean,
): Record<string, SavedData> {
  const { world, status } = state
  const prefabs = Uint32Array.from(alive.filter((entity) => status[entity] === PREFAB))
  const heirs = alive.filter((entity) => bitecs.hasComponent(world, entity, bitecs.IsA('*')))
  // bitecs leaves a prefab's relations in place when their target goes.
  const pairsOf = (entity: number): number[] =>
    bitecs.targetsOf(world, entity, bitecs.IsA).flatMap((target) => (state.isPresent(target) ? [entity, target] : []))
  const isA = Uint32Array.from(heirs.filter((entity) => !omits?.(entity, bitecs.IsA)).flatMap(pairsOf))
  return Object.fromEntries(Object.entries({ prefabs, isA }).filter(([, ids]) => ids.length > 0))
}

/** Checks them, and returns the function that adds them once the entities are back. */
export function readPrefabs(world: object, data: SavedValue, isInUse: (id: number) => boolean): () => void {
  const [prefabs, isA] = ['prefabs', 'isA'].map((key) => {
    const ids = data.has(key) ? data.get(key).column(Uint32Array) : new Uint32Array(0)
    return ids.every(isInUse) ? ids : data.get(key).refuse('ids that are in use')
  })
  if (isA.length % 2 !== 0) data.get('isA').refuse('pairs of ids')
  return () => {
    for (const entity of prefabs) bitecs.addComponent(world, entity, bitecs.Prefab)
    for (let i = 0; i < isA.length; i += 2) bitecs.addAlone(world, isA[i], bitecs.IsA(isA[i + 1]))
  }
}
