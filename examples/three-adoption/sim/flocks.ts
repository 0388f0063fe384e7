// The same meadow as collectives, so that a sheep need not exist until the saucer is near.
import { defineCollective, defineLeaf } from '@farfield/collective'
import { exact } from '@farfield/memento'
import { defineComponent, field } from '@farfield/soa'
import {
  describeSheep,
  FLOCK_RADIUS,
  FLOCK_SIZE,
  FLOCK_SPACING,
  locateFlock,
  pastureOf,
  ROAMING,
  SHEEP_RADIUS,
} from './meadow'
import { STRAY } from './rules'

export const Looks = defineComponent('Looks', { facing: field.u8() })

const Sheep = defineLeaf({
  name: 'sheep',
  radius: SHEEP_RADIUS,
  kept: Looks,
  memento: { facing: exact(0, 255) },
  stray: STRAY + 1,
})

/** The root's one coordinate is the game's seed. */
const Flock = defineCollective({
  name: 'flock',
  member: Sheep,
  count: FLOCK_SIZE,
  traits: (_, { first, at }) => ({ first, seed: at[0] }),
  advance({ first, seed }, time, pose) {
    locateFlock(seed, first / FLOCK_SIZE, time, pose)
    pose.radius = FLOCK_RADIUS
  },
  generate(_, slot, { first, seed }) {
    const { x, z, facing } = describeSheep(seed, first + slot)
    return { offset: { x, y: 0, z }, kept: { facing } }
  },
})

/** Four by four squares of what has `side` flocks along its side. */
function square(side: number) {
  const reach = ((4 * side - 1) * FLOCK_SPACING) / 2
  return {
    count: 16,
    traits: (_: unknown, { first }: { first: number }) => pastureOf(first / FLOCK_SIZE, { x: 0, z: 0 }),
    advance({ x, z }: { x: number; z: number }, _: number, pose: { x: number; z: number; radius: number }) {
      pose.x = x + reach
      pose.z = z + reach
      // 1.5 is a little over √2, which reaches the corners.
      pose.radius = 1.5 * (reach + ROAMING) + FLOCK_RADIUS
    },
  }
}

const Paddock = defineCollective({ name: 'paddock', member: Flock, ...square(1) })
const Farm = defineCollective({ name: 'farm', member: Paddock, ...square(4) })
const Valley = defineCollective({ name: 'valley', member: Farm, ...square(16) })
export const Meadow = defineCollective({ name: 'meadow', member: Valley, ...square(64) })
