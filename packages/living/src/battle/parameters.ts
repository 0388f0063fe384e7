import { checkNumber, checkPositive, exp, FarfieldError, log } from '@farfield/base'

/** The shape of a front line. None is negative. */
export interface BattleParameters {
  /** How many of each side are at blows when 100 face 100. */
  frontage: number
  /** It goes as the numbers that began, the odds, and the share that is left, to these three powers. */
  widening: number
  surrounding: number
  thinning: number
  /** The share of the frontage that is at blows as the lines meet, and the seconds over which the rest, and the odds, come in. */
  opening: number
  ramp: number
  /** How many share the wounds, for each one who is at blows. */
  depth: number
  /** The variance in the number of swings, for each swing, that comes of how the lines happen to lie. */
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
