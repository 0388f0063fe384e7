// Finding what is near, and what overlaps.
import { cos, sin } from '@farfield/base'
import type { Leaf, Population, Snapshot } from '@farfield/collective'
import type { Driver } from './driver'
import { distanceOf, lengthOf, type Spot } from './grid'
import { yawOf } from './motion'

/** A car is two discs of this radius, this far before and behind its middle. */
const HALF = 1.05
const PERSON = 0.3

/** Nearest first, live or not, without the player's own car or a fare who is in her taxi. */
export function createNear(population: Population, driver: Driver) {
  const found = new Float64Array(512)
  return <K>(kind: Leaf<K>, { x, z }: Spot, radius: number): Snapshot<K>[] => {
    const centre = { x, y: 0, z }
    const count = Math.min(population.withinRadius(centre, radius, found, kind), found.length)
    if (count === 0) return []
    const own = driver.car ? population.referenceTo(driver.car) : -1
    return Array.from(found.subarray(0, count))
      .flatMap((reference) => (reference === own ? [] : (population.inspect(reference, kind) ?? [])))
      .filter(({ position }) => position.y === 0)
      .sort((a, b) => distanceOf(a.position, centre) - distanceOf(b.position, centre))
  }
}

/** Moves a car or a person out of a car. Returns the direction in which it went, or null if they didn't overlap. */
export function pushOff(mover: Spot, yaw: number, isCar: boolean, car: Snapshot<unknown>): Spot | null {
  const theirYaw = yawOf(car.orientation)
  let [x, z] = [Number.POSITIVE_INFINITY, 0]
  for (const mine of isCar ? [HALF, -HALF] : [0]) {
    for (const theirs of [HALF, -HALF]) {
      const dx = mover.x - mine * sin(yaw) - car.position.x + theirs * sin(theirYaw)
      const dz = mover.z - mine * cos(yaw) - car.position.z + theirs * cos(theirYaw)
      if (lengthOf(dx, dz) < lengthOf(x, z)) [x, z] = [dx, dz]
    }
  }
  const gap = lengthOf(x, z) + 1e-9
  const depth = HALF + (isCar ? HALF - 0.15 : PERSON) - gap
  if (depth <= 0) return null
  mover.x += (x / gap) * depth
  mover.z += (z / gap) * depth
  return { x: x / gap, z: z / gap }
}
