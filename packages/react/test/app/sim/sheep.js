import { defineCollective, defineEffect, defineLeaf } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'

export const Vitals = defineComponent('Vitals', { health: field.u8(9) })

export const Sheep = defineLeaf({ name: 'sheep', radius: 1, kept: Vitals })

/** Three in a row, ahead of a camera at the origin. */
export const Flock = defineCollective({
  name: 'flock',
  member: Sheep,
  count: 3,
  position: () => ({ x: 0, y: 0, z: -5 }),
  generate: (_, slot) => ({ offset: { x: 2 * slot - 2, y: 0, z: 0 } }),
})

export const hurt = defineEffect(Sheep, 'hurt', (sheep) => {
  sheep[Object.keys(sheep)[0]] = 1
})
