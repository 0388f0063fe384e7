// The player, and what walking into people does.
import { checkNumber, checkPositive, cos, type Point, setRotation, sin, type View } from '@farfield/base'
import type { Population, Snapshot } from '@farfield/collective'
import type { Time } from '@farfield/scheduler'
import { bump, Coins, type Kept, Person } from './crowd'
import { keepToStreets } from './streets'

const WALKING = 1.7
const RUNNING = 4.2
const ELBOW_ROOM = 0.6
const SECONDS_BETWEEN_BUMPS = 2
const SPILL = 5

/** Everything that the player gives a step, the viewport included. */
export interface Input {
  /** Of the camera, in radians to the left of north. */
  readonly yaw: number
  /** From -1 to 1, as the camera faces. Standing still touches nobody. */
  readonly ahead?: number
  readonly right?: number
  readonly isRunning?: boolean
  readonly width?: number
  readonly height?: number
  /** Puts the player there first. */
  readonly position?: Pick<Point, 'x' | 'z'>
}

export const createSpy = (x: number, z: number) => ({ x, y: 0.9, z, vx: 0, vz: 0, yaw: 0, isRunning: false, coins: 0 })
export type Spy = ReturnType<typeof createSpy>

export const distanceOf = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z))

export function obey(spy: Spy, view: View, input: Input): void {
  const { yaw, ahead = 0, right = 0, isRunning = false, width = 1280, height = 720, position = spy } = input
  checkNumber("The sum of an input's yaw, steps and position", yaw + ahead + right + position.x + position.z)
  checkPositive("The lesser of an input's width and height", Math.min(width, height))
  const speed = (isRunning ? RUNNING : WALKING) / Math.max(1, Math.sqrt(ahead * ahead + right * right))
  spy.vx = (right * cos(yaw) - ahead * sin(yaw)) * speed
  spy.vz = (-right * sin(yaw) - ahead * cos(yaw)) * speed
  spy.x = position.x
  spy.z = position.z
  spy.yaw = yaw
  spy.isRunning = isRunning
  view.width = width
  view.height = height
}

/** Puts a view above and behind someone. */
export function follow(view: View, x: number, z: number, yaw: number): void {
  view.x = x + 6.5 * sin(yaw)
  view.y = 6.2
  view.z = z + 6.5 * cos(yaw)
  setRotation(view, yaw, -0.43)
}

/** Walks, bumps whoever is in the way, and picks up coins. */
export function createStride(spy: Spy, population: Population): (time: Time) => void {
  const found = new Float64Array(32)

  function spillPurse({ reference, position }: Snapshot<Kept>): void {
    for (const purse of population.carriedBy(reference)) {
      const landing = { x: position.x + (spy.vx - spy.vz) / 2, y: 0, z: position.z + (spy.vz + spy.vx) / 2 }
      keepToStreets(landing)
      population.take(purse, Math.min(SPILL, population.inspect(purse, Coins)?.kept.coins ?? 0), { position: landing })
    }
  }

  return ({ now, dt }) => {
    if (spy.vx === 0 && spy.vz === 0) return
    spy.x += spy.vx * dt
    spy.z += spy.vz * dt
    keepToStreets(spy)
    const count = Math.min(population.withinRadius(spy, 0.8, found), found.length)
    for (let i = 0; i < count; i++) {
      const heap = population.inspect(found[i], Coins)
      const person = population.inspect(found[i], Person)
      if (heap) {
        spy.coins += heap.kept.coins
        population.retire(heap.reference)
      } else if (person && distanceOf(person.position, spy) < ELBOW_ROOM) {
        if (person.kept.bumpedAt.some((second) => now < second + SECONDS_BETWEEN_BUMPS)) continue
        population.send(person.reference, bump, Math.floor(now))
        if (spy.isRunning) spillPurse(person)
      }
    }
  }
}
