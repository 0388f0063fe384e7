import { checkLaws, LawError } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { meadowWith, play } from './meadow.js'

const failureOf = (bug, options) =>
  checkLaws(meadowWith(bug), { ...play, shrinkSeconds: 0, ...options }).then(
    () => expect.fail(`Nothing caught a game that ${bug}.`),
    (error) => (error instanceof LawError ? error : Promise.reject(error)),
  )

test('the game with no mistake keeps laws 1 to 11', async () => {
  const { situations, summary } = await checkLaws(meadowWith(null), play)
  expect(Object.keys(situations)).toHaveLength(11)
  expect(summary).toMatch(/^Law 7 \(budget\): .*the denied were ranked against incumbents \(\d+\)/m)
})

test.each([
  ['conservation', 'counts the dead as living', /its census has \d+ implicit, but a recount finds/],
  ['conservation', 'regrows wool on unfolding', /a recount of wool is off by \d from what its ledger explains/],
  ['conservation', 'counts no retirement', /its total is 20 and its ledger gives 20, but a recount finds 1\d/],
  ['identity', 'leaves a copy behind', /by entity \d+ .*it has the Coat of a sheep, but no address/],
  ['round trip', 'regrows wool on unfolding', /by sheep meadow\(\)\/\d\/\d .*its wool folded as \d and came back as 3/],
  ['round trip', 'loses a bell that it was given', /it folded with its Bell, and came back without it/],
  ['round trip', 'resets a bitecs column that it was given', /count folded as 5 and came back as 0/],
  ['path independence', 'generates from a counter', /its mud is \d after this route, but \d if the camera stays/],
  ['path independence', 'counts only live sheep', /by fleeces .*it is \d, but \d at full detail/],
  ['no flicker', 'has no band', /by trees \d+ .*only jittered/],
  ['no flicker', 'unfolds with no band', /by sheep .*let go while its axes only jittered/],
  ['no flicker', 'has a rule with no band', /by sheep .*only jittered, from { metres: .*Then waver on a threshold/s],
  ['no flicker', 'cuts a dwell short', /in a dwell of 0.5 s/],
  ['pairing', 'forgets a far tree at a finer level', /it is at level 1, but .* calls for level 2/],
  ['pairing', 'tells no exit of a death', /leaves are live, but events told of/],
  ['pairing', 'tells an observer of no release', /by view 0 .*live for it, but events told of/],
  ['budget', 'ignores its budget', /\d+ leaves are live, with a budget of 6/],
  ['budget', 'promotes past the budget', /things are at level 0 or finer, with a limit of 2/],
  ['time', 'folds without catching up', /when it folded, it had been handed .* less/],
  ['time', 'resets clocks on a change of level', /at its tick, it had been handed .* more/],
  ['determinism', 'rolls its own dice', /by state.luck/],
  ['determinism', 'muddies by chance', /by the mud of sheep meadow\(\)\/\d\/\d /],
  ['untouched is free', 'muddies what it shows', /by sheep meadow\(\)\/\d\/\d .*bytes are stored/],
  ['conservative culling', 'culls by centre', /on the screen, but it was culled/],
])('the law of %s catches a game that %s', async (law, bug, message) => {
  const error = await failureOf(bug, { laws: [law], runs: 200 })
  expect(error.message).toMatch(message)
  expect(error.law).toBe(law)
})

test('a failure names the law, the thing and the step, and its seed and path play it again', async () => {
  const laws = ['round trip']
  const error = await failureOf('regrows wool on unfolding', { laws, shrinkSeconds: Infinity })
  expect(error.message.match(/^ {2}\d+\. /gm).length).toBeLessThanOrEqual(5)
  expect(error.message).toMatch(
    /^Law 3 \(round trip\) is broken by sheep meadow\(\)\/\d\/\d at step \d+ \([\d.]+ s\): /,
  )
  expect(error.message).toContain(`pass { seed: ${error.replay.seed}, path: '${error.replay.path}' }`)
  expect((await failureOf('regrows wool on unfolding', { laws, ...error.replay })).message).toBe(error.message)
  await checkLaws(meadowWith(null), { ...play, ...error.replay })
})

test('an exception shrinks to a story too', async () => {
  expect((await failureOf('throws', { shrinkSeconds: Infinity })).message).toMatch(
    /it threw "The lens broke."[\s\S]*1\. zoom to 2\.00\d×, over 1 frame/,
  )
})

test("a game's own rule is checked after every frame", async () => {
  const error = await failureOf(null, { rules: { 'two fleeces at most': ({ tally }) => tally.fleeces <= 2 } })
  expect(error.message).toMatch(/^The rule "two fleeces at most" is broken by the game/)
})

test('a law that was never put to the test fails', async () => {
  const error = await failureOf(null, { camera: undefined, laws: ['round trip'], runs: 5 })
  expect([error.violation, error.message]).toEqual([
    null,
    expect.stringContaining('Law 3 (round trip) was never exercised'),
  ])
})

test('laws can be left out by name', async () => {
  const except = ['conservation', 'round trip', 'path independence', 'untouched is free']
  const { situations } = await checkLaws(meadowWith('regrows wool on unfolding'), { ...play, except, runs: 6 })
  expect(Object.keys(situations).filter((law) => except.includes(law))).toEqual([])
  expect(Object.keys(situations)).toHaveLength(7)
})

test('a population is found by its brand, wherever the game keeps it, and a look-alike is not', async () => {
  function createGame(settings) {
    const { sheep, ...game } = meadowWith('regrows wool on unfolding')(settings)
    return { ...game, parish: { census() {}, references() {}, explain() {} } }
  }
  const options = { ...play, laws: ['round trip'], runs: 200, shrinkSeconds: 0 }
  await expect(checkLaws(createGame, options)).rejects.toThrow('Law 3 (round trip) is broken by sheep')
})

test('a long check tells of its progress, and stops shrinking when its time is up', async (context) => {
  let seconds = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => seconds * 1000)
  context.onTestFinished(() => clock.mockRestore())
  const lines = []
  let games = 0
  function createGame() {
    seconds += 6
    return { isBroken: ++games > 3, step() {} }
  }
  const options = { ...play, laws: [], rules: { whole: ({ isBroken }) => !isBroken }, shrinkSeconds: 15 }
  await expect(checkLaws(createGame, { ...options, onProgress: (line) => lines.push(line) })).rejects.toThrow('"whole"')
  const shrinking = Array(3).fill('Story 3 failed. Looking for a shorter one.')
  expect(lines).toEqual(['Playing story 2 of 30.', 'Playing story 3 of 30.', ...shrinking])
})

test("a story that runs past fast-check's timeout is a failure", async (context) => {
  const settings = fc.readConfigureGlobal()
  context.onTestFinished(() => fc.configureGlobal(settings))
  fc.configureGlobal({ ...settings, timeout: 10, endOnFailure: true })
  const createGame = () => ({ step: () => new Promise(() => {}) })
  await expect(checkLaws(createGame, { laws: [], rules: { fine: () => true } })).rejects.toThrow('Property failed')
})

test('mistakes in the call are named, with no story', async () => {
  await expect(checkLaws(meadowWith(null), { laws: ['gravity'] })).rejects.toThrow('There is no law "gravity"')
  await expect(checkLaws(() => ({ step() {} }))).rejects.toThrow('No law applies')
  await expect(checkLaws(() => ({}))).rejects.toThrow('with a step(dt, input)')
  await expect(checkLaws(meadowWith(null), { ...play, runs: 0 })).rejects.toThrow('number of runs')
})
