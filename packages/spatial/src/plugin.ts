import { FarfieldError, type View } from '@farfield/base'
import { addSystem, type Plugin } from '@farfield/scheduler'
import {
  type ChangeTracker,
  columnsOf,
  LastSeen,
  Position,
  queryOf,
  Radius,
  storageOf,
  type Term,
  trackChanges,
  type World,
} from '@farfield/soa'
import type { IdList } from './proxies/walk'
import type { SpatialIndex } from './spheres/spatial-index'

export interface SpatialPluginOptions {
  /** It needs a capacity above the world's, since entity ids start at 1. */
  index: SpatialIndex
  /** What logic sees. Change the array or its views between steps. */
  views?: readonly View[]
  /** Further components that an entity needs to be in this index. */
  terms?: readonly Term[]
  /** Tells two such plugins apart. Default `spatial`. */
  name?: string
}

export interface SpatialPlugin extends Plugin {
  /** The entities that each view may see, as of the last `perceive`. */
  readonly visible: readonly IdList[]
  /** Takes in what has changed since `perceive`, for a later system that needs it. */
  update(): void
}

/**
 * In `perceive`, brings an index into step with the entities that have a `Position` and a `Radius`, lists what each
 * view may see, and sets `LastSeen` on those that have it. Only entities that changed cost the index anything.
 */
export function spatialPlugin(
  world: World,
  { index, views = [], terms = [], name = 'spatial' }: SpatialPluginOptions,
): SpatialPlugin {
  const { rows } = storageOf(world)
  if (index.capacity < rows)
    throw new FarfieldError(`This world needs an index with a capacity of ${rows}, but it has ${index.capacity}.`)
  const { x, y, z } = columnsOf(world, Position)
  const radius = columnsOf(world, Radius).value
  const members = queryOf(world, [Position, Radius, ...terms])
  const watched = queryOf(world, [LastSeen])
  const changed = new Uint32Array(rows)
  const visible: { count: number; ids: Uint32Array }[] = []
  const waiting = new Set<number>()
  let trackers: ChangeTracker[] = []
  let stops: (() => void)[] = []

  /** One bad entity is reported after the others are in, and again on each update until it is mended. */
  function update(): void {
    let failure: unknown
    for (let t = 0; t <= trackers.length; t++) {
      let count = t > 0 ? trackers[t - 1].changed(changed) : 0
      if (t === 0 && waiting.size > 0) {
        for (const entity of waiting) changed[count++] = entity
        waiting.clear()
      }
      for (let i = 0; i < count; i++) {
        const entity = changed[i]
        try {
          if (members.has(entity)) index.set(entity, x[entity], y[entity], z[entity], radius[entity])
        } catch (error) {
          failure ??= error
          waiting.add(entity)
        }
      }
    }
    if (failure) throw failure
  }

  function listVisible(now: number): void {
    const lastSeen = watched.columns[0].time
    while (visible.length > views.length) visible.pop()
    for (let v = 0; v < views.length; v++) {
      visible[v] ??= { count: 0, ids: new Uint32Array(rows) }
      const { ids } = visible[v]
      visible[v].count = index.withinView(views[v], ids)
      for (let i = 0; i < visible[v].count && watched.count > 0; i++) if (watched.has(ids[i])) lastSeen[ids[i]] = now
    }
  }

  return {
    name,
    visible,
    update,
    install(scheduler) {
      addSystem(scheduler, update, { name: `update ${name}`, phase: 'perceive' })
      addSystem(scheduler, ({ now }) => listVisible(now), { name: `cull ${name}`, phase: 'perceive' })
      trackers = [trackChanges(world, Position), trackChanges(world, Radius)]
      stops = [members.onEnter((entity) => waiting.add(entity)), members.onExit((entity) => index.delete(entity))]
    },
    uninstall() {
      for (const stop of stops) stop()
      for (const tracker of trackers.splice(0)) tracker.dispose()
      for (const entity of members.ids()) index.delete(entity)
      waiting.clear()
      visible.length = 0
    },
  }
}
