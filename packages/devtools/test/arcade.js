// Runs in a page: the examples' games with no renderer, and frames that a test turns by hand.
import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { anyOf, createLevels, defineLadder } from '@farfield/lod'
import { addSystem, createScheduler, step } from '@farfield/scheduler'
import { columnsOf, Position } from '@farfield/soa'
import * as barter from '../../../examples/barter/sim'
import * as defender from '../../../examples/base-defender/sim'
import * as bazaar from '../../../examples/bazaar/sim'
import * as circuit from '../../../examples/circuit/sim'
import * as city from '../../../examples/endless-city/sim'
import { createForest } from '../../../examples/forest/sim'
import * as manor from '../../../examples/manor/sim'

export { addInspector, createForest }

export const SIMS = { barter, defender, bazaar, circuit, city, manor }
export const requests = new Map()
let milliseconds = 0
let lastRequest = 0
window.requestAnimationFrame = (callback) => {
  requests.set(++lastRequest, callback)
  return lastRequest
}
window.cancelAnimationFrame = (request) => requests.delete(request)

/** Each frame is a tenth of a second. */
export async function frames(count, play = () => window.game.step(0.1, window.player?.())) {
  for (let i = 0; i < count; i++) {
    play()
    milliseconds += 100
    const due = [...requests.values()]
    requests.clear()
    for (const callback of due) callback(milliseconds)
    // Chunks load in microtasks.
    await new Promise((resume) => setTimeout(resume))
  }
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
