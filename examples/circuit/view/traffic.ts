import type { TrackScope } from '@farfield/spatial'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { Shape } from '../../shared/shape'
import type { Game } from '../sim'
import { PLAYER } from '../sim/cars'

export interface Pose {
  x: number
  z: number
  yaw: number
}

const MOST_DRAWN = 200
const PLAYER_PAINT = 0xff2a1e
const PAINTS = [0x2f7bff, 0xffc61a, 0xf4f4f4, 0x19c9b0, 0x9a6bff, 0x7ddc3a]

/** Where a car is in the displayed frame. A far car may not have ticked for a while, so it is carried on. */
export function poseOf({ race, scheduler: { time } }: Game, car: number, out: Pose): Pose {
  const { cars, course, position, velocity, heading } = race
  const body = cars.body[car]
  const since = time.displayed - cars.clock[car]
  if (body) {
    out.x = position.x[body] + velocity.x[body] * since
    out.z = position.z[body] + velocity.z[body] * since
    out.yaw = heading.yaw[body] + heading.spin[body] * since
  } else {
    const place = race.placeOf(car)
    course.advance(place, cars.speed[car] * since, cars.takesBranch[car], out)
    out.yaw = course.sectors[place.sector].yaw
  }
  return out
}

/** White parts take the car's paint. */
function buildCar(): Shape {
  const car = new Shape()
    .tube(0xffffff, [0, 0.5], 6, [-2.3, 0.16, 0.08, -0.15], [-0.7, 0.46, 0.3], [0.9, 0.52, 0.36], [1.9, 0.3, 0.2])
    .tube(0xffffff, [0, 0.85], 4, [0.25, 0.26, 0.4], [1.7, 0.08, 0.08, -0.15])
    .column(0x30343c, [0, 0.75, -0.1], 6, [0, 0.26], [0.25, 0.24], [0.38, 0.1])
    .box(0xffffff, [0, 0.16, -2.05], [2, 0.07, 0.5])
    .box(0xffffff, [0, 1.08, 1.9], [1.7, 0.07, 0.55])
    .box(0x22242a, [0, 0.12, 0.6], [1.3, 0.16, 2.8])
  for (const side of [-1, 1]) {
    car.tube(0xdddddd, [side * 0.62, 0.42], 4, [-0.5, 0.3, 0.2], [0.2, 0.36, 0.28], [1, 0.12, 0.14])
    car.box(0x55585f, [side * 0.85, 0.65, 1.9], [0.05, 0.6, 0.62])
    for (const z of [-1.3, 1.35]) {
      const rim = (x: number) =>
        Array.from({ length: 10 }, (_, i) => {
          const angle = (i * Math.PI) / 5
          return [side * x, 0.4 + 0.4 * Math.sin(angle), z + 0.4 * Math.cos(angle)] as const
        })
      car.loft(0x26272b, rim(0.72), rim(1.16))
    }
  }
  return car
}

export function createTraffic(game: Game, scope: TrackScope): (renderer: Renderer) => void {
  const shadow = new Shape().tube(0x000000, [0, 0.09], 4, [-2.3, 0.7, 0], [-1.6, 1.3, 0], [2.2, 1.35, 0])
  const shadows = new Batch({ levels: [shadow.mesh()] }, MOST_DRAWN, { isLit: false, opacity: 0.35 })
  const bodies = new Batch({ levels: [buildCar().mesh()] }, MOST_DRAWN)
  const pose = { x: 0, z: 0, yaw: 0 }

  return (renderer) => {
    const { cars, heading, size } = game.race
    for (let car = 0; car < size; car++) {
      // A car on the other side of a join is near, though the window doesn't reach it.
      if (!scope.has(cars.sector[car]) && game.levels.level[car] > 1) continue
      const { x, z, yaw } = poseOf(game, car, pose)
      const lean = cars.body[car] ? heading.spin[cars.body[car]] * cars.speed[car] * -0.002 : 0
      bodies.add(x, 0.06, z, 1, car === PLAYER ? PLAYER_PAINT : PAINTS[car % PAINTS.length]).turn(yaw, 0, lean)
      shadows.add(x, 0, z).turn(yaw)
    }
    bodies.flush(renderer)
    shadows.flush(renderer)
  }
}
