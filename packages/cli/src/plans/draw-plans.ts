import type { Triangles } from '@farfield/base'
import type { BakedLevel, Bounds, FoundCells } from '@farfield/spatial/occlusion'
import { Canvas, type Color, LETTER_HEIGHT, LETTER_WIDTH } from './canvas'
import { type Extent, Ground } from './ground'

const INK: Color = [20, 20, 26]
const PORTAL: Color = [30, 90, 220]
const DOOR: Color = [225, 20, 30]
const PAPER: Color = [255, 255, 255]
const FRAME: Color = [190, 190, 196]

const PLAN_PIXELS = 960
const GAP = 16
/** Metres under a cut. A floor that is farther down belongs to another plan. */
const DEEPEST_FLOOR = 3.5

/** Steps of the golden ratio keep the hues of cells with near numbers far apart. `strength` is from 0, for white, to 1. */
function colorOf(cell: number, strength: number): Color {
  const hue = 6 * ((cell * 0.618034) % 1)
  const depth = strength * (110 + 25 * (cell % 3))
  const channel = (turn: number): number =>
    250 - depth * Math.max(0, Math.min(1, (hue + turn) % 6, 4 - ((hue + turn) % 6)))
  return [channel(5), channel(3), channel(1)]
}

/** Visits the line along which each triangle crosses a height. */
function forEachCut({ positions, indices }: Triangles, y: number, visit: (ends: readonly number[]) => void): void {
  const ends: number[] = []
  for (let at = 0; at < indices.length; at += 3) {
    for (let k = 0; k < 3; k++) {
      const a = 3 * indices[at + k]
      const b = 3 * indices[at + ((k + 1) % 3)]
      if (positions[a + 1] <= y === positions[b + 1] <= y) continue
      const t = (y - positions[a + 1]) / (positions[b + 1] - positions[a + 1])
      for (const axis of [0, 2]) ends.push(positions[a + axis] + t * (positions[b + axis] - positions[a + axis]))
    }
    if (ends.length > 0) visit(ends)
    ends.length = 0
  }
}

function portalsOf({ layout }: FoundCells): Triangles {
  const positions: number[] = []
  const indices: number[] = []
  for (const { polygon } of layout.portals) {
    const first = positions.length / 3
    for (const { x, y, z } of polygon) positions.push(x, y, z)
    for (let corner = 2; corner < polygon.length; corner++) indices.push(first, first + corner - 1, first + corner)
  }
  return { positions, indices }
}

/** What the cuts go through, with a margin. If that is nothing, it is all of the bounds. */
function extentOf(walls: Triangles, { min, max }: Bounds, cuts: readonly number[]): Extent {
  let [minX, minZ, maxX, maxZ] = [max.x, max.z, min.x, min.z]
  for (const y of cuts) {
    forEachCut(walls, y, ([x0, z0, x1, z1]) => {
      minX = Math.min(minX, x0, x1)
      minZ = Math.min(minZ, z0, z1)
      maxX = Math.max(maxX, x0, x1)
      maxZ = Math.max(maxZ, z0, z1)
    })
  }
  const margin = 2
  if (minX > maxX || minZ > maxZ) return { minX: min.x, minZ: min.z, maxX: max.x, maxZ: max.z }
  return {
    minX: Math.max(min.x, minX - margin),
    minZ: Math.max(min.z, minZ - margin),
    maxX: Math.min(max.x, maxX + margin),
    maxZ: Math.min(max.z, maxZ + margin),
  }
}

/** Cells are strong over a floor, and pale in solid rock and thin air. */
function paintCells({ cells, walls }: BakedLevel, ground: Ground, y: number, plan: Canvas): void {
  const { width, height } = ground
  const tops = new Float64Array(width * height).fill(y - DEEPEST_FLOOR)
  const isFloor = new Uint8Array(width * height)
  ground.forEachSurface(walls, (pixel, top, upness) => {
    // Where a floor lies on the back of a ceiling, the floor wins.
    const raised = upness > 0 ? top + 0.001 : top
    if (top > y || raised < tops[pixel]) return
    tops[pixel] = raised
    isFloor[pixel] = Number(upness > 0)
  })
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const cell = cells.locate(ground.xOf(column + 0.5), y, ground.zOf(row + 0.5))
      if (cell >= 0) plan.set(column, row, colorOf(cell, isFloor[row * width + column] ? 1 : 0.16))
    }
  }
}

function drawPlan(level: BakedLevel, portals: Triangles, ground: Ground, y: number): Canvas {
  const plan = new Canvas(ground.width, ground.height)
  const stroke = (triangles: Triangles, width: number, color: Color): number[] => {
    const last: number[] = []
    forEachCut(triangles, y, ([x0, z0, x1, z1]) => {
      last.splice(0, 2, ground.columnOf((x0 + x1) / 2), ground.rowOf((z0 + z1) / 2))
      plan.line(ground.columnOf(x0), ground.rowOf(z0), ground.columnOf(x1), ground.rowOf(z1), width, color)
    })
    return last
  }
  paintCells(level, ground, y, plan)
  stroke(portals, 1, PORTAL)
  stroke(level.walls, 2, INK)
  for (const [number, door] of level.walls.doors.entries()) {
    const [column, row] = [door, door.panes ?? door].flatMap((part) => stroke(part, 4, DOOR)).map(Math.round)
    if (column === undefined) continue
    const label = `${number + 1}`
    plan.fill(column + 6, row + 6, LETTER_WIDTH * label.length + 1, LETTER_HEIGHT + 4, PAPER)
    plan.write(column + 8, row + 8, label, DOOR)
  }
  return plan
}

/** The longest of 1, 2, 5, 10, 20 and so on that is within some metres. */
function roundLength(most: number): number {
  let unit = 1
  while (10 * unit <= most) unit *= 10
  return unit * ([5, 2].find((times) => times * unit <= most) ?? 1)
}

/** A PNG with a plan for each height, seen from above. */
export function drawPlans(level: BakedLevel, cuts: readonly number[]): Uint8Array {
  const ground = new Ground(extentOf(level.walls, level.cells.bounds, cuts), PLAN_PIXELS)
  const portals = portalsOf(level.cells)
  const width = Math.max(ground.width, 16 * LETTER_WIDTH) + GAP
  const height = ground.height + LETTER_HEIGHT + 2 * GAP
  const across = Math.max(1, Math.min(cuts.length, Math.round(Math.sqrt((cuts.length * height) / width))))
  const sheet = new Canvas(across * width + GAP, Math.ceil(cuts.length / across) * height + LETTER_HEIGHT + 2 * GAP)
  for (const [i, y] of cuts.entries()) {
    const left = GAP + (i % across) * width
    const top = GAP + Math.floor(i / across) * height
    const planTop = top + LETTER_HEIGHT + GAP / 2
    sheet.write(left, top, `y = ${Number(y.toFixed(2))} m`, INK)
    sheet.fill(left - 1, planTop - 1, ground.width + 2, ground.height + 2, FRAME)
    sheet.paste(drawPlan(level, portals, ground, y), left, planTop)
  }
  const metres = roundLength((ground.pixel * width) / 3)
  const bar = Math.round(metres / ground.pixel)
  const foot = sheet.height - GAP - LETTER_HEIGHT
  sheet.fill(GAP, foot + 5, bar, 5, INK)
  sheet.write(GAP + bar + LETTER_WIDTH, foot, `${metres} m`, INK)
  return sheet.toPng()
}
