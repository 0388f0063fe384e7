import { cos, setRotation, sin } from '@farfield/base'
import { defineCollective, defineEffect, defineLeaf, lattice } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'

/** What a sheep keeps when it stops being an entity. */
export const Fleece = defineComponent('Fleece', { wool: field.u8(1) })

/** A live sheep may `stray` this many metres from its place in the flock. */
export const Sheep = defineLeaf({ name: 'sheep', radius: 1, stray: 5, kept: Fleece, conserve: ['wool'] })

/** An effect reaches a sheep whether or not it is an entity. */
export const shear = defineEffect(Sheep, 'shear', (sheep) => {
  sheep.wool = 0
})

/** It ambles in a circle. The path is a function of time, so a flock costs nothing until someone asks where it is. */
const Flock = defineCollective({
  name: 'flock',
  member: Sheep,
  count: 100,
  traits: (draw) => ({ start: draw('start').between(0, 2 * Math.PI) }),
  advance({ start }, time, pose) {
    const heading = start + 0.04 * time
    pose.x = 10 * cos(heading)
    pose.z = -10 * sin(heading)
    setRotation(pose, heading, 0)
  },
  generate: (draw) => ({ offset: draw('place').inDisc(22) }),
})

/** A square of flocks, with enough for so many sheep. It is off centre, so that the shepherd starts among some. */
export const valleyOf = (sheep: number) =>
  lattice(Flock, { name: 'valley', count: Math.ceil(sheep / Flock.count), spacing: 60, centre: { x: 30, y: 0, z: 30 } })
