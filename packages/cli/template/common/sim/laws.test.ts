import { checkLaws } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGame } from './game'

const SIZE = 200

test('the game keeps the laws, wherever the shepherd goes', { timeout: 60_000 }, async () => {
  const report = await checkLaws(createGame, {
    seed: 1,
    runs: 10,
    settings: { size: SIZE, budget: 120 },
    camera: { reach: 200 },
    // A command is a sheep to go and shear. With none, the shepherd goes where the story's camera does.
    commands: fc.option(fc.nat(SIZE - 1), { nil: undefined, freq: 2 }),
    input({ camera, held }, { sheep }) {
      const target = held === undefined ? null : sheep.inspect(held)
      return { x: 0, z: 0, isShearing: target !== null, jumpTo: target?.position ?? camera }
    },
  })
  console.log(report.summary)
  expect(report.situations['round trip']).toHaveProperty(['a changed leaf came back'])
})
