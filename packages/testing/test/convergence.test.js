// `npm run faults` runs these games with faults planted in replication. Set STORIES to play more of each.
import { checkConvergence } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import { heathWith } from './heath'
import { marchesWith } from './marches'

const runs = Number(process.env.STORIES ?? 0)

test.each([
  ['packs, crews and passengers', heathWith({ groups: true, parts: true }), 6, 'a changed leaf across a border'],
  ['walls and live leaves', heathWith({ walls: true, live: true }), 3, 'a live leaf'],
  ['refills on a tiny budget', heathWith({ ambient: true, trickle: true }), 2, 'another player'],
  ['an endless heath', heathWith({ endless: true, groups: true }), 2, 'another player'],
  ['villages, carts and battles', marchesWith({ live: true }), 2, 'a changed collective'],
  ['endless villages', marchesWith({ endless: true }), 2, 'a changed collective'],
])('%s converge', { timeout: runs ? 0 : undefined }, async (_, game, fewest, compared) => {
  const { situations } = await checkConvergence({ ...game, runs: runs || fewest, scenes: 40, seed: 1 })
  expect(Object.keys(situations.convergence)).toContain(`${compared} was compared`)
})
