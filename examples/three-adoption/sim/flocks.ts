// The same meadow as collectives, so that a sheep need not exist until the saucer is near.
import { defineCollective, defineLeaf } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'
import { describeSheep, FLOCK_RADIUS, FLOCK_SIZE, FLOCK_SPEED, locateFlock, SHEEP_RADIUS } from './meadow'
import { HERTZ, STRAY } from './rules'

export const Looks = defineComponent('Looks', { facing: field.u8() })

const Sheep = defineLeaf({ name: 'sheep', radius: SHEEP_RADIUS, kept: Looks, stray: STRAY + 1 })

/** The root's coordinates are the game's seed, and the step of the round at which this stage took over. */
const Flock = defineCollective({
  name: 'flock',
  member: Sheep,
  count: FLOCK_SIZE,
  traits: (_, { first, at }) => ({ first, seed: at[0], start: at[1] / HERTZ }),
  advance({ first, seed, start }, time, pose) {
    locateFlock(seed, first / FLOCK_SIZE, start + time, pose)
    // Without this, the first step would generate every sheep to find the radii.
    pose.radius = FLOCK_RADIUS
  },
  topSpeed: FLOCK_SPEED,
  generate(_, slot, { first, seed }) {
    const { x, z, facing } = describeSheep(seed, first + slot)
    return { offset: { x, y: 0, z }, kept: { facing } }
  },
})

export const Meadow = defineCollective({ name: 'meadow', member: Flock, count: 65_536 })
