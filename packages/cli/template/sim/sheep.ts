import { cos, setRotation, sin } from '@farfield/base'
import { defineCollective, defineEffect, defineLeaf } from '@farfield/collective'
import { exact } from '@farfield/memento'
import { defineComponent, field } from '@farfield/soa'

/** What a sheep keeps when it stops being an entity. */
export const Fleece = defineComponent('Fleece', { wool: field.u8(1) })

export const Sheep = defineLeaf({
  name: 'sheep',
  radius: 1,
  stray: 5,
  kept: Fleece,
  memento: { wool: exact(0, 1) },
  conserve: ['wool'],
})

/** An effect reaches a sheep whether or not it is an entity. */
export const shear = defineEffect(Sheep, 'shear', (sheep) => {
  sheep.wool = 0
})

const FLOCK_RADIUS = 22
const ROUND_RADIUS = 10
const FLOCK_SPACING = 60
const FIELD_SPACING = 10 * FLOCK_SPACING

/** A hundred slots make a square of ten by ten, with slot 0 in the middle. */
const columnOf = (slot: number): number => ((Math.floor(slot) + 5) % 10) - 5
const rowOf = (slot: number): number => columnOf(slot / 10)

/** It ambles in a circle. The path is a function of time, so a flock costs nothing until someone asks where it is. */
const Flock = defineCollective({
  name: 'flock',
  member: Sheep,
  count: 100,
  traits: (draw, { slot, first }) => ({
    x: columnOf(first / 10_000) * FIELD_SPACING + columnOf(slot) * FLOCK_SPACING,
    z: rowOf(first / 10_000) * FIELD_SPACING + rowOf(slot) * FLOCK_SPACING,
    start: draw('start').between(0, 2 * Math.PI),
  }),
  advance({ x, z, start }, time, pose) {
    const heading = start + 0.04 * time
    pose.x = x + ROUND_RADIUS * cos(heading)
    pose.z = z - ROUND_RADIUS * sin(heading)
    pose.radius = FLOCK_RADIUS
    setRotation(pose, heading, 0)
  },
  generate: (draw) => ({ offset: draw('place').inDisc(FLOCK_RADIUS) }),
})

const Field = defineCollective({
  name: 'field',
  member: Flock,
  count: 100,
  traits: (_, { slot }) => ({ x: columnOf(slot) * FIELD_SPACING, z: rowOf(slot) * FIELD_SPACING }),
  advance: (place, _time, pose) => Object.assign(pose, place, { radius: 0.8 * FIELD_SPACING }),
})

export const Valley = defineCollective({
  name: 'valley',
  member: Field,
  count: 100,
  traits: () => null,
  advance: (_, _time, pose) => Object.assign(pose, { radius: 8 * FIELD_SPACING }),
})
