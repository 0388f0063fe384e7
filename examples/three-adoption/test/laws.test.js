import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFoldedGame } from '../sim/folded'
import { STRAY } from '../sim/rules'

/** The stage takes one fixed step at a time. */
function createGame(settings) {
  const game = createFoldedGame(settings)
  return { ...game, step: (_, input) => game.step(input) }
}

/** A sheep that folds on its way back from a fright is in its place at once. */
const stateOf = ({ population, saucer }) => ({
  score: String(saucer.score),
  sheep: [...population.references()].map((sheep) => population.inspect(sheep)?.position),
})

test('the last stage keeps the laws, and catches the sheep that it does at full detail', async () => {
  const { situations } = await checkLaws(createGame, {
    // No budget is tight, since a sheep that was denied could not be caught.
    laws: ['conservation', 'path independence', 'no flicker', 'pairing', 'determinism'],
    settings: { size: 180 },
    commands: fc.record({ steer: fc.constantFrom(-1, 0, 0.4, 1), throttle: fc.constantFrom(1, 1, 0.3) }),
    input: ({ held = { steer: 0, throttle: 0 } }) => held,
    twin: { state: stateOf, tolerance: STRAY },
    runs: 3,
    scenes: 8,
    frames: 100,
  })
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
  expect(situations.conservation).toHaveProperty(['dead leaves were recounted'])
})
