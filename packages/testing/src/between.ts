import fc from 'fast-check'

const STEPS = 1000

/** Evenly spread, unlike `fc.double`, and on a grid, so that stories read well. It shrinks toward `rest`. */
export function between(min: number, max: number, rest = min): fc.Arbitrary<number> {
  const spacing = (max - min) / STEPS
  const below = spacing > 0 ? Math.round((rest - min) / spacing) : 0
  return fc.noBias(fc.integer({ min: 0 - below, max: STEPS - below })).map((step) => rest + step * spacing)
}
