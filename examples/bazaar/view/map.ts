import { createView, setRotation } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import { showLegend } from '../../shared/page'
import type { Game } from '../sim'
import { Character, Person } from '../sim/crowd'
import { BLOCK, ISLAND } from '../sim/streets'

const RANGE = 36
const FLASH_SECONDS = 0.7
const COLORS = { implicit: '#a08c74', live: '#7dff8a', folded: '#20e8ff', refilled: '#ff8030' }

/** Looks down through a view that logic doesn't have, so it shows the refills that the player's own view holds off. */
export function createMap(canvas: HTMLCanvasElement): (game: Game) => void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const table = createTable([Position, Orientation, Listed, Character], { capacity: 8192 })
  const above = createView({ projection: 'orthographic', extent: 2 * RANGE, y: 50, far: 60, width: 1, height: 1 })
  const { x, z } = columnsOf(table, Position)
  const { reference, status } = columnsOf(table, Listed)
  let listedSince = new Map<number, number>()
  let drawnAt = Number.NaN
  setRotation(above, 0, -Math.PI / 2)
  showLegend(COLORS)

  function dot(x: number, z: number, size: number, color: string): void {
    pen.fillStyle = color
    pen.fillRect(x - size / 2, z - size / 2, size, size)
  }

  function drawStreets({ spy, view }: Game): void {
    for (let i = 0; i < 25; i++) {
      const [east, south] = [Math.round(spy.x / BLOCK) + (i % 5) - 2, Math.round(spy.z / BLOCK) + Math.floor(i / 5) - 2]
      dot(east * BLOCK, south * BLOCK, 2 * ISLAND, '#ffffff14')
    }
    const half = Math.atan((Math.tan(view.fieldOfView / 2) * view.width) / view.height)
    pen.fillStyle = '#ffe9b028'
    pen.moveTo(view.x, view.z)
    pen.arc(view.x, view.z, view.far, -Math.PI / 2 - spy.yaw - half, -Math.PI / 2 - spy.yaw + half)
    pen.fill()
  }

  return (game) => {
    const { population, spy } = game
    const { now } = game.scheduler.time
    if (Math.abs(now - drawnAt) < 0.09) return
    const hasJumped = !(now > drawnAt && now - drawnAt < 1)
    drawnAt = now
    Object.assign(above, { x: spy.x, z: spy.z })
    population.list(above, now, table, Person)
    pen.reset()
    pen.scale(canvas.width / 2 / RANGE, canvas.height / 2 / RANGE)
    pen.translate(RANGE - spy.x, RANGE - spy.z)
    drawStreets(game)

    const before = listedSince
    listedSince = new Map()
    for (let row = 0; row < table.count; row++) {
      // Anyone new who didn't walk in over the edge has just been born.
      const isInside = Math.max(Math.abs(x[row] - spy.x), Math.abs(z[row] - spy.z)) < RANGE - 2
      const since = hasJumped ? -1 : (before.get(reference[row]) ?? (isInside ? now : -1))
      const state = now - since < FLASH_SECONDS ? 'refilled' : Listed.fields.status.options[status[row]]
      listedSince.set(reference[row], since)
      dot(x[row], z[row], state === 'folded' ? 1.8 : state === 'refilled' ? 1.2 : 0.7, COLORS[state])
    }
    const { position } = game.inspectQuarry()
    const onMap = (at: number, centre: number): number => Math.min(Math.max(at, centre - RANGE + 1), centre + RANGE - 1)
    dot(onMap(position.x, spy.x), onMap(position.z, spy.z), 2.6, '#ff30d0')
    dot(spy.x, spy.z, 2.2, '#fff')
  }
}
