import type { Point } from '@farfield/base'
import type { Camera, Pixel } from '../../shared/camera'
import { along } from '../../shared/vectors'
import type { Figure, Pose } from './figure'
import { AXES, type Handle } from './gizmo'

export type Poses = ReadonlyMap<string, Pose>

export const TURN_STEP = Math.PI / 12

export const snapped = (value: number, step: number): number => (step > 0 ? Math.round(value / step) * step : value)

export function pivotOf(figures: readonly Figure[]): Point {
  return figures.reduce((sum, { pose }) => along(sum, pose, 1 / figures.length), { x: 0, y: 0, z: 0 })
}

export const shifted = (figures: readonly Figure[], by: Point): Poses =>
  new Map(figures.map(({ id, pose }) => [id, { ...pose, ...along(pose, by, 1) }]))

/** Turns them left as one, about their middle. */
export function swung(figures: readonly Figure[], angle: number): Poses {
  const pivot = pivotOf(figures)
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)]
  return new Map(
    figures.map(({ id, pose }) => {
      const { x, z } = along(pose, pivot, -1)
      return [id, { ...pose, x: pivot.x + x * cos + z * sin, z: pivot.z + z * cos - x * sin, yaw: pose.yaw + angle }]
    }),
  )
}

/**
 * Returns where a drag from `start` has put the figures. With no handle, they slide over the ground.
 * The first lands on the grid, and the rest keep their places beside it.
 */
export function dragOf(camera: Camera, figures: readonly Figure[], handle: Handle | null, start: Pixel) {
  const pivot = pivotOf(figures)
  const { pose: first } = figures[0]
  return (pixel: Pixel, grid: number): Poses | null => {
    const shift = (axis: keyof typeof AXES, by: number): number => snapped(first[axis] + by, grid) - first[axis]
    if (handle && handle !== 'turn') {
      const [from, to] = [start, pixel].map((end) => camera.onAxis(end, pivot, AXES[handle]))
      return from === null || to === null
        ? null
        : shifted(figures, { x: 0, y: 0, z: 0, [handle]: shift(handle, to - from) })
    }
    const [from, to] = [start, pixel].map((end) => camera.onLevel(end, pivot.y))
    if (!from || !to) return null
    if (!handle) return shifted(figures, { x: shift('x', to.x - from.x), y: 0, z: shift('z', to.z - from.z) })
    const [before, after] = [from, to].map(({ x, z }) => Math.atan2(x - pivot.x, z - pivot.z))
    return swung(figures, snapped(first.yaw + after - before, grid > 0 ? TURN_STEP : 0) - first.yaw)
  }
}
