// A squadron that has lost most of its aircraft flies over to another, and takes its orders.
import type { Point } from '@farfield/base'
import type { RegroupingOptions } from '@farfield/living'
import { type Kept, Squadron } from './armada'
import { type Sortie, SQUADRON_SIZE } from './sortie'

/** Tiers of Vs of five above the squadron's own two, inside its sphere. */
function place(number: number): Point {
  const wingman = (number % 5) - 2
  const flight = Math.floor(number / 5)
  return {
    x: ((flight % 2) - 0.5) * 90 + wingman * 17,
    y: 70 + 20 * Math.floor(flight / 10),
    z: (Math.floor(flight / 2) % 5) * 36 + Math.abs(wingman) * 13 - 90,
  }
}

export const RE_FORMING = {
  kind: Squadron,
  every: 2,
  within: 1500,
  mergeBelow: SQUADRON_SIZE / 2,
  // So even a squadron that has lost nobody has room for what is left of another.
  most: 1.5 * SQUADRON_SIZE,
  sideOfGroup: ({ traits }: { traits: Sortie }) => (traits.isRaider ? 'raiders' : 'escorts'),
  place,
} satisfies RegroupingOptions<Sortie, Kept>
