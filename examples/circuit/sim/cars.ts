import type { Arena } from '@farfield/base'
import { seedOf, uniform } from '@farfield/memento'
import {
  addRow,
  columnsOf,
  createTable,
  defineComponent,
  despawn,
  field,
  Position,
  spawn,
  Velocity,
  type World,
} from '@farfield/soa'
import { createLapCounter } from '@farfield/spatial'
import { type Course, createCourse, type Place, RING } from './course'

export const PLAYER = 0
export const LANE = 3.6

/** All that a far car is: a row of a table. */
const Car = defineComponent('Car', {
  sector: field.u16(),
  along: field.f64(),
  offset: field.f64(),
  speed: field.f64(),
  /** The share of a sector's limit that the driver dares. */
  pace: field.f64(),
  lane: field.f64(),
  takesBranch: field.u8(),
  clock: field.f64(),
  /** The entity that it has while it is near, or 0. */
  body: field.u32(),
})
const Heading = defineComponent('Heading', { yaw: field.f64(), spin: field.f64() })

export type Race = ReturnType<typeof createRace>

/** A rolling start, with the player on the line and the rivals strung out round the lap ahead. */
function lineUp(seed: number, car: number, size: number, { sectors }: Course) {
  const draw = (key: string): number => uniform(seedOf(seed, car), key)
  if (car === PLAYER) return { pace: 1, takesBranch: Number(draw('branch') < 0.5) }
  const start = 1 + ((RING - 12) * (car - 1)) / size
  const sector = Math.floor(start)
  const lane = ((car % 3) - 1) * LANE
  const along = (start - sector) * sectors[sector].length
  const takesBranch = Number(draw('branch') < 0.35)
  return { sector, along, offset: lane, lane, speed: 12, pace: 0.72 + 0.2 * draw('pace'), takesBranch }
}

export function createRace(seed: number, size: number, world: World, arena: Arena) {
  const course = createCourse(arena)
  const table = createTable([Car], { capacity: size, arena })
  const cars = columnsOf(table, Car)
  const counter = createLapCounter({ track: course.track, capacity: size, arena })
  for (let car = 0; car < size; car++) {
    addRow(table, Car.with(lineUp(seed, car, size, course)))
    counter.place(car, cars.sector[car], cars.along[car])
  }
  const place: Place = { sector: 0, along: 0, offset: 0 }

  /** The result is shared, and valid until the next call. */
  function placeOf(car: number): Place {
    place.sector = cars.sector[car]
    place.along = cars.along[car]
    place.offset = cars.offset[car]
    return place
  }

  return {
    size,
    course,
    world,
    cars,
    counter,
    position: columnsOf(world, Position),
    velocity: columnsOf(world, Velocity),
    heading: columnsOf(world, Heading),
    placeOf,
    moveTo(car: number, { sector, along, offset }: Place): void {
      cars.sector[car] = sector
      cars.along[car] = along
      cars.offset[car] = offset
      counter.move(car, sector, along)
    },
    embody(car: number): void {
      const at = { x: 0, z: 0 }
      const { dx, dz, yaw } = course.sectors[cars.sector[car]]
      course.advance(placeOf(car), 0, 0, at)
      const velocity = Velocity.with({ x: dx * cars.speed[car], z: dz * cars.speed[car] })
      cars.body[car] = spawn(world, Position.with(at), velocity, Heading.with({ yaw }))
    },
    disembody(car: number): void {
      despawn(world, cars.body[car])
      cars.body[car] = 0
      cars.speed[car] = Math.max(0, cars.speed[car])
    },
  }
}
