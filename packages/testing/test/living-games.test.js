import { checkLaws, LawError } from '@farfield/testing'
import { expect, test } from 'vitest'
import { endlessWith, play, shireWith } from './shire.js'

const failureOf = (bug, options) =>
  checkLaws(shireWith(bug), { ...play, shrinkSeconds: 0, runs: 40, ...options }).then(
    () => expect.fail(`Nothing caught a game that ${bug}.`),
    (error) => (error instanceof LawError ? error : Promise.reject(error)),
  )

test('a living game with no mistake keeps its laws', async () => {
  const { situations } = await checkLaws(shireWith(null), { ...play, runs: 5 })
  expect(Object.keys(situations.completeness)).toEqual(
    expect.arrayContaining([
      ...['meeting "pass"', 'parting "toll"', 'arrival', '"greeting"', '"delivery"'].map((what) => `${what} was told`),
      'a route was changed on the way',
      'two lengths of step were compared',
    ]),
  )
  expect(situations).toMatchObject({
    conservation: { "a group's goods were recounted": expect.any(Number) },
    identity: { 'a member got a new reference': expect.any(Number), 'a member died': expect.any(Number) },
    'path independence': { 'two living worlds were compared': expect.any(Number) },
    'untouched is free': { 'a living world was visited and left': expect.any(Number) },
  })
})

// Where people keep dying and moving, that would hide any who stayed stored.
test('a game in which people move once and then stay is free when untouched', () =>
  checkLaws(shireWith('has no deaths'), { ...play, laws: ['untouched is free'], runs: 5 }))

test.each([
  ['conservation', 'grows grain outside the ledger', /a recount of grain is off by/],
  ['identity', 'copies a member', /the person born at shire\(\)\/3\/4 .*he is both /],
  ['identity', 'gives a newborn the name of the dead', /born at shire\(\)\/0\/0 .*came back from the dead, in village/],
  ['identity', 'makes someone else of one who moves', /\d+ members are new, .* but only \d+ were born/],
  ['identity', 'loses track of one who moves', /find doesn't lead there/],
  [
    'path independence',
    'farms harder when watched',
    /by village shire\(\)\/\d .*its kept.grain is \d+ after this route/,
  ],
  [
    'path independence',
    'raises a scarecrow when watched',
    /its founding at [\d.]+ s happens only (after this route|if the camera stays)/,
  ],
  ['untouched is free', 'raises a scarecrow when watched', /its living world keeps \d+ bytes more.*Then go far away/s],
  ['untouched is free', 'remembers whom it has shown', /by person .*bytes are stored/],
  ['completeness', 'greets only when watched', /its "greeting" with cart .* was due at [\d.]+ s, but was skipped/],
  ['completeness', 'greets from both sides', /its "greeting" with cart .* was doubled/],
  [
    'completeness',
    'keeps the meetings of an old plan',
    /was invented, since they were [\d.]+ m apart, with a range of 12/,
  ],
  ['completeness', 'delivers when near, and again on arriving', /its "delivery" at [\d.]+ s was invented/],
  ['completeness', 'tells of an arrival twice', /doubled|skipped its arrival/],
  ['completeness', 'tells of no parting', /its parting "\w+" with .* was skipped/],
  ['completeness', 'tells of meetings at the end of the step', /its meeting .* but was told at/],
  ['completeness', 'tells of routes that it does not take', /its routes put it at .*, but the population has it at/],
  [
    'completeness',
    'sends carts out by the count of steps',
    /its founding at .* happens with steps of 0.1 s, but not 0.33333 s/,
  ],
])('the law of %s catches a living game that %s', async (law, bug, message) => {
  const error = await failureOf(bug, { laws: [law] })
  expect(error.message).toMatch(message)
  expect(error.law).toBe(law)
})

test('an endless world keeps its laws, unless it culls what it shows', async () => {
  const options = {
    ...play,
    camera: { reach: 150 },
    commands: undefined,
    reported: undefined,
    shrinkSeconds: 0,
    runs: 4,
  }
  const laws = ['conservation', 'identity', 'path independence', 'untouched is free']
  await checkLaws(endlessWith(null), { ...options, laws })
  const broken = checkLaws(endlessWith('culls what it shows'), { ...options, laws: ['untouched is free'] })
  await expect(broken).rejects.toThrow(/Law 10 .*bytes are stored/)
})

test('sampling skips meetings, however late they may be reported', async () => {
  const reported = [{ ...play.reported[0], late: 0.7 }]
  const error = await failureOf('samples for meetings', { laws: ['completeness'], reported })
  expect(error.message).toMatch(/its "greeting" with cart .* was due at [\d.]+ s, but was skipped/)
})

test('completeness fails if nothing met or arrived', async () => {
  const idle = { laws: ['completeness'], scenes: 1, frameTimes: undefined, frames: 1, commands: undefined, runs: 1 }
  expect((await failureOf(null, idle)).message).toContain('Law 13 (completeness) was never exercised')
})

test.each([
  [{ kinds: ['wagon'] }, "the game's settlements and parties are: "],
  [{ kinds: ['cart', 'cart'] }, 'needs a within'],
  [{ kinds: ['village'] }, 'one is a party'],
  [{ kinds: ['cart'], list: () => [{ at: 1 }] }, 'as { time, group }, but has { at: 1 }'],
])('a report with %o is refused', (wrong, words) => {
  const reported = [{ name: 'visit', list: () => [], ...wrong }]
  return expect(checkLaws(shireWith(null), { ...play, laws: ['completeness'], reported })).rejects.toThrow(words)
})

test('a game that ignores otherHertz is refused', () => {
  const createGame = (settings) => shireWith(null)({ ...settings, hertz: 10 })
  return expect(checkLaws(createGame, { ...play, laws: ['completeness'] })).rejects.toThrow('0.1 s either way')
})
