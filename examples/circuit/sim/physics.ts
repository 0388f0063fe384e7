import { cos, sin } from '@farfield/base'
import type { Race } from './cars'
import { BARRIER, clamp, EDGE, lengthOf } from './course'

/** Each is from −1 to 1. `steer` is to the right, and a negative `throttle` brakes and then reverses. */
export interface Input {
  steer: number
  throttle: number
}

const ENGINE = 13
const BRAKES = 24
const DRAG = 0.0036
const GRIP = 27
const TURNING_RADIUS = 7
/** Cars collide as capsules. */
const WIDTH = 2.4
const LENGTH = 4.6

export const accelerationAt = (speed: number): number => ENGINE - DRAG * speed * speed
/** Radians a second at full lock. */
export const turnRateAt = (speed: number): number => Math.min(Math.abs(speed) / TURNING_RADIUS, GRIP / Math.abs(speed))

/** Moves a car that has a body: engine, tyres, grass and barriers. */
export function drive(race: Race, car: number, { steer, throttle }: Input, dt: number): void {
  const { cars, course, position, velocity, heading } = race
  const body = cars.body[car]
  heading.spin[body] +=
    (-steer * Math.sign(cars.speed[car]) * turnRateAt(cars.speed[car]) - heading.spin[body]) * 9 * dt
  heading.yaw[body] += heading.spin[body] * dt
  const dx = -sin(heading.yaw[body])
  const dz = -cos(heading.yaw[body])
  let speed = velocity.x[body] * dx + velocity.z[body] * dz
  const slide = (velocity.z[body] * dx - velocity.x[body] * dz) * (1 - 8 * dt)
  const force = throttle * (throttle > 0 ? ENGINE : speed > 0 ? BRAKES : ENGINE / 3)
  const grass = Math.abs(cars.offset[car]) > EDGE + 1 ? 0.6 : 0
  speed += (force - speed * (DRAG * Math.abs(speed) + grass)) * dt
  cars.speed[car] = speed
  velocity.x[body] = dx * speed - dz * slide
  velocity.z[body] = dz * speed + dx * slide
  position.x[body] += velocity.x[body] * dt
  position.z[body] += velocity.z[body] * dt

  const place = race.placeOf(car)
  course.locate(place, position.x[body], position.z[body], cars.takesBranch[car])
  const excess = place.offset - clamp(place.offset, WIDTH / 2 - BARRIER, BARRIER - WIDTH / 2)
  if (excess !== 0) {
    const road = course.sectors[place.sector]
    const outward = velocity.z[body] * road.dx - velocity.x[body] * road.dz
    push(race, body, road.dz, -road.dx, excess, outward * excess > 0 ? 1.3 * outward : 0)
    // The barrier swings the nose along itself, so that nobody sticks to it.
    heading.yaw[body] += (dz * road.dx - dx * road.dz) * Math.sign(dx * road.dx + dz * road.dz) * 3 * dt
    place.offset -= excess
  }
  race.moveTo(car, place)
}

function push({ position, velocity }: Race, body: number, x: number, z: number, metres: number, speed: number): void {
  position.x[body] += x * metres
  position.z[body] += z * metres
  velocity.x[body] += x * speed
  velocity.z[body] += z * speed
}

function bump(race: Race, a: number, b: number): void {
  const { position, velocity, heading } = race
  let x = position.x[a] - position.x[b]
  let z = position.z[a] - position.z[b]
  if (lengthOf(x, z) >= LENGTH) return
  // Two cars that touch point nearly the same way, so one axis serves for both.
  const dx = sin(heading.yaw[a])
  const dz = cos(heading.yaw[a])
  const overlap = clamp(x * dx + z * dz, WIDTH - LENGTH, LENGTH - WIDTH)
  x -= dx * overlap
  z -= dz * overlap
  const distance = lengthOf(x, z)
  if (distance >= WIDTH || distance === 0) return
  x /= distance
  z /= distance
  const closing = Math.max(0, (velocity.x[b] - velocity.x[a]) * x + (velocity.z[b] - velocity.z[a]) * z)
  push(race, a, x, z, (WIDTH - distance) / 2, closing * 0.6)
  push(race, b, -x, -z, (WIDTH - distance) / 2, closing * 0.6)
}

/** Tries every pair of near cars, which the budget keeps few. */
export function collide(race: Race, near: Int32Array, count: number): void {
  const { body } = race.cars
  for (let i = 1; i < count; i++) for (let j = 0; j < i; j++) bump(race, body[near[i]], body[near[j]])
}
