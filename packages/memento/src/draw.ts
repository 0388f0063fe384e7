import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import { drawBinomial } from './draw-binomial'
import { checkIntegerRange, drawInteger, drawShuffled } from './draw-integers'
import { drawNormal } from './draw-normal'
import { drawInBox, drawInDisc, drawInSphere, drawOnSphere } from './draw-points'
import { nthUniform, streamOf } from './seed'

/** The ways to read one keyed draw. None has state: the same call always gives the same answer. */
export interface Dice {
  /** Gives a number from `min` up to `max`. */
  between(min: number, max: number): number
  /** Gives a whole number from `min` to `max`, both included, without bias. The ends may be any safe integers. */
  integer(min: number, max: number): number
  /** Gives a number on a bell curve, never more than 6.34 deviations from the mean. */
  normal(mean: number, deviation: number): number
  /** Gives true with this probability, from 0 to 1. */
  chance(probability: number): boolean
  /**
   * Says how many of up to a million `rolls` succeed, each with `probability`. Half a roll is half a chance of one
   * more.
   */
  successes(rolls: number, probability: number): number
  /** Says how many of any whole number of trials succeed. Its time follows the answer, and not the number of trials. */
  binomial(trials: number, probability: number): number
  /** Gives one item, each as likely as any other. */
  pick<Item>(list: ArrayLike<Item>): Item
  /** Gives a shuffled copy. An item that is added at the end of the list displaces at most one other. */
  shuffle<Item>(list: ArrayLike<Item>): Item[]
  /** Gives a new point in a disc around the origin, evenly by area. The disc is on the XZ plane by default. */
  inDisc(radius: number, plane?: 'xz' | 'xy'): Point
  /** Gives a new point in a sphere around the origin, evenly by volume. */
  inSphere(radius: number): Point
  /**
   * Gives a new point on the surface of a sphere around the origin, evenly by area. With a radius of 1, it is a
   * direction.
   */
  onSphere(radius: number): Point
  /** Gives a new point in a box around the origin, which has these whole sizes along X, Y and Z. */
  inBox(width: number, height: number, depth: number): Point
}

/** Takes a key, and returns the dice for that key. So adding a draw changes no other. */
export interface Draw {
  (key: string | number): Dice
  /** The seed that every draw comes from. */
  readonly seed: number
}

const MAX_ROLLS = 1_000_000

function checkProbability(probability: number): number {
  if (probability >= 0 && probability <= 1) return probability
  throw new FarfieldError(`A probability must be from 0 to 1, but is ${probability}.`)
}

function checkList<Item>(list: ArrayLike<Item>): ArrayLike<Item> {
  if (Number.isInteger(list?.length)) return list
  throw new FarfieldError(`A list to draw from must be an array, but is ${String(list)}.`)
}

const checkRadius = (radius: number): number => checkNumber('A radius', radius, 0)

class StreamDice implements Dice {
  constructor(private readonly stream: number) {}

  between(min: number, max: number): number {
    return checkNumber('min', min) + (checkNumber('max', max, min) - min) * nthUniform(this.stream, 0)
  }

  integer(min: number, max: number): number {
    checkIntegerRange(min, max)
    return drawInteger(this.stream, min, max)
  }

  normal(mean: number, deviation: number): number {
    return drawNormal(this.stream, checkNumber('A mean', mean), checkNumber('A deviation', deviation, 0))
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

  binomial(trials: number, probability: number): number {
    checkInteger('The number of trials', trials, 0, Number.MAX_SAFE_INTEGER)
    return drawBinomial(this.stream, trials, checkProbability(probability))
  }

  pick<Item>(list: ArrayLike<Item>): Item {
    if (checkList(list).length === 0) throw new FarfieldError('A list to pick from must have an item, but is empty.')
    return list[drawInteger(this.stream, 0, list.length - 1)]
  }

  shuffle<Item>(list: ArrayLike<Item>): Item[] {
    return drawShuffled(this.stream, checkList(list))
  }

  inDisc(radius: number, plane: 'xz' | 'xy' = 'xz'): Point {
    if (plane !== 'xz' && plane !== 'xy')
      throw new FarfieldError(`A disc's plane must be 'xz' or 'xy', but is ${plane}.`)
    const point = drawInDisc(this.stream, checkRadius(radius))
    return plane === 'xz' ? point : { x: point.x, y: point.z, z: 0 }
  }

  inSphere(radius: number): Point {
    return drawInSphere(this.stream, checkRadius(radius))
  }

  onSphere(radius: number): Point {
    return drawOnSphere(this.stream, checkRadius(radius))
  }

  inBox(width: number, height: number, depth: number): Point {
    checkNumber('A width', width, 0)
    checkNumber('A height', height, 0)
    checkNumber('A depth', depth, 0)
    return drawInBox(this.stream, width, height, depth)
  }
}

/** Returns the draws of one seed, which must be a 32-bit whole number such as `seedOf` gives. */
export function drawFrom(seed: number): Draw {
  const draw = (key: string | number): Dice => new StreamDice(streamOf(seed, key))
  draw.seed = seed
  return draw
}
