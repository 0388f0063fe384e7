// Ways to play the city and to look at it, for the tests.
import { Car } from '../sim/kinds'
import { TAXI } from '../sim/routes'

export const DT = 1 / 30

export function run(game, seconds, input = () => ({ isGhost: true })) {
  for (let i = 0; i < Math.round(seconds / DT); i++) game.step(DT, input())
}

export const gapOf = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)
export const yawOf = ({ orientation }) => 2 * Math.atan2(orientation.qy, orientation.qw)

export function leavesNear({ population }, { x, z }, radius, kind) {
  const found = new Float64Array(2000)
  const count = population.withinRadius({ x, y: 0, z }, radius, found, kind)
  return Array.from(found.subarray(0, count), (reference) => population.inspect(reference))
}

export const leafAt = ({ population }, text) => population.inspect(population.referenceTo(text))
/** Whichever is in the slot now, since traffic refills. */
export const firstTaxi = ({ population }) => population.inspect(population.group('traffic(0,0)').members()[TAXI])
export const occupantsOf = ({ population }, car) =>
  population.carriedBy(car).map((each) => [population.textOf(each), population.inspect(each).kept])

export function behind(leaf, metres, speed = 0) {
  const yaw = yawOf(leaf)
  return { x: leaf.position.x + metres * Math.sin(yaw), z: leaf.position.z + metres * Math.cos(yaw), yaw, speed }
}

/** A car of the ordinary traffic that is between two crossings. */
export const carMidBlock = (game) =>
  leavesNear(game, game.driver, 200, Car).find(
    ({ reference, position: { x, z } }) =>
      game.population.addressOf(reference).path[0] > TAXI &&
      [x, z].some((at) => Math.abs(at - 72 * Math.round(at / 72)) > 28),
  )

/** Whether a point is in front of the camera and within its angle, by `margin` metres. It knows nothing of houses. */
export function isInView({ view, driver }, { x, z }, range, margin = 0) {
  const [dx, dz] = [x - view.x, z - view.z]
  const ahead = -dx * Math.sin(driver.look) - dz * Math.cos(driver.look)
  const aside = Math.abs(dx * Math.cos(driver.look) - dz * Math.sin(driver.look))
  const slope = (Math.tan(view.fieldOfView / 2) * view.width) / view.height
  return Math.hypot(dx, dz) < range && aside + margin < ahead * slope
}
