// From columns to pixels: list, cull, measure, choose mesh levels, draw.
import { createArena, type View } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { createLevels, defineLadder } from '@farfield/lod'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import { columnsOf, createTable, LogicLevel, Orientation, Position, Renderable } from '@farfield/soa'
import { createCuller } from '@farfield/spatial'
import type { Renderer } from '@farfield/webgl2'
import type { Game } from '../sim'
import { Aircraft, Airframe, FULL_HEALTH } from '../sim/armada'
import type { Smoke } from './effects'
import { AIRCRAFT } from './models'

export const TINTS = { '50 Hz': 0xff30e0, '10 Hz': 0xff9420, '1 Hz': 0xf4f030, folded: 0x20e8ff, implicit: 0x7080a0 }
const LEVEL_TINTS = Object.values(TINTS)
const RAIDER = 0xe8442e
const ESCORT = 0x66727f
const CAPACITY = 32768

// Rows are listed afresh for each frame, so there is no earlier level for a band to hold.
const MESH_LEVELS = defineLadder({ finer: 'above', thresholds: [26, 9], band: 0 })

export function createAircraftPainter(
  smoke: Smoke,
): (renderer: Renderer, game: Game, view: View, isTinted: boolean) => void {
  const options = { capacity: CAPACITY, arena: createArena() }
  const table = createTable([Position, Orientation, Listed, Airframe, Renderable], options)
  const culler = createCuller(options)
  const screenSize = createScreenSizeAxis(options)
  const meshLevels = createLevels({ ...options, ladder: MESH_LEVELS })
  const { status, entity } = columnsOf(table, Listed)
  const airframe = columnsOf(table, Airframe)
  const instances = {
    position: columnsOf(table, Position),
    orientation: columnsOf(table, Orientation),
    color: columnsOf(table, Renderable).color,
  }
  const spheres = { ...instances.position, radius: Aircraft.radius }
  const visible = new Uint32Array(CAPACITY)
  const lists = AIRCRAFT.map(() => ({ count: 0, ids: new Uint32Array(CAPACITY), levels: meshLevels.level }))
  const views: View[] = []

  function tintOf(row: number, logicLevels: Uint8Array): number {
    if (entity[row] !== 0) return LEVEL_TINTS[logicLevels[entity[row]]]
    return status[row] === Listed.fields.status.codes.folded ? TINTS.folded : TINTS.implicit
  }

  return (renderer, game, view, isTinted) => {
    const { displayed } = game.scheduler.time
    views[0] = view
    game.population.list(view, displayed, table)
    const count = culler.cull(view, spheres, table.count, visible)
    meshLevels.resize(table.count)
    meshLevels.choose(screenSize.measure(views, spheres, table.count))

    const logicLevels = columnsOf(game.world, LogicLevel).value
    for (const list of lists) list.count = 0
    for (let i = 0; i < count; i++) {
      const row = visible[i]
      const list = lists[airframe.lostWing[row] * 2 + (airframe.glass[row] > 0 ? 1 : 0)]
      list.ids[list.count++] = row
      instances.color[row] = isTinted ? tintOf(row, logicLevels) : airframe.isRaider[row] ? RAIDER : ESCORT
      if (airframe.health[row] < FULL_HEALTH) smoke.trail(instances, row, FULL_HEALTH - airframe.health[row], displayed)
    }
    for (let i = 0; i < lists.length; i++) renderer.draw(AIRCRAFT[i], instances, lists[i])
  }
}
