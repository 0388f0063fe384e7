// What anyone needs in order to fight, and what both levels know of fighting.
import { cos, sin } from '@farfield/base'
import { Fighter } from '@farfield/living'
import { defineComponent, field } from '@farfield/soa'

export const BLOWS = 4
export const COOLDOWN = 1.2
export const ACCURACY = 0.5
/** In metres: how near two soldiers can stand, and how far one can strike. */
export const BODY = 1
export const REACH = 1.6
/** The metres that one goes in a second, and the seconds from one of the melee's beats to the next. */
export const PACE = 2
export const BEAT = 0.25

const LONG_AGO = -1e9

export const Stance = defineComponent('Stance', {
  isFighting: field.bool(),
  /** Where he stands in the melee, as of a time. His `Position` runs to catch up with that. */
  x: field.f64(),
  z: field.f64(),
  placedAt: field.f64(LONG_AGO),
  isOutOfPlace: field.bool(),
  target: field.entity(),
  /** A unit vector toward the enemy, and the times of his last swing and wound. These are for drawing. */
  facingX: field.f32(),
  facingZ: field.f32(),
  struckAt: field.f64(LONG_AGO),
  hurtAt: field.f64(LONG_AGO),
})

/** A soldier leaves his place by `Deviation`, which is never stored. */
export const SOLDIER = { stray: 60, transient: [Fighter, Stance] }

const GOLDEN_ANGLE = 2.399963229728653

/** A disc of so many soldiers, as close as they stand in a fight. */
export const radiusOf = (soldiers: number): number => 0.8 * Math.sqrt(soldiers)

export const formUp = (_: unknown, slot: number) => ({
  offset: { x: radiusOf(slot) * cos(slot * GOLDEN_ANGLE), y: 0, z: radiusOf(slot) * sin(slot * GOLDEN_ANGLE) },
})
