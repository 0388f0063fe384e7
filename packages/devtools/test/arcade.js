// Runs in a page: the examples' games with no renderer.
import { createView } from '@farfield/base'
import { anyOf, createBudget, createLevels, defineLadder } from '@farfield/lod'
import { addSystem, createScheduler, step } from '@farfield/scheduler'
import { columnsOf, Position } from '@farfield/soa'
import { createAwakeCells } from '@farfield/spatial'
import * as barter from '../../../examples/barter/sim'
import * as defender from '../../../examples/base-defender/sim'
import * as bazaar from '../../../examples/bazaar/sim'
import * as circuit from '../../../examples/circuit/sim'
import * as city from '../../../examples/endless-city/sim'
import { createForest } from '../../../examples/forest/sim'
import * as manor from '../../../examples/manor/sim'

export { addInspector } from '@farfield/devtools'
export { createOccluder, findCells } from '@farfield/spatial/occlusion'
export { frames, requests } from './frames.js'
export { createForest }

/** The manor, with cells that wake, and with levels that give a budget of three to the nearest of those. */
function createManor(options) {
  const game = manor.createGame(options)
  const { pvs, cells, walker } = game
  const awake = createAwakeCells({ pvs, graph: cells.layout })
  const ladder = defineLadder({ axis: 'rank', finer: 'below', thresholds: [1000] })
  const levels = createLevels({ ladder, capacity: options.size, budget: createBudget({ counts: [3] }) })
  const ranks = new Float32Array(options.size)
  levels.resize(options.size)
  function wake() {
    awake.update([walker.room])
    ranks.fill(1e6)
    for (let i = 0; i < awake.count; i++) ranks[awake.cells[i]] = i + 1
    levels.choose(ranks)
  }
  game.addSystem(wake, { name: 'wake' })
  return { ...game, awake, levels }
}

export const SIMS = {
  barter,
  defender,
  bazaar,
  circuit,
  city,
  manor: { ...manor, createGame: createManor },
  manorByDoors: manor,
}

export function positionOf({ world }, entity) {
  const { x, y, z } = columnsOf(world, Position)
  return { x: x[entity], y: y[entity], z: z[entity] }
}

/** Ten posts in a row, seen from above at 10 pixels a metre, on a ladder of two parts. Every name is markup. */
export function createPosts() {
  const scheduler = createScheduler({ hertz: 10 })
  const ladder = anyOf(
    defineLadder({ axis: '<i>x', finer: 'below', thresholds: [12, 32] }),
    defineLadder({ axis: 'heat', finer: 'above', thresholds: [5] }),
  )
  const levels = createLevels({ ladder, capacity: 10 })
  const x = Float32Array.from({ length: 10 }, (_, id) => id * 5)
  const down = { qx: -Math.SQRT1_2, qw: Math.SQRT1_2 }
  const camera = createView({ x: 30, y: 50, ...down, projection: 'orthographic', extent: innerHeight / 10 })
  levels.resize(10)
  addSystem(scheduler, () => levels.choose({ '<i>x': x, heat: 0 }), { name: '<img src=x>' })
  const placeOf = { '<b>posts': (id) => ({ x: x[id], z: 0 }) }
  return { scheduler, camera, '<b>posts': levels, placeOf, step: (dt) => step(scheduler, dt) }
}
