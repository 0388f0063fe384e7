import { checkNumber, checkPositive, exp, FarfieldError, log } from '@farfield/base'

/** The shape of a front line. No parameter may be negative, and `frontage` and `ramp` must be above 0. */
export interface BattleParameters {
  /**
   * How many of each side are at blows when 100 face 100. A side never has more at blows than it has members. The
   * default is 25.
   */
  frontage: number
  /** The frontage grows as this power of the numbers that began, taken as their harmonic mean. The default is 0.5. */
  widening: number
  /**
   * The frontage is greater for the larger side, and less for the smaller, by this power of the odds. The default is
   * 0.1.
   */
  surrounding: number
  /** The frontage shrinks as this power of the share of fighters that is left. The default is 0.1. */
  thinning: number
  /** The share of the frontage that is at blows as the lines meet. The default is 0.8. */
  opening: number
  /** The time constant, in seconds, with which the rest of the frontage and the odds come in. The default is 5. */
  ramp: number
  /** How many fighters share the wounds, for each one who is at blows. The default is 1.1. */
  depth: number
  /**
   * The variance that each swing adds to the number of swings, from how the lines happen to lie. The default is 0.1.
   */
  luck: number
}

const DEFAULTS: BattleParameters = {
  frontage: 25,
  widening: 0.5,
  surrounding: 0.1,
  thinning: 0.1,
  opening: 0.8,
  ramp: 5,
  depth: 1.1,
  luck: 0.1,
}

export function checkParameters(name: string, given: Partial<BattleParameters> = {}): BattleParameters {
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(DEFAULTS, key))
      throw new FarfieldError(`${name} has no parameter "${key}". It has: ${Object.keys(DEFAULTS).join(', ')}.`)
    if (key === 'frontage' || key === 'ramp') checkPositive(`The ${key} of ${name}`, value)
    else checkNumber(`The ${key} of ${name}`, value, 0)
  }
  return { ...DEFAULTS, ...given }
}

/** How many of a side there are, and the share of those that it began with that it has left. */
export type Strength = readonly [count: number, share: number]

/** How many of a side can strike at once. A line keeps most of its length as the ranks behind it thin. */
export function frontageOf(shape: BattleParameters, side: Strength, other: Strength, sinceContact: number): number {
  const [own, enemy] = [side[0], other[0]]
  if (own === 0 || enemy === 0) return 0
  // The harmonic mean, since it is mostly the smaller side that sets the length.
  const began = 2 / (side[1] / own + other[1] / enemy)
  const size = shape.widening * log(began / 100) + (shape.thinning * log(side[1] * other[1])) / 2
  // The lines meet evenly, and only then does the larger side work round the other's flanks.
  const early = exp(-Math.max(sinceContact, 0) / shape.ramp)
  const cap = shape.frontage * exp(size + (1 - early) * shape.surrounding * log(own / enemy))
  const room = cap * (1 - (1 - shape.opening) * early)
  // It is the lesser of the room and the men, with the corner rounded, since some are always between two foes.
  const crowding = (room * room * room * room) / (own * own * own * own)
  return room / Math.sqrt(Math.sqrt(Math.sqrt(1 + crowding * crowding)))
}
