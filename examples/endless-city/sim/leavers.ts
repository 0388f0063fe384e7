// Cars and people that have left their schedule. Each makes for somewhere out of sight, and only there is it retired.
import { atan2, cos, type Hider, sin, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Population, Snapshot } from '@farfield/collective'
import type { Time } from '@farfield/scheduler'
import { attach, columnsOf, queryOf, Velocity } from '@farfield/soa'
import type { Walls } from './blocks'
import { createNear, pushOff } from './contact'
import type { Driver } from './driver'
import {
  clamp,
  distanceOf,
  KERB_LANE,
  LANE,
  lengthOf,
  nearestStreet,
  PAVEMENT,
  SIGHT,
  type Spot,
  TALLEST,
  wrap,
} from './grid'
import { Car, type CarKept, Duty, Errand, LEAVING, ON_SCHEDULE, STILL } from './kinds'
import { aheadOf, facing, rightOf, spotBeside, yawOf } from './motion'
import { isIndoors, type Skyline } from './skyline'

const UNSEEN_FOR = 3
/** Nothing goes while it is this near, since the player could turn round. */
const EARSHOT = 30
/** In order of liking. The last two overtake. */
const LANES = [KERB_LANE, LANE, -LANE, -KERB_LANE]
const CAR_WIDTH = 2.4
const QUARTER = Math.PI / 2

export function createLeavers(population: Population, driver: Driver, view: View, walls: Walls, skyline: Skyline) {
  const { world } = population
  const errand = columnsOf(world, Errand)
  const { mode } = columnsOf(world, Duty)
  const movers = queryOf(world, [Duty])
  const near = createNear(population, driver)
  const planes = new Float64Array(24)
  /** Drawn in a step only if something in view is asked about. */
  let houses: Hider | undefined

  function isSeen(x: number, z: number): boolean {
    if (lengthOf(x - view.x, z - view.z) > SIGHT + 3) return false
    if (!touchesFrustum(planes, x - view.x, -view.y, z - view.z, 3)) return false
    houses ??= skyline.draw(view)
    return isIndoors(walls, view) || !houses.hidesBox(x - 3, 0, z - 3, x + 3, TALLEST, z + 3)
  }

  /** Of the ways on from a crossing, one that the player can't see down, then one that doesn't circle, then the farthest. */
  function chooseTurn(x: number, z: number, way: number, lastTurn: number): number {
    const scores = [0, 3, 1].map((turn) => {
      const end = spotBeside({ x, z }, (way + turn) * QUARTER, 0, 40)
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
      kept.Duty.mode === STILL || (kept.Duty.mode === LEAVING && aheadOf(heading, velocity.x, velocity.z) > -0.5)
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

  /** How far something is to the right of the middle of its street. */
  const sideOf = ({ x, z }: Spot, heading: number) => rightOf(heading, x - nearestStreet(x), z - nearestStreet(z))

  /** A car takes a lane that is clear, and slows for what is in front of it. */
  function steer(car: Snapshot, dt: number): void {
    const { entity, position, velocity } = car
    const yaw = yawOf(car.orientation)
    turnAtCrossings(entity, position, dt)
    const heading = errand.way[entity] * QUARTER
    const side = sideOf(position, heading)
    const offsets = obstaclesOf(car, heading).map(({ x, z }) => [x - position.x, z - position.z])
    const isClear = (lane: number): boolean =>
      offsets.every(
        ([dx, dz]) =>
          Math.abs(aheadOf(heading, dx, dz) - 9) > 13 || Math.abs(side + rightOf(heading, dx, dz) - lane) > CAR_WIDTH,
      )
    const off = wrap(heading - atan2((LANES.find(isClear) ?? KERB_LANE) - side, 5) - yaw)
    let wanted = 15 - 8 * Math.min(Math.abs(off), 1)
    for (const [dx, dz] of offsets) {
      const gap = aheadOf(yaw, dx, dz)
      if (gap > 2 && Math.abs(rightOf(yaw, dx, dz)) < CAR_WIDTH) wanted = clamp(2 * (gap - 5.2), 0, wanted)
    }
    const was = lengthOf(velocity.x, velocity.z)
    const speed = was + clamp(wanted - was, -30 * dt, 6 * dt)
    const most = (0.4 + speed / 3) * dt
    const turned = yaw + clamp(off * 8 * dt, -most, most)
    attach(world, entity, Velocity.with({ x: -sin(turned) * speed, z: -cos(turned) * speed }), facing(turned))
  }

  /** A person makes for the nearer pavement, and walks along it for longer than anyone would follow. */
  function setOut({ reference, entity, kind, position, orientation }: Snapshot): void {
    errand.way[entity] = Math.round(yawOf(orientation) / QUARTER) & 3
    const heading = errand.way[entity] * QUARTER
    const side = sideOf(position, heading)
    const route = [2, 5000].map((ahead) => spotBeside(position, heading, (side < 0 ? -1 : 1) * PAVEMENT - side, ahead))
    if (kind !== Car) population.travel(reference, route, { speed: 2 })
  }

  function leave(leaf: Snapshot, dt: number): void {
    const { entity, position } = leaf
    const distance = distanceOf(position, driver)
    if (errand.way[entity] < 0) setOut(leaf)
    errand.unseenFor[entity] = distance < EARSHOT || isSeen(position.x, position.z) ? 0 : errand.unseenFor[entity] + dt
    if (errand.unseenFor[entity] > UNSEEN_FOR || distance > SIGHT + 50) population.retire(leaf.reference)
    else if (leaf.kind === Car) steer(leaf, dt)
  }

  /** A car that was hit skids to a halt, and glances off houses and parked cars. */
  function skid({ reference, entity, position, velocity, orientation }: Snapshot, dt: number): void {
    const yaw = yawOf(orientation)
    const next = { x: position.x + velocity.x * dt, z: position.z + velocity.z * dt }
    for (const car of near(Car, position, 3)) {
      if (car.reference !== reference && car.kept.Duty.mode === STILL) pushOff(next, yaw, true, car)
    }
    walls.pushOut(next, 2)
    const speed = Math.max(lengthOf(velocity.x, velocity.z) - 22 * dt, 0)
    const scale = Math.min(speed / (distanceOf(next, position) + 1e-9), 1 / dt)
    const slowed = Velocity.with({ x: (next.x - position.x) * scale, z: (next.z - position.z) * scale })
    attach(world, entity, slowed, facing(yaw + 0.12 * dt * rightOf(yaw, velocity.x, velocity.z)))
  }

  const due: number[] = []
  return ({ dt }: Time): void => {
    due.length = 0
    for (const entity of movers.ids()) if (mode[entity] !== ON_SCHEDULE) due.push(entity)
    writeFrustum(view, planes)
    houses = undefined
    for (const entity of due.sort((a, b) => a - b)) {
      const leaf = population.inspect(population.referenceTo(entity)) as Snapshot
      if (mode[entity] === LEAVING) leave(leaf, dt)
      else if (leaf.velocity.x !== 0 || leaf.velocity.z !== 0) skid(leaf, dt)
    }
  }
}
