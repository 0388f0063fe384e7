// What cars, people and cones keep.
import { defineEffect, defineLeaf, type KeptOf } from '@farfield/collective'
import { exact } from '@farfield/memento'
import type { Generated } from '@farfield/memento/guide'
import { defineComponent, field } from '@farfield/soa'
import { type Citizen, PARTIES } from './guides'

const COLOURS = ['red', 'white', 'silver', 'black', 'blue', 'green', 'yellow', 'orange'] as const
/** Whatever the player leaves behind is `still`. Whatever is `leaving` is pinned until it is out of sight. */
const MODES = ['still', 'onSchedule', 'leaving'] as const
export const [STILL, ON_SCHEDULE, LEAVING] = MODES.keys()
export const MOST_DENTS = 15

/** Of one that is leaving. `way` is in quarter turns left of north, or -1 until it has chosen. */
export const Errand = defineComponent('Errand', {
  way: field.i8(-1),
  lastTurn: field.u8(),
  sinceTurn: field.f32(9),
  unseenFor: field.f32(),
})

export const Looks = defineComponent('Looks', {
  mode: field.enum(MODES),
  role: field.enum(['shopper', 'clerk', 'worker', 'child']),
  coat: field.enum(COLOURS),
  /** In centimetres. */
  height: field.u8(),
  name: field.u8(),
})

export const Person = defineLeaf({
  name: 'person',
  radius: 1.9,
  stray: 2.5,
  kept: Looks,
  memento: { mode: exact(0, 2), role: exact(0, 3), coat: exact(0, 7), height: exact(0, 255), name: exact(0, 255) },
  transient: [Errand],
})

export const personFrom = ({ role, coat, height, name }: Generated<typeof Citizen>) => ({
  mode: ON_SCHEDULE,
  role: Looks.fields.role.codes[role],
  coat: Looks.fields.coat.codes[coat],
  height,
  name,
})

export const Body = defineComponent('Body', {
  mode: field.enum(MODES),
  model: field.enum(['coupe', 'saloon', 'van', 'taxi']),
  paint: field.enum(COLOURS),
  dents: field.u8(),
})

export const Car = defineLeaf({
  name: 'car',
  radius: 2.8,
  coast: 0.4,
  kept: Body,
  memento: { mode: exact(0, 2), model: exact(0, 3), paint: exact(0, 7), dents: exact(0, MOST_DENTS) },
  conserve: ['dents'],
  transient: [Errand],
  parts: {
    kind: Person,
    count: 4,
    generate(_, seat, { draw, kept }) {
      // The player's first car was never in traffic.
      if (kept.mode !== ON_SCHEDULE) return null
      const occupant = PARTIES[Body.fields.model.options[kept.model]].generate(draw.seed).people[seat]
      return occupant ? personFrom(occupant) : null
    },
  },
})

export const Dropped = defineComponent('Dropped', { day: field.u16() })
export const Cone = defineLeaf({ name: 'cone', radius: 1, kept: Dropped, memento: { day: exact(0, 0xffff) } })

export type CarKept = KeptOf<typeof Car>
export type PersonKept = KeptOf<typeof Person>

function setMode(kept: { mode: number }, mode: number): void {
  kept.mode = mode
}

export const setCarMode = defineEffect(Car, 'set mode', setMode)
export const setPersonMode = defineEffect(Person, 'set mode', setMode)
export const dent = defineEffect(Car, 'dent', (car) => {
  car.dents = Math.min(car.dents + 1, MOST_DENTS)
})
