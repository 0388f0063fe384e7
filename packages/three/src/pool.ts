import { FarfieldError, type Instances } from '@farfield/base'
import type { Object3D } from 'three'
import { type Moment, readPosition, readShape, rowsOf } from './placement'

type Listen = (listener: (entity: number) => void) => () => void

/** A population, a query, or anything else that says when entities come and go. */
export type PoolSource =
  | { onUnfold: Listen; onExit: Listen; census?(): { live: number } }
  | { onEnter: Listen; onExit: Listen; ids?(): Iterable<number> }

/** How a pool makes, reuses and frees its objects. */
export interface PoolOptions<Thing extends Object3D, Kind = undefined> {
  /** Holds the objects while they are in use. */
  parent: Object3D
  /** Makes an object. It is called when no object of the kind is spare. */
  create(kind: Kind): Thing
  /** Says which kind of object an entity needs. Objects are reused only within a kind. */
  kindOf?(entity: number): Kind
  /** Sets up an object, which is as its last entity left it. */
  onAcquire?(object: Thing, entity: number): void
  /** Called when an entity gives its object back, once for each `onAcquire`. */
  onRelease?(object: Thing, entity: number): void
  /** Called on every object when the pool is disposed. */
  destroy?(object: Thing): void
  /** The entities that exist already. A population with live leaves needs this, and a query supplies its own. */
  entities?: Iterable<number>
}

/** An object for each of a source's entities. */
export interface Pool<Thing extends Object3D> {
  /** The objects in use, in no order. */
  readonly objects: readonly Thing[]
  /** The entities that have one. `entities[i]` has `objects[i]`. */
  readonly entities: readonly number[]
  /** Gives an entity's object, if it has one. */
  objectOf(entity: number): Thing | undefined
  /** Gives each object its entity's position, and its orientation and scale if there are such columns. */
  place(instances: Instances, moment?: Moment): void
  /** Stops following the source, and destroys every object. */
  dispose(): void
}

const AS_IT_IS: Moment = {}

function entitiesOf(source: PoolSource): Iterable<number> {
  if (!('onUnfold' in source)) return source.ids?.() ?? []
  const live = source.census?.().live
  if (!live) return []
  throw new FarfieldError(`The population has ${live} live leaves already. Make the pool sooner, or pass its entities.`)
}

/** Gives each of the source's entities an object for as long as it lasts. */
export function createPool<Thing extends Object3D, Kind = undefined>(
  source: PoolSource,
  options: PoolOptions<Thing, Kind>,
): Pool<Thing> {
  const { parent, create, kindOf, onAcquire, onRelease, destroy } = options
  const objects: Thing[] = []
  const entities: number[] = []
  /** The spares that each object in use goes back to. */
  const homes: Thing[][] = []
  const slots = new Map<number, number>()
  const spares = new Map<Kind, Thing[]>()
  // An earlier listener may end a leaf as it unfolds, and then its exit is heard first.
  const goneAlready = new Set<number>()

  function acquire(entity: number): void {
    if (goneAlready.delete(entity) || slots.has(entity)) return
    const kind = kindOf?.(entity) as Kind
    const home = spares.get(kind) ?? []
    spares.set(kind, home)
    const object = home.pop() ?? create(kind)
    slots.set(entity, objects.length)
    objects.push(object)
    entities.push(entity)
    homes.push(home)
    parent.add(object)
    onAcquire?.(object, entity)
  }

  function release(entity: number): void {
    const slot = slots.get(entity)
    if (slot === undefined) {
      if ('onUnfold' in source) goneAlready.add(entity)
      return
    }
    const object = objects[slot]
    const home = homes[slot]
    const last = objects.length - 1
    objects[slot] = objects[last]
    entities[slot] = entities[last]
    homes[slot] = homes[last]
    slots.set(entities[slot], slot)
    slots.delete(entity)
    objects.length = entities.length = homes.length = last
    object.removeFromParent()
    try {
      onRelease?.(object, entity)
    } finally {
      home.push(object)
    }
  }

  for (const entity of options.entities ?? entitiesOf(source)) acquire(entity)
  const stops = ['onUnfold' in source ? source.onUnfold(acquire) : source.onEnter(acquire), source.onExit(release)]

  return {
    objects,
    entities,
    objectOf(entity) {
      const slot = slots.get(entity)
      return slot === undefined ? undefined : objects[slot]
    },
    place(instances, moment = AS_IT_IS) {
      const rows = rowsOf(instances, moment)
      for (let i = 0; i < entities.length; i++) {
        if (entities[i] < rows) continue
        throw new FarfieldError(`A pool has entity ${entities[i]}, but a column has only ${rows} values.`)
      }
      for (let i = 0; i < entities.length; i++) {
        readPosition(instances, moment, entities[i], objects[i].position)
        readShape(instances, entities[i], objects[i].quaternion, objects[i].scale)
      }
    },
    dispose() {
      for (const stop of stops.splice(0)) stop()
      while (entities.length > 0) release(entities[entities.length - 1])
      for (const home of spares.values()) for (const object of home.splice(0)) destroy?.(object)
    },
  }
}
