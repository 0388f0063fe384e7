import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame, RANGE } from '../sim/game'

test('the harbour keeps the laws', async () => {
  const { situations } = await checkLaws(createGame, {
    settings: { size: 75, budget: 16 },
    camera: { reach: 35, thresholds: [RANGE] },
    commands: fc.record({ ahead: fc.constantFrom(0, 1), turn: fc.constantFrom(-1, 0, 1), bowls: fc.boolean() }),
    input: ({ camera, held }) => ({ ...held, lookFrom: camera }),
    frameTimes: fc.constant([0.2]),
    runs: 2,
    scenes: 8,
    frames: 5,
  })
  expect(situations['untouched is free']).toHaveProperty(['leaves were visited and left'])
  expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
})
