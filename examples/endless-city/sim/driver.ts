// How the player and the camera move.
import { checkNumber, checkPositive, cos, FarfieldError, setRotation, sin, type View } from '@farfield/base'
import type { Walls } from './blocks'
import { clamp, KERB_LANE, type Spot, wrap } from './grid'

export const TOP_SPEED = 60
export const ACTS = ['door', 'lift', 'honk', 'drop', 'moon'] as const
export type Act = (typeof ACTS)[number]

/** Everything that the player gives a step, the viewport included. */
export interface Input {
  /** From -1 to 1. */
  readonly ahead?: number
  readonly right?: number
  /** Done once, in the next fixed step. */
  readonly act?: Act
  readonly width?: number
  readonly height?: number
  /** Puts the player there first. `yaw` is in radians to the left of north. */
  readonly place?: Spot & { readonly yaw: number; readonly speed?: number }
  /** A ghost passes through everything, and no driver sees it. */
  readonly isGhost?: boolean
}

export const createDriver = () => ({
  x: KERB_LANE,
  y: 0,
  z: -24,
  vx: 0,
  vz: 0,
  yaw: 0,
  speed: 0,
  /** The camera's yaw, and its metres behind. */
  look: 0,
  boom: 9,
  ahead: 0,
  right: 0,
  /** Waiting for a step, as an index of ACTS. */
  act: -1,
  isGhost: false,
  isDriving: true,
  /** The address of the car. The first has none until it matters, so that an untouched trip stores nothing. */
  car: '',
})
export type Driver = ReturnType<typeof createDriver>

export function obey(driver: Driver, view: View, input: Input): void {
  const { ahead = 0, right = 0, act, width = 1280, height = 720, place, isGhost = false } = input
  const { x, z, yaw, speed = 0 } = place ?? driver
  checkNumber("The sum of an input's numbers", ahead + right + x + z + yaw + speed)
  checkPositive("The lesser of an input's width and height", Math.min(width, height))
  if (act !== undefined && !ACTS.includes(act))
    throw new FarfieldError(`An input's act must be one of ${ACTS.join(', ')}, but is ${act}.`)
  Object.assign(driver, { ahead: clamp(ahead, -1, 1), right: clamp(right, -1, 1), isGhost })
  if (act) driver.act = ACTS.indexOf(act)
  if (place) Object.assign(driver, { x, z, yaw, speed, look: yaw, vx: -sin(yaw) * speed, vz: -cos(yaw) * speed })
  view.width = width
  view.height = height
}

function drive(driver: Driver, dt: number): void {
  const { ahead, speed } = driver
  const isBraking = ahead * speed < 0
  const pull = isBraking ? 34 * ahead : ahead * (14 - Math.abs(speed) / 6)
  const drag = ahead === 0 ? clamp(speed / dt, -5, 5) : 0
  driver.speed = clamp(speed + (pull - drag) * dt, -10, TOP_SPEED)
  // Tight at a crawl, and gentle flat out.
  driver.yaw -= (driver.right * dt * driver.speed) / (3.4 + (driver.speed * driver.speed) / 48)
}

export function move(driver: Driver, walls: Walls, dt: number): void {
  if (driver.isDriving) drive(driver, dt)
  else {
    driver.speed = driver.ahead * (driver.ahead > 0 ? 5 : 2)
    driver.yaw -= driver.right * 2.6 * dt
  }
  driver.vx = -sin(driver.yaw) * driver.speed
  driver.vz = -cos(driver.yaw) * driver.speed
  driver.x += driver.vx * dt
  driver.z += driver.vz * dt
  const pushed = driver.isGhost ? 0 : walls.pushOut(driver, driver.isDriving ? 1.7 : 0.5)
  // A glancing blow costs little speed, and a square one all of it.
  const squareness = Math.min(pushed / (Math.abs(driver.speed) * dt + 1e-9), 1)
  driver.speed *= 1 - 0.8 * squareness * squareness

  driver.look += wrap(driver.yaw - driver.look) * 5 * dt
  const longest = driver.isDriving ? 9 + Math.abs(driver.speed) / 25 : 5.5
  let boom = 1
  while (
    boom < longest &&
    !walls.heightAt(driver.x + (boom + 1) * sin(driver.look), driver.z + (boom + 1) * cos(driver.look))
  )
    boom++
  boom = Math.min(boom, longest)
  driver.boom += (boom - driver.boom) * (boom < driver.boom ? 14 : 3) * dt
}

/** Puts a view above and behind someone. */
export function follow(view: View, { x, z, look, boom }: Pick<Driver, 'x' | 'z' | 'look' | 'boom'>): void {
  view.x = x + boom * sin(look)
  view.y = 1.9 + 0.22 * boom
  view.z = z + boom * cos(look)
  setRotation(view, look, -0.13)
}
