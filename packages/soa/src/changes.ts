import { buildOnLease, type Column, type ColumnType } from '@farfield/base'
import type { Component } from './component'
import { queryOf } from './query'
import { Rows } from './rows'
import { type World, worldStateOf } from './world'

/** Lists the entities whose values in one component have changed. */
export interface ChangeTracker {
  /**
   * Writes the entities that got the component, or whose values differ, since the last call. Returns how many.
   * If `out` fills up, the rest wait for the next call.
   */
  changed(out: Uint32Array): number
  /** Stops tracking, and gives the copy back to the world's arena. */
  dispose(): void
}

/** Finds changes by comparing with a copy. So plain writes to a column count, and cost nothing extra. */
export function trackChanges(world: World, component: Component): ChangeTracker {
  const state = worldStateOf(world)
  const query = queryOf(world, [component])
  return buildOnLease('change tracker', state.arena, 0, (lease) => {
    const current = new Rows()
    const last = new Rows()
    for (const column of state.storeOf(component).flat) {
      current.add(column)
      last.add(lease.allocate(column.constructor as ColumnType<Column>, state.rows))
    }
    const isKnown = lease.allocate(Uint8Array, state.rows)
    const stop = query.onExit((entity) => {
      isKnown[entity] = 0
    })

    return {
      changed(out) {
        lease.checkOpen()
        const ids = query.ids()
        let count = 0
        for (let i = 0; i < ids.length && count < out.length; i++) {
          const entity = ids[i]
          if (isKnown[entity] && current.equals(entity, last)) continue
          isKnown[entity] = 1
          last.copy(entity, current, entity)
          out[count++] = entity
        }
        return count
      },
      dispose() {
        stop()
        lease.dispose()
      },
    }
  })
}
