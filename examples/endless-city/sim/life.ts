// The four roots that every chunk has. Each car and walker is a collective of one, so that it has a route of its own.
import { checkInteger } from '@farfield/base'
import { type Birth, defineCollective, type Pose } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import { styleAt } from './blocks'
import { BLOCK, CHUNK } from './grid'
import { CARS, Citizen } from './guides'
import { Body, Car, ON_SCHEDULE, Person, personFrom } from './kinds'
import { CARS_PER_LOOP, planCab, planDrive, planStroll, writeDrive, writeFare, writeStroll, writeTaxi } from './routes'

/** Once a minute each car gives way to a stranger, but only after this long out of sight. */
const REFILL = { every: 60, unseenFor: 5 }
const offset = { x: 0, y: 0, z: 0 }
const { model, paint } = Body.fields

/** The sphere around a square of so many blocks, and the streets that border it. */
const around = (x: number, z: number, blocks: number) => ({
  x: x + (blocks * BLOCK) / 2,
  z: z + (blocks * BLOCK) / 2,
  radius: 0.75 * blocks * BLOCK,
})
const aroundChunk =
  (blocks: number) =>
  (_: Draw, { at }: Birth) =>
    around(at[0] * CHUNK, at[1] * CHUNK, blocks)
function stay(sphere: ReturnType<typeof around>, _: number, pose: Pose): void {
  pose.x = sphere.x
  pose.z = sphere.z
  pose.radius = sphere.radius
}
const cornerOf = (at: readonly number[], block: number): [number, number] => [
  at[0] * CHUNK + (block & 1) * BLOCK,
  at[1] * CHUNK + (block >> 1) * BLOCK,
]
const generatePerson = (draw: Draw) => ({ offset, kept: personFrom(Citizen.generate(draw.seed)) })

/** `size` is about how many cars and people each chunk has. */
export function defineLife(seed: number, size: number) {
  checkInteger('The size', size, 8, 1000)
  const cars = Math.min(Math.floor(size / 4), 2 * CARS_PER_LOOP)
  const walkers = Math.ceil((size - cars - 3) / 4)

  const Drive = defineCollective({
    name: 'drive',
    member: Car,
    count: 1,
    refill: REFILL,
    traits: (_, { at, slot }) => ({ route: planDrive(seed, at, slot), style: styleAt(seed, 2 * at[0], 2 * at[1]) }),
    advance: ({ route }, time, pose) => writeDrive(route, time, pose),
    generate(draw, _, { style }) {
      const looks = CARS[style].generate(draw.seed)
      return { offset, kept: { mode: ON_SCHEDULE, model: model.codes[looks.model], paint: paint.codes[looks.paint] } }
    },
  })

  // Walkers live on their block. With no refill, a step need not ask which of the far ones are being watched.
  const Stroll = defineCollective({
    name: 'stroll',
    member: Person,
    count: 1,
    traits: (draw, { at, first }) => planStroll(draw, ...cornerOf(at, Math.floor(first / walkers))),
    advance: writeStroll,
    generate: generatePerson,
  })
  const Pavement = defineCollective({
    name: 'pavement',
    member: Stroll,
    count: walkers,
    traits: (_, { at, slot }) => around(...cornerOf(at, slot), 1),
    advance: stay,
  })

  const Fare = defineCollective({
    name: 'fare',
    member: Person,
    count: 1,
    traits: (_, { at, slot }) => ({ cab: planCab(seed, at), slot }),
    advance: writeFare,
    generate: generatePerson,
  })

  return [
    defineCollective({ name: 'traffic', member: Drive, count: cars, traits: aroundChunk(3), advance: stay }),
    defineCollective({ name: 'crowd', member: Pavement, count: 4, traits: aroundChunk(2), advance: stay }),
    defineCollective({ name: 'fares', member: Fare, count: 2, traits: aroundChunk(3), advance: stay }),
    defineCollective({
      name: 'taxi',
      member: Car,
      count: 1,
      traits: (_, { at }) => planCab(seed, at),
      advance: writeTaxi,
      generate: () => ({ offset, kept: { mode: ON_SCHEDULE, model: model.codes.taxi, paint: paint.codes.yellow } }),
    }),
  ]
}
