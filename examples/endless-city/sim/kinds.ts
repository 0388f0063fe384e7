// What cars, people and cones keep.
import { defineEffect, defineLeaf, type KeptOf, type LeafBirth } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'
import { PARTIES } from './guides'
import type { Route, Timetable } from './routes'

const COLOURS = ['red', 'white', 'silver', 'black', 'blue', 'green', 'yellow', 'orange'] as const
/** Whatever the player leaves behind is `still`. Whatever is `leaving` is pinned until it is out of sight. */
const MODES = ['still', 'onSchedule', 'leaving'] as const
export const [STILL, ON_SCHEDULE, LEAVING] = MODES.keys()

export const Duty = defineComponent('Duty', { mode: field.enum(MODES) })
export const SCHEDULED = Duty.with({ mode: 'onSchedule' })

/** Of one that is leaving. `way` is in quarter turns left of north, or -1 until it has chosen. */
export const Errand = defineComponent('Errand', {
  way: field.i8(-1),
  lastTurn: field.u8(),
  sinceTurn: field.f32(9),
  unseenFor: field.f32(),
})

export const Looks = defineComponent('Looks', {
  role: field.enum(['shopper', 'clerk', 'worker', 'child']),
  coat: field.enum(COLOURS),
  /** In centimetres. */
  height: field.u8(),
  name: field.u8(),
})

export const Body = defineComponent('Body', {
  model: field.enum(['coupe', 'saloon', 'van', 'taxi']),
  paint: field.enum(COLOURS),
  dents: field.u8(),
})

/** Each follows the route that its collective's timetable gives it. A fare goes as fast as her taxi. */
const MOVER = {
  traits: ({ group, draw, slot }: LeafBirth<never, Timetable>): Route => group.routeOf(slot, draw),
  path: (route: Route, ...moment: Parameters<Route>) => route(...moment),
  topSpeed: 16,
  transient: [Errand],
}

export const Person = defineLeaf({ ...MOVER, name: 'person', radius: 1.9, stray: 2.5, kept: [Duty, Looks] })

/** What is left of a car that has been rammed too often. */
export const Wreck = defineLeaf({ name: 'wreck', radius: 2.8, kept: [Body] })

export const Car = defineLeaf({
  ...MOVER,
  name: 'car',
  radius: 2.8,
  coast: 0.4,
  kept: [Duty, Body],
  conserve: ['Body.dents'],
  body: Wreck,
  parts: {
    kind: Person,
    count: 4,
    generate(_, seat, { draw, kept }) {
      const occupant = PARTIES[Body.fields.model.options[kept.Body.model]].generate(draw.seed).people[seat]
      // The player's first car was never in traffic.
      return occupant && kept.Duty.mode === ON_SCHEDULE ? [SCHEDULED, Looks.with(occupant)] : null
    },
  },
})
export type CarKept = KeptOf<typeof Car>
export type PersonKept = KeptOf<typeof Person>

export const Cone = defineLeaf({ name: 'cone', radius: 1 })

export const [setCarMode, setPersonMode] = [Car, Person].map((kind) =>
  defineEffect<Pick<CarKept, 'Duty'>>(kind, 'set mode', ({ Duty }, mode) => {
    Duty.mode = mode
  }),
)
export const dent = defineEffect(Car, 'dent', ({ Body }) => {
  Body.dents = Math.min(Body.dents + 1, 15)
})

/** The player's own car takes any number of dents, but another is wrecked by this one. */
const LAST_DENT = 3
export const ram = defineEffect(Car, 'ram', ({ Body }) => (++Body.dents >= LAST_DENT ? 'dead' : undefined))
