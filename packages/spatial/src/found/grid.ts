import { checkNumber, checkPositive, FarfieldError, type Triangles, type Walls } from '@farfield/base'
import { partsOf } from './door-sheet'
import type { Bounds } from './found-cells'
import { FARTHEST, type Grid, MOST_VOXELS_ACROSS } from './survey'

const AXES = ['x', 'y', 'z'] as const
/** Metres around the triangles, so that whoever stands on the highest of them is in a cell. */
const MARGIN = 4
/** How many offsets of the grid are tried on each axis. */
const PHASES = 32

function boxAround(meshes: readonly Triangles[], margin: number): number[] {
  const box = [0, 1, 2, 3, 4, 5].map((i) => (i < 3 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY))
  for (const { positions, indices } of meshes) {
    for (let at = 0; at < indices.length; at++) {
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], positions[3 * indices[at] + axis])
        box[axis + 3] = Math.max(box[axis + 3], positions[3 * indices[at] + axis])
      }
    }
  }
  return box.map((side, i) => (Number.isFinite(side) ? side : 0) + (i < 3 ? -margin : margin))
}

function boxOf({ min, max }: Bounds): number[] {
  const low = AXES.map((key) => checkNumber(`The min ${key} of the bounds`, min?.[key]))
  return [...low, ...AXES.map((key, axis) => checkNumber(`The max ${key} of the bounds`, max?.[key], low[axis]))]
}

/** The share of a voxel by which to move the grid down an axis, so that the most wall lies between voxels rather than in them. */
function phaseOf({ positions, indices }: Triangles, axis: number, start: number, voxelSize: number): number {
  const areas = new Float64Array(PHASES)
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3]
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at]
    const b = 3 * indices[at + 1]
    const c = 3 * indices[at + 2]
    const plane = positions[a + axis]
    if (Math.abs(positions[b + axis] - plane) + Math.abs(positions[c + axis] - plane) > voxelSize / PHASES) continue
    const voxels = (plane - start) / voxelSize
    areas[Math.round((voxels - Math.floor(voxels)) * PHASES) % PHASES] += Math.abs(
      (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]),
    )
  }
  const strays = areas.map((_, phase) =>
    areas.reduce((sum, area, other) => {
      const off = Math.min((other + phase) % PHASES, PHASES - ((other + phase) % PHASES))
      return sum + area * off * off
    }, 0),
  )
  return strays.indexOf(Math.min(...strays)) / PHASES
}

export function layGrid(walls: Walls, bounds: Bounds | undefined, voxelSize: number): Grid {
  checkPositive('The voxelSize', voxelSize)
  const box = bounds
    ? boxOf(bounds)
    : boxAround([walls, ...(walls.doors ?? []).flatMap(partsOf)], Math.max(MARGIN, voxelSize))
  if ([...box, voxelSize].some((metres) => Math.abs(metres) > FARTHEST))
    throw new FarfieldError(
      `The bounds and the voxelSize must be within ${FARTHEST} m, but are ${box} and ${voxelSize}.`,
    )
  const origin = AXES.map((_, axis) => box[axis] - voxelSize * phaseOf(walls, axis, box[axis], voxelSize))
  const size = AXES.map((key, axis) => {
    const voxels = Math.max(1, Math.ceil((box[axis + 3] - origin[axis]) / voxelSize))
    if (voxels <= MOST_VOXELS_ACROSS) return voxels
    throw new FarfieldError(
      `The level is ${Math.round(box[axis + 3] - box[axis])} m across in ${key}, past the limit of ${MOST_VOXELS_ACROSS} voxels of ${voxelSize} m. Check that it is in metres, or pass smaller bounds or a larger voxelSize.`,
    )
  })
  return { origin, size, voxelSize }
}
