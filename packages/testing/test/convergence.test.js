// `npm run faults` runs these games with faults planted in replication. Set CONVERGENCE_STORIES to play more.
import { checkConvergence } from '@farfield/testing/net'
import { expect, test } from 'vitest'
import { heathWith } from './heath'
import { marchesWith } from './marches'

const runs = Number(process.env.CONVERGENCE_STORIES ?? 0)

test.each([
  ['packs, crews and passengers', heathWith({ groups: true, parts: true }), 5, /a changed leaf across a border/],
  ['walls and live leaves', heathWith({ walls: true, live: true }), 3, /a live leaf/],
  ['refills on a tiny budget', heathWith({ ambient: true, trickle: true }), 2, /a changed leaf|another player/],
  ['an endless heath', heathWith({ endless: true, groups: true }), 2, /a changed leaf|another player/],
  ['villages, carts and battles', marchesWith({ live: true }), 2, /a changed collective/],
  ['endless villages', marchesWith({ endless: true }), 2, /a changed collective/],
])('%s converge', { timeout: runs ? 0 : undefined }, async (_, game, fewest, compared) => {
  const { summary } = await checkConvergence({
    ...game,
    runs: runs || fewest,
    scenes: runs || fewest > 2 ? 40 : 14,
    seed: 2,
  })
  expect(summary).toMatch(compared)
})
