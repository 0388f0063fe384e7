import type { Point } from '@farfield/base'
import { type Collective, defineCollective, defineLeaf, type KeptOf } from '@farfield/collective'
import { type Draw, fraction } from '@farfield/memento'
import { defineComponent, field } from '@farfield/soa'
import { boundStretch, flySortie, planSortie, planStretch, SQUADRON_SIZE, TOP_SPEED } from './sortie'

export const FULL_HEALTH = 3
const PILOTS = 0xffffff

/** What an aircraft keeps when it folds. */
export const Airframe = defineComponent('Airframe', {
  health: field.u8(FULL_HEALTH),
  /** The share of the canopy that is broken. */
  glass: field.f32(),
  lostWing: field.enum(['none', 'left', 'right']),
  /** The seed of the pilot's habits and luck. */
  pilot: field.u32(),
  isRaider: field.bool(),
})

/** The push away from shells that an aircraft has noticed since its last tick. */
export const Dodge = defineComponent('Dodge', { x: field.f32(), y: field.f32(), z: field.f32() })

export const Aircraft = defineLeaf({
  name: 'aircraft',
  radius: 8,
  stray: 16,
  kept: Airframe,
  memento: { glass: fraction() },
  transient: [Dodge],
})

export type Kept = KeptOf<typeof Aircraft>

/** Two tiers, each a triangle of ten flights, each a V of five. */
function takeSlot(draw: Draw, slot: number): Point {
  const wingman = (slot % 5) - 2
  const flight = Math.floor(slot / 5) % 10
  const row = Math.floor((Math.sqrt(8 * flight + 1) - 1) / 2)
  const across = flight - (row * (row + 1)) / 2 - row / 2
  const tier = slot < 50 ? -1 : 1
  return {
    x: across * 84 + wingman * 17 + draw('x').between(-3, 3),
    y: tier * 22 + row * 7 - 10 + draw('y').between(-7, 7),
    z: row * 56 + Math.abs(wingman) * 13 + tier * 12 - 145 + draw('z').between(-4, 4),
  }
}

export const Squadron = defineCollective({
  name: 'squadron',
  member: Aircraft,
  count: SQUADRON_SIZE,
  traits: planSortie,
  advance: flySortie,
  topSpeed: TOP_SPEED,
  generate: (draw, slot, sortie) => ({
    offset: takeSlot(draw, slot),
    kept: { pilot: draw('pilot').integer(0, PILOTS), isRaider: Number(sortie.isRaider) },
  }),
})

const tenOf = (member: Collective<unknown, Kept>, name: string): Collective<unknown, Kept> =>
  defineCollective({ name, member, count: 10, traits: planStretch, advance: boundStretch, topSpeed: TOP_SPEED })

/** A billion aircraft. A smaller world is its front, so the same seed gives the same first waves at any size. */
export const Armada = ['wave', 'wing', 'division', 'corps', 'fleet', 'host', 'armada'].reduce(tenOf, Squadron)
