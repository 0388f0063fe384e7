import { atan2, cos, createView, FarfieldError, type Point, setRotation, sin } from '@farfield/base'
import { type CellLayout, createCells, createCellTracker, createPortalCuller } from '@farfield/spatial'
import { type Input, TURN_RATE } from './walker'

export type Flight = ReturnType<typeof createFlight>

function meanOf(points: readonly Point[]): Point {
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => points.reduce((sum, point) => sum + point[axis], 0))
  return { x: x / points.length, y: y / points.length, z: z / points.length }
}

/** Its normal, out of `from`, is as long as the square root of its area. */
function measure(polygon: readonly Point[]) {
  const centre = meanOf(polygon)
  const normal = { x: 0, y: 0, z: 0 }
  for (const [i, a] of polygon.entries()) {
    const b = polygon[(i + 1) % polygon.length]
    normal.x += ((a.y - b.y) * (a.z + b.z)) / 2
    normal.y += ((a.z - b.z) * (a.x + b.x)) / 2
    normal.z += ((a.x - b.x) * (a.y + b.y)) / 2
  }
  const size = Math.sqrt(Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z))
  for (const axis of ['x', 'y', 'z'] as const) normal[axis] /= size || 1
  return { centre, normal, size }
}

/** Flies through a level that has only portals. With no walls to locate it by, the eye is followed from cell to cell. */
export function createFlight(layout: CellLayout) {
  if (layout.portals.length === 0) throw new FarfieldError('This level has no portals, so there is nothing to show.')
  const cells = createCells(layout)
  const tracker = createCellTracker({ cells, capacity: 1 })
  const culler = createPortalCuller({ cells })
  const shapes = layout.portals.map(({ polygon }) => measure(polygon))
  /** A typical portal's size, since a file may be in any unit. */
  const unit = shapes.map(({ size }) => size).sort((a, b) => a - b)[shapes.length >> 1] || 1
  const eye = createView({ near: unit / 100, far: Number.POSITIVE_INFINITY, fieldOfView: 1.15 })
  /** By cell, a point just inside each of its portals. */
  const doorsteps = Array.from({ length: layout.cellCount }, (): Point[] => [])
  for (const [i, { from, to }] of layout.portals.entries()) {
    const { centre, normal } = shapes[i]
    const step = (by: number) => ({
      x: centre.x + normal.x * by,
      y: centre.y + normal.y * by,
      z: centre.z + normal.z * by,
    })
    doorsteps[from].push(step(-0.05))
    doorsteps[to].push(step(0.05))
  }
  const middles = doorsteps.map((points) => (points.length > 0 ? meanOf(points) : undefined))
  const level = meanOf(shapes.map(({ centre }) => centre))

  const flight = {
    layout,
    eye,
    unit,
    middles,
    culler,
    yaw: 0,
    get cell(): number {
      return tracker.cell[0]
    },
    startIn(cell: number): void {
      const middle = middles[cell]
      if (!middle)
        throw new FarfieldError(`There is no cell ${cell} with a portal. Cells are from 0 to ${middles.length - 1}.`)
      Object.assign(eye, middle)
      flight.yaw = atan2(eye.x - level.x, eye.z - level.z)
      setRotation(eye, flight.yaw, 0)
      tracker.place(0, eye.x, eye.y, eye.z, 0, cell)
    },
    step(dt: number, { forward = 0, right = 0, turn = 0, up = 0 }: Input): void {
      const reach = 2 * unit * dt
      flight.yaw += turn * TURN_RATE * dt
      eye.x += (right * cos(flight.yaw) - forward * sin(flight.yaw)) * reach
      eye.y += up * reach
      eye.z -= (right * sin(flight.yaw) + forward * cos(flight.yaw)) * reach
      setRotation(eye, flight.yaw, 0)
      tracker.carry(0, eye)
    },
  }
  flight.startIn(doorsteps.reduce((best, { length }, cell) => (length > doorsteps[best].length ? cell : best), 0))
  return flight
}
