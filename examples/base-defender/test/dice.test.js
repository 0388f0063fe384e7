import { expect, test } from 'vitest'
import { createGame } from '../sim'

const GAMES = 80
const AHEAD = { yaw: 0, pitch: 0.2, fire: false }
/** A fair test passes this many standard errors all but once in 2,000 tries. */
const LIMIT = 3.5

/** The hits on the base from one pass of a squadron of 8, in each game. */
function sample(options, kind, firstSeed) {
  return Array.from({ length: GAMES }, (_, i) => {
    const game = createGame({ size: 8, seed: firstSeed + i, ...options })
    while (game.scheduler.time.now < 11.3) game.step(0.1, AHEAD)
    const { aimedHits, diceHits, [kind]: hits } = game.raid
    game.dispose()
    expect(aimedHits + diceHits).toBe(hits)
    return hits
  })
}

const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length
const squaredDeviationsOf = (values) => values.map((value) => (value - meanOf(values)) ** 2)

/** Welch's statistic. */
function standardErrorsBetween(a, b) {
  return (
    Math.abs(meanOf(a) - meanOf(b)) /
    Math.sqrt((meanOf(squaredDeviationsOf(a)) + meanOf(squaredDeviationsOf(b))) / (GAMES - 1))
  )
}

test('attacks by dice match attacks one by one in distribution', () => {
  const [aimed, dice] = [sample({ fullDetail: true }, 'aimedHits', 1), sample({ budget: 0 }, 'diceHits', 1001)]
  expect(Math.min(meanOf(aimed), meanOf(dice))).toBeGreaterThan(5)
  expect(standardErrorsBetween(aimed, dice), 'means').toBeLessThan(LIMIT)
  expect(standardErrorsBetween(squaredDeviationsOf(aimed), squaredDeviationsOf(dice)), 'variances').toBeLessThan(LIMIT)

  // Kolmogorov and Smirnov, at a level of 0.001.
  const shareUpTo = (values, most) => values.filter((value) => value <= most).length / GAMES
  const widest = Math.max(
    ...[...aimed, ...dice].map((hits) => Math.abs(shareUpTo(aimed, hits) - shareUpTo(dice, hits))),
  )
  expect(widest).toBeLessThan(1.95 * Math.sqrt(2 / GAMES))
})
