// Cars and people that have left their schedule. Each makes for somewhere out of sight, and only there is it retired.
import { atan2, cos, sin, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Population, Snapshot } from '@farfield/collective'
import type { Time } from '@farfield/scheduler'
import { columnsOf, queryOf } from '@farfield/soa'
import type { Walls } from './blocks'
import { createNear, pushOff } from './contact'
import type { Driver } from './driver'
import { clamp, distanceOf, KERB_LANE, LANE, lengthOf, nearestStreet, PAVEMENT, SIGHT, type Spot, wrap } from './grid'
import { Body, Car, type CarKept, Errand, LEAVING, Looks, STILL } from './kinds'
import { aheadOf, motionAt, rightOf, yawOf } from './motion'

const UNSEEN_FOR = 3
/** Nothing goes while it is this near, since the player could turn round. */
const EARSHOT = 30
/** In order of liking. The last two overtake. */
const LANES = [KERB_LANE, LANE, -LANE, -KERB_LANE]
const CAR_WIDTH = 2.4
const QUARTER = Math.PI / 2

export function createLeavers(population: Population, driver: Driver, view: View, walls: Walls) {
  const { world } = population
  const errand = columnsOf(world, Errand)
  const kinds = [Body, Looks].map((kept) => ({ query: queryOf(world, [kept]), mode: columnsOf(world, kept).mode }))
  const near = createNear(population, driver)
  const planes = new Float64Array(24)

  const isHidden = (x: number, z: number): boolean => walls.hides(view, x, z)
  function isSeen(x: number, z: number): boolean {
    if (lengthOf(x - view.x, z - view.z) > SIGHT + 3) return false
    if (!touchesFrustum(planes, x - view.x, -view.y, z - view.z, 3)) return false
    return !(isHidden(x - 3, z) && isHidden(x + 3, z) && isHidden(x, z - 3) && isHidden(x, z + 3))
  }

  /** Of the ways on from a crossing, one that the player can't see down, then one that doesn't circle, then the farthest. */
  function chooseTurn(x: number, z: number, way: number, lastTurn: number): number {
    const scores = [0, 3, 1].map((turn) => {
      const end = { x: x - 40 * sin((way + turn) * QUARTER), z: z - 40 * cos((way + turn) * QUARTER) }
      return {
        turn,
        score: (isSeen(end.x, end.z) ? 0 : 1000) + (turn === lastTurn ? 0 : 100) + distanceOf(end, driver),
      }
    })
    return scores.reduce((best, each) => (each.score > best.score ? each : best)).turn
  }

  /** The player, cars that stand still, and others that are leaving the same way. */
  function obstaclesOf({ reference, position }: Snapshot, heading: number): Spot[] {
    const isInTheWay = ({ kept, velocity }: Snapshot<CarKept>): boolean =>
      kept.mode === STILL || (kept.mode === LEAVING && aheadOf(heading, velocity.x, velocity.z) > -0.5)
    const cars = near(Car, position, 22).filter((car) => car.reference !== reference && isInTheWay(car))
    return [...cars.map((car) => car.position), ...(driver.isGhost ? [] : [driver])]
  }

  function turnAtCrossings(entity: number, { x, z }: Spot, dt: number): void {
    const [streetX, streetZ] = [nearestStreet(x), nearestStreet(z)]
    const toCrossing = aheadOf(errand.way[entity] * QUARTER, streetX - x, streetZ - z)
    errand.sinceTurn[entity] += dt
    if (errand.sinceTurn[entity] < 3 || toCrossing < 4 || toCrossing > 12) return
    errand.lastTurn[entity] = chooseTurn(streetX, streetZ, errand.way[entity], errand.lastTurn[entity])
    errand.way[entity] = (errand.way[entity] + errand.lastTurn[entity]) & 3
    errand.sinceTurn[entity] = 0
  }

  /** A car takes a lane that is clear, and slows for what is in front of it. A person makes for the pavement. */
  function steer(leaf: Snapshot, dt: number): void {
    const { reference, entity, position, velocity } = leaf
    const { x, z } = position
    const isCar = leaf.kind === Car
    const yaw = yawOf(leaf.orientation)
    if (errand.way[entity] < 0) errand.way[entity] = Math.round(yaw / QUARTER) & 3
    if (isCar) turnAtCrossings(entity, position, dt)
    const heading = errand.way[entity] * QUARTER
    const side = rightOf(heading, x - nearestStreet(x), z - nearestStreet(z))
    const offsets = isCar ? obstaclesOf(leaf, heading).map((spot) => [spot.x - x, spot.z - z]) : []
    const isClear = (lane: number): boolean =>
      offsets.every(
        ([dx, dz]) =>
          Math.abs(aheadOf(heading, dx, dz) - 9) > 13 || Math.abs(side + rightOf(heading, dx, dz) - lane) > CAR_WIDTH,
      )
    const lane = isCar ? (LANES.find(isClear) ?? KERB_LANE) : side < 0 ? -PAVEMENT : PAVEMENT
    const off = wrap(heading - atan2(lane - side, isCar ? 5 : 2) - yaw)
    let wanted = isCar ? 15 - 8 * Math.min(Math.abs(off), 1) : 2
    for (const [dx, dz] of offsets) {
      const gap = aheadOf(yaw, dx, dz)
      if (gap > 2 && Math.abs(rightOf(yaw, dx, dz)) < CAR_WIDTH) wanted = clamp(2 * (gap - 5.2), 0, wanted)
    }
    const was = lengthOf(velocity.x, velocity.z)
    const speed = was + clamp(wanted - was, -30 * dt, 6 * dt)
    const most = (isCar ? 0.4 + speed / 3 : 5) * dt
    population.split(reference, motionAt(x, z, yaw + clamp(off * 8 * dt, -most, most), speed))
  }

  function leave(leaf: Snapshot, dt: number): void {
    const { entity, position } = leaf
    const distance = distanceOf(position, driver)
    errand.unseenFor[entity] = distance < EARSHOT || isSeen(position.x, position.z) ? 0 : errand.unseenFor[entity] + dt
    if (errand.unseenFor[entity] > UNSEEN_FOR || distance > SIGHT + 50) population.retire(leaf.reference)
    else steer(leaf, dt)
  }

  /** A car that was hit skids to a halt. */
  function skid({ reference, position, velocity, orientation }: Snapshot, dt: number): void {
    const speed = lengthOf(velocity.x, velocity.z)
    const left = Math.max(speed - 22 * dt, 0) / speed
    const yaw = yawOf(orientation)
    const spin = 0.12 * dt * (velocity.x * cos(yaw) - velocity.z * sin(yaw))
    const motion = motionAt(position.x, position.z, yaw + spin)
    for (const car of near(Car, position, 3)) {
      if (car.reference !== reference && car.kept.mode === STILL) pushOff(motion.position, yaw, true, car)
    }
    walls.pushOut(motion.position, 2)
    population.split(reference, { ...motion, velocity: { x: velocity.x * left, y: 0, z: velocity.z * left } })
  }

  const due: number[] = []
  return ({ dt }: Time): void => {
    due.length = 0
    for (const { query, mode } of kinds) {
      for (const entity of query.ids()) if (mode[entity] === LEAVING || mode[entity] === STILL) due.push(entity)
    }
    writeFrustum(view, planes)
    for (const reference of due.sort((a, b) => a - b).map(population.referenceTo)) {
      const leaf = population.inspect(reference)
      if (leaf?.kept.mode === LEAVING) leave(leaf, dt)
      else if (leaf && (leaf.velocity.x !== 0 || leaf.velocity.z !== 0) && population.textOf(reference) !== driver.car)
        skid(leaf, dt)
    }
  }
}
