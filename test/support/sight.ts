// The judging of a PVS for found cells against rays, in every direction. Tests and benchmarks both use this.

import type { FoundCells } from '../../packages/spatial/src/found/found-cells'
import type { Pvs } from '../../packages/spatial/src/pvs/pvs'
import type { Places } from './levels'
import { along, cross, lengthOf, minus, type RayCaster, type Vector } from './ray-caster'

const unit = (vector: Vector): Vector => along([0, 0, 0], vector, 1 / lengthOf(vector))

/** A sphere's centre, and then points on the side that faces an eye, half of which are on its rim. */
function* targetsOn(sphere: Vector, eye: Vector, rays: number): Generator<Vector> {
  yield sphere
  const out = unit(minus(eye, sphere))
  const side = unit(cross(out, Math.abs(out[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]))
  const up = cross(out, side)
  for (let ray = 0; ray < rays; ray++) {
    const reach = Math.min(1, Math.sqrt((2 * ray) / rays))
    const across = along(along([0, 0, 0], side, Math.cos(ray * 2.39996)), up, Math.sin(ray * 2.39996))
    yield along(along(sphere, across, sphere[3] * reach), out, sphere[3] * Math.sqrt(1 - reach * reach))
  }
}

/** For each eye, the rows of the spheres that are rejected. Cells are found as `inSightThrough` finds them. */
export function rejectedBy(sight: Pick<Pvs, 'canSee'>, cells: FoundCells, { eyes, spheres }: Places): number[][] {
  const found = new Uint32Array(cells.cellCount)
  const around = ([x, y, z]: Vector, radius: number): number[] => [
    ...found.subarray(0, cells.touching(x, y, z, Math.max(radius, cells.voxelSize), found)),
  ]
  const touched = spheres.map((sphere) => around(sphere, sphere[3]))
  return eyes.map((eye) => {
    const own = around(eye, 0)
    return [...touched.keys()].filter((row) => !own.some((from) => touched[row].some((to) => sight.canSee(from, to))))
  })
}

/**
 * `share` is of all pairs of an eye and a sphere. `missed` lists each that was rejected though a ray joins it, with the width
 * of the widest clear tube about such a ray, up to 2 m.
 */
export function judgeSight(
  sight: Pick<Pvs, 'canSee'>,
  cells: FoundCells,
  caster: RayCaster,
  places: Places,
  rays = 24,
) {
  const { eyes, spheres } = places
  const rejected = rejectedBy(sight, cells, places)
  const missed = eyes.flatMap((eye, i) =>
    rejected[i].flatMap((row) => {
      const seen = [...targetsOn(spheres[row], eye, rays)].filter((point) => caster.isClear(eye, point))
      if (seen.length === 0) return []
      return [{ eye, sphere: spheres[row], metres: 2 * Math.max(...seen.map((to) => caster.clearance(eye, to, 1))) }]
    }),
  )
  return { share: rejected.flat().length / (eyes.length * spheres.length), missed }
}
