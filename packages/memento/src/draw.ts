import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'
import { nthUniform, streamOf } from './seed'

/** The ways to read one keyed draw. None has state: the same call always gives the same answer. */
export interface Dice {
  /** From `min` up to `max`. */
  between(min: number, max: number): number
  chance(probability: number): boolean
  /** How many of `rolls` succeed, each with `probability`. A fraction of a roll is that chance of one more. */
  successes(rolls: number, probability: number): number
}

/** Draws by key, so that adding one changes no other. */
export type Draw = (key: string | number) => Dice

const MAX_ROLLS = 1_000_000

function checkProbability(probability: number): number {
  if (probability >= 0 && probability <= 1) return probability
  throw new FarfieldError(`A probability must be from 0 to 1, but is ${probability}.`)
}

class StreamDice implements Dice {
  constructor(private readonly stream: number) {}

  between(min: number, max: number): number {
    return checkNumber('min', min) + (checkNumber('max', max, min) - min) * nthUniform(this.stream, 0)
  }

  chance(probability: number): boolean {
    return nthUniform(this.stream, 0) < checkProbability(probability)
  }

  successes(rolls: number, probability: number): number {
    const whole = checkInteger('The whole number of rolls', Math.floor(rolls), 0, MAX_ROLLS)
    let count = nthUniform(this.stream, whole) < (rolls - whole) * checkProbability(probability) ? 1 : 0
    for (let roll = 0; roll < whole; roll++) if (nthUniform(this.stream, roll) < probability) count++
    return count
  }
}

export const drawFrom =
  (seed: number): Draw =>
  (key) =>
    new StreamDice(streamOf(seed, key))
