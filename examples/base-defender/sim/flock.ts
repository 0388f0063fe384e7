import { type Arena, openSaved, type Saveable, type SavedData } from '@farfield/base'
import { Deviation } from '@farfield/collective'
import {
  columnsOf,
  createTable,
  loadTable,
  Orientation,
  Position,
  predictPositions,
  queryOf,
  resizeTable,
  saveTable,
  storageOf,
  type World,
} from '@farfield/soa'
import { createGrid } from '@farfield/spatial'
import { Airframe, Dodge } from './armada'
import { type Flock, NEIGHBOUR_RANGE } from './rules'

/** Where the live aircraft were at the start of the step. One that is caught up later reads this too, so it is saved. */
export function createFlock(world: World, arena: Arena): Flock & Saveable<SavedData> & { locate(now: number): void } {
  const { rows } = storageOf(world)
  const aircraft = queryOf(world, [Airframe])
  const places = createTable([Position], { capacity: rows, arena })
  const here = { ...columnsOf(places, Position), radius: 0 }
  const grid = createGrid({ cellSize: 2 * NEIGHBOUR_RANGE, capacity: rows, arena })
  const located = arena.allocate(Int32Array, rows)
  let count = 0
  resizeTable(places, rows)

  function index(ids: Int32Array): void {
    located.set(ids)
    count = ids.length
    grid.build(here, count, located)
  }

  return {
    here,
    grid,
    found: new Uint32Array(256),
    deviation: columnsOf(world, Deviation),
    orientation: columnsOf(world, Orientation),
    dodge: columnsOf(world, Dodge),
    pilot: columnsOf(world, Airframe).pilot,
    locate(now) {
      predictPositions(world, now, here)
      index(aircraft.ids())
    },
    save: () => ({ format: 'flock', version: 1, places: saveTable(places), ids: located.slice(0, count) }),
    load(saved) {
      const data = openSaved(saved, 'flock', 1)
      const ids = data.get('ids').column(Int32Array)
      if (ids.length > rows) data.get('ids').refuse(`at most ${rows} ids`)
      loadTable(places, data.get('places').value)
      resizeTable(places, rows)
      index(ids)
    },
  }
}
