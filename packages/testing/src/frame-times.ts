import fc from 'fast-check'
import { between } from './between'

/** A fast-check arbitrary of frame lengths in seconds, to be repeated: steady rates, uneven ones, and hitches. */
export const frameTimes = (): fc.Arbitrary<readonly number[]> =>
  fc.oneof(
    { withCrossShrink: true },
    { weight: 3, arbitrary: fc.constantFrom(0.1, 0.02, 1 / 30, 1 / 60, 1 / 144).map((dt) => [dt]) },
    fc.array(between(0, 0.1), { minLength: 2, maxLength: 6 }),
    between(0.1, 1).map((hitch) => [hitch, 1 / 60, 1 / 60, 0, 1 / 60]),
  )
