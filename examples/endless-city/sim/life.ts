// The three roots that every chunk has. Each stands at the chunk's middle, and its traits are its members' timetable.
import { checkInteger } from '@farfield/base'
import { type Birth, defineCollective } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import { styleAt } from './blocks'
import { CHUNK } from './grid'
import { CARS, Citizen } from './guides'
import { Body, Car, Looks, Person, SCHEDULED } from './kinds'
import { MOST_CARS, planFares, planStroll, planTraffic, TAXI } from './routes'

const middleOf = ({ at }: Birth) => ({ x: (at[0] + 0.5) * CHUNK, y: 0, z: (at[1] + 0.5) * CHUNK })
const PEOPLE = {
  member: Person,
  position: (_: unknown, birth: Birth) => middleOf(birth),
  generate: (draw: Draw) => ({ with: [SCHEDULED, Looks.with(Citizen.generate(draw.seed))] }),
}

/** `size` is about how many cars and people each chunk has. */
export function defineLife(seed: number, size: number) {
  const cars = Math.min(Math.floor(checkInteger('The size', size, 8, 1000) / 4) + 1, MOST_CARS)
  return [
    defineCollective({
      name: 'traffic',
      member: Car,
      count: cars,
      // Once a minute each car gives way to a stranger, but only after this long out of sight.
      refill: { every: 60, unseenFor: 5 },
      traits: (_, { at }) => ({ ...planTraffic(seed, at), style: styleAt(seed, 2 * at[0], 2 * at[1]) }),
      position: (_, birth) => middleOf(birth),
      generate: (draw, slot, { style }) => ({
        with: [
          SCHEDULED,
          Body.with(slot === TAXI ? { model: 'taxi', paint: 'yellow' } : CARS[style].generate(draw.seed)),
        ],
      }),
    }),
    defineCollective({ ...PEOPLE, name: 'crowd', count: size - cars - 2, traits: () => ({ routeOf: planStroll }) }),
    defineCollective({ ...PEOPLE, name: 'fares', count: 2, traits: (_, { at }) => planFares(seed, at) }),
  ]
}
