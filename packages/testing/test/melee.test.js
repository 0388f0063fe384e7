import { calibrate, checkFairness } from '@farfield/testing'
import { expect, test } from 'vitest'
import { COOLDOWN, fair, meleeWith } from './melee.js'

test('a melee that keeps its wounds, ranks and phases gives an observer no advantage', async () => {
  const { comparisons } = await checkFairness({ ...fair, play: meleeWith(null) })
  expect(comparisons.map(({ watch }) => watch)).toEqual(['never', 'never', 'half', 'half', 'flicker', 'flicker'])
  for (const { outcome, watched } of comparisons) if (outcome === 'fallen') expect(watched.mean).toBeGreaterThan(5)
})

test.each([
  ['readies cooldowns', /"fallen" .* with watch "flicker" .* a gap of \+/],
  ['restarts cooldowns', /"fallen" .* with watch "flicker" .* a gap of −/],
  ['spreads wounds evenly', /"fallen" .* with watch "flicker" .* a gap of −/],
  ['forms its ranks again', /"fallen" .* with watch "flicker" .* a gap of −/],
  ['chooses the level by the attacker alone', /with watch "half"/],
])('law 12 catches a melee that %s', async (bug, message) => {
  const watching = [bug.includes('attacker') ? 'half' : 'flicker']
  const error = await checkFairness({ ...fair, watching, play: meleeWith(bug) }).catch((thrown) => thrown)
  expect(error.message).toMatch(/^Law 12 \(no observer advantage\) is broken by the scenario even: /)
  expect(error.message).toMatch(message)
})

test('calibrate recovers the rate of blows from the fine rule', async () => {
  const options = { ...fair, play: meleeWith(null), watching: ['never'], runs: 60, fitRuns: 30 }
  const { parameters } = await calibrate({ ...options, parameters: { rate: 0.25 } })
  expect(parameters.rate).toBeCloseTo(1 / COOLDOWN, 1)
})
