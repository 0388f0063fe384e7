// A weighted choice is a race: each option waits an exponential time, keyed by its name and divided by its weight.
// No option's time depends on another's, so an edit moves things only to or from the option edited.
// Every step is f32, as in pick.as.ts. Saves depend on every bit of it.
import { nthUniform, seedOf } from '../seed'

/** The options that can win, sorted by name so that the order of a definition doesn't settle ties. */
export interface Race {
  readonly names: readonly string[]
  readonly keys: Int32Array
  /** One over each weight. */
  readonly paces: Float32Array
}

const { fround } = Math

const float = /* @__PURE__ */ new Float32Array(1)
const bits = /* @__PURE__ */ new Int32Array(float.buffer)
const SQRT_HALF_BITS = 0x3f3504f3

/** −log2 of the top 23 bits of a uniform number, to within 0.006% of itself. */
export function waitOf(uniform: number): number {
  float[0] = (uniform * 0x1000000) | 1
  // A mantissa from √½ to √2 keeps the error relative near 1, where the short waits that win come from.
  const exponent = (bits[0] - SQRT_HALF_BITS) >> 23
  bits[0] -= exponent << 23
  const f = float[0] - 1
  let sum = fround(fround(f * fround(0.254754)) + fround(-0.390895))
  sum = fround(fround(f * sum) + fround(0.485307))
  sum = fround(fround(f * sum) + fround(-0.720555))
  sum = fround(fround(f * sum) + fround(1.442646))
  return fround(24 - exponent - fround(f * sum))
}

export const timeOf = (stream: number, key: number, pace: number): number =>
  fround(waitOf(nthUniform(stream, key)) * pace)

export function createRace(weights: Iterable<readonly [string, number]>): Race {
  const runners = [...weights].filter(([, weight]) => weight > 0).sort(([a], [b]) => (a < b ? -1 : 1))
  return {
    names: runners.map(([name]) => name),
    keys: Int32Array.from(runners, ([name]) => seedOf(name)),
    paces: Float32Array.from(runners, ([, weight]) => 1 / weight),
  }
}

/** The winner's place in `names`. With `isEven`, every weight counts as 1. */
export function winnerOf({ keys, paces }: Race, stream: number, isEven: boolean): number {
  let winner = 0
  let best = Number.POSITIVE_INFINITY
  for (let i = 0; i < keys.length; i++) {
    const time = timeOf(stream, keys[i], isEven ? 1 : paces[i])
    if (time < best) {
      best = time
      winner = i
    }
  }
  return winner
}

export const isSurprised = (stream: number, rate: number): boolean => rate > 0 && nthUniform(stream, 0) < rate
