import { cos, sin } from '@farfield/base'
import { LANE, type Race } from './cars'
import { clamp, lengthOf } from './course'
import { accelerationAt, type Input, turnRateAt } from './physics'

const targetSpeed = ({ cars, course }: Race, car: number): number =>
  cars.pace[car] * course.sectors[cars.sector[car]].limit

/** The two ways to run a rival. Both aim for the same speed, so a lap takes about as long either way. */
export function createDriver(race: Race) {
  const { cars, course, position, heading } = race
  const input: Input = { steer: 0, throttle: 0 }
  const aim = { x: 0, z: 0 }

  return {
    /** Near: steers for a point up the road, and passes or follows the cars ahead. The result is shared. */
    decide(car: number, near: Int32Array, count: number): Input {
      const body = cars.body[car]
      const speed = cars.speed[car]
      const dx = -sin(heading.yaw[body])
      const dz = -cos(heading.yaw[body])
      const place = race.placeOf(car)
      let wanted = targetSpeed(race, car)
      let nearest = Number.POSITIVE_INFINITY
      place.offset = cars.lane[car]
      for (let i = 0; i < count; i++) {
        const other = near[i]
        const x = position.x[cars.body[other]] - position.x[body]
        const z = position.z[cars.body[other]] - position.z[body]
        const gap = lengthOf(x, z)
        const closing = Math.max(0, speed - cars.speed[other])
        if (x * dx + z * dz <= 0 || gap > 12 + 2 * closing || gap > nearest) continue
        const theirs = cars.offset[other]
        if (Math.abs(theirs - cars.offset[car]) < 2.6 && gap < 6 + closing / 2) {
          wanted = Math.min(wanted, Math.max(cars.speed[other], 6))
        }
        if (Math.abs(theirs - cars.lane[car]) > 3) continue
        const goesRight = Math.abs(theirs) > LANE / 2 ? theirs < 0 : cars.offset[car] > theirs
        place.offset = theirs + (goesRight ? LANE : -LANE)
        nearest = gap
      }
      const reach = 7 + 0.35 * Math.abs(speed)
      course.advance(place, reach, cars.takesBranch[car], aim)
      const right = (aim.z - position.z[body]) * dx - (aim.x - position.x[body]) * dz
      const turnRate = (2 * right * Math.abs(speed)) / (reach * reach)
      input.steer = clamp(turnRate / Math.max(turnRateAt(speed), 0.01), -1, 1)
      input.throttle = clamp(wanted - speed + 0.5, -1, 1)
      return input
    },

    /** Far: slides along its lane, through anything in the way. */
    cruise(car: number, elapsed: number): void {
      const before = cars.speed[car]
      const place = race.placeOf(car)
      cars.speed[car] = Math.min(targetSpeed(race, car), before + accelerationAt(before) * elapsed)
      place.offset += clamp(cars.lane[car] - place.offset, -elapsed, elapsed)
      course.advance(place, ((before + cars.speed[car]) / 2) * elapsed, cars.takesBranch[car], aim)
      race.moveTo(car, place)
    },
  }
}
