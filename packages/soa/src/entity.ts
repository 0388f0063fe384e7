import { FarfieldError } from '@farfield/base'
import * as bitecs from './bitecs'
import { hasBit } from './bits'
import { type Attachable, type Component, componentOf } from './component'
import { type Handle, IDS_PER_GENERATION } from './field'
import { DEAD, type World, type WorldState, worldStateOf } from './world'

/** Writes a new entity's columns, once it has its components and before any listener hears of it. */
type Initializer = (entity: number) => void

const exists = (state: WorldState, entity: number): boolean => state.status[entity] > DEAD

function checkExists(state: WorldState, entity: number): void {
  if (exists(state, entity)) return
  throw new FarfieldError(`There is no entity ${entity}. Keep a handle from handleOf if an entity may be gone.`)
}

function build(state: WorldState, entity: number, parts: readonly (Attachable | Initializer)[]): void {
  const outer = state.building
  state.building = entity
  state.callbacks++
  try {
    for (const part of parts) {
      if (typeof part === 'function') continue
      const store = state.storeOf(componentOf(part))
      bitecs.addComponent(state.world, entity, store.columns)
      if ('values' in part) store.write(entity, part)
    }
    for (const part of parts) if (typeof part === 'function') part(entity)
  } finally {
    state.building = outer
    state.callbacks--
    for (let i = 0; i < state.queries.length; i++) state.queries[i].update(entity)
  }
  state.finish()
}

/** Makes the columns first, so that a full arena leaves no half-built entity. */
function prepare(state: WorldState, parts: readonly (Attachable | Initializer)[]): void {
  for (const part of parts) if (typeof part !== 'function') state.storeOf(componentOf(part))
}

/**
 * Creates an entity now, and returns its id. A function among the arguments is given the entity, and can write its
 * columns before any query's `onEnter`.
 */
export function spawn(world: World, ...parts: readonly (Attachable | Initializer)[]): number {
  const state = worldStateOf(world)
  prepare(state, parts)
  const entity = bitecs.addEntityWithin(world, state.capacity)
  if (entity === 0) throw state.capacityError()
  build(state, entity, parts)
  return entity
}

/** Removes an entity now. Its id may be reused at once. */
export function despawn(world: World, entity: number): void {
  const state = worldStateOf(world)
  checkExists(state, entity)
  state.remove(entity, () => bitecs.removeEntity(world, entity))
}

/** Adds components now. One that the entity has already keeps its values, apart from those given. */
export function attach(world: World, entity: number, ...parts: readonly (Attachable | Initializer)[]): void {
  const state = worldStateOf(world)
  checkExists(state, entity)
  prepare(state, parts)
  if (state.isPresent(entity)) build(state, entity, parts)
}

/** Removes a component from an entity now. */
export function detach(world: World, entity: number, component: Component): void {
  const state = worldStateOf(world)
  checkExists(state, entity)
  state.remove(entity, () => bitecs.removeComponent(world, entity, state.membershipOf(component).key))
}

/** Whether an entity has a component. */
export function has(world: World, entity: number, component: Component): boolean {
  const state = worldStateOf(world)
  const membership = state.memberships.get(component) ?? (state.storeOfTwin(component) && state.membershipOf(component))
  return membership !== undefined && hasBit(membership.bits, entity)
}

/** Lists an entity's components, apart from those that were made with bitecs itself. */
export const componentsOf = (world: World, entity: number): Component[] =>
  [...worldStateOf(world).stores.keys()].filter((component) => has(world, entity, component))

/** Returns a handle, which is safe to keep after the entity is gone. `entityOf` turns it back into an id. */
export function handleOf(world: World, entity: number): Handle {
  const state = worldStateOf(world)
  checkExists(state, entity)
  return state.generations[entity] * IDS_PER_GENERATION + entity
}

/** The entity that a handle names, or 0 if it is gone. */
export function entityOf(world: World, handle: Handle): number {
  const state = worldStateOf(world)
  const entity = handle & (IDS_PER_GENERATION - 1)
  return exists(state, entity) && state.generations[entity] * IDS_PER_GENERATION + entity === handle ? entity : 0
}
