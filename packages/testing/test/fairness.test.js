import { FarfieldError } from '@farfield/base'
import { defineLadder } from '@farfield/lod'
import { calibrate, checkFairness, checkLaws, LawError, plotFairness, watchGroups } from '@farfield/testing'
import { describe, expect, test, vi } from 'vitest'
import { createLand } from '../../living/test/land.js'

/** Mulberry32. */
function diceOf(seed) {
  let state = seed
  return () => {
    state = (state + 0x6d2b79f5) | 0
    let word = Math.imul(state ^ (state >>> 15), state | 1)
    word ^= word + Math.imul(word ^ (word >>> 7), word | 61)
    return ((word ^ (word >>> 14)) >>> 0) / 2 ** 32
  }
}

const failureOf = (promise) =>
  promise.then(
    () => null,
    (error) => error,
  )

describe('law 12 on outcomes with a known bias', () => {
  const kinds = {
    'an even share': (roll, bias) => ({ won: roll() < 0.5 + bias }),
    'a share near certainty': (roll, bias) => ({ won: roll() < 0.999 - bias }),
    'a skewed number': (roll, bias) => ({ seconds: -30 * Math.log((1 - roll()) * (1 - roll())) * (1 + bias) }),
  }
  const TRIALS = 200

  async function verdictsOn(kind, bias) {
    const verdicts = { passed: 0, broken: 0, undecided: 0 }
    const play = ({ seed, watch }) => kinds[kind](diceOf(seed), watch === 'always' ? 0 : bias)
    for (let seed = 0; seed < TRIALS; seed++) {
      const error = await failureOf(checkFairness({ play, scenarios: ['duel'], watching: ['never'], seed }))
      verdicts[error ? error.message.match(/broken|undecided/)[0] : 'passed']++
    }
    return verdicts
  }

  test.each(Object.keys(kinds))('%s', async (kind) => {
    expect((await verdictsOn(kind, 0)).passed).toBeGreaterThanOrEqual(0.99 * TRIALS)
    expect((await verdictsOn(kind, 0.03)).broken).toBeLessThanOrEqual(0.01 * TRIALS)
    expect((await verdictsOn(kind, 0.1)).passed).toBeLessThanOrEqual(0.05 * TRIALS)
    expect((await verdictsOn(kind, 0.2)).broken).toBe(TRIALS)
  })
})

describe('checkFairness', () => {
  const scenarios = [{ size: 10 }, { name: 'ambush', size: 40 }]
  const play = async ({ scenario, watch, parameters: { edge = 0 } }) => ({
    won: true,
    left: scenario.size * (watch === 'half' && scenario.name ? 1 + edge : 1),
  })

  test('names the scenario, the way of watching, the outcome and the gap', async () => {
    const error = await failureOf(checkFairness({ play, scenarios, parameters: { edge: -0.25 }, seed: 7 }))
    expect(error).toBeInstanceOf(LawError)
    expect(error).toMatchObject({ law: 'no observer advantage', replay: { seed: 7 } })
    expect(error.message).toContain(
      'Law 12 (no observer advantage) is broken by the scenario ambush: "left" is 30 (spread 0) with watch "half" and 40 (spread 0) with "always", a gap of −25.0 ± 0.0%',
    )
  })

  test('holds each way of watching to its own tolerance, and an outcome to its scale', async () => {
    const options = { play, scenarios, parameters: { edge: 0.08 } }
    const { comparisons } = await checkFairness({ ...options, tolerance: { never: 0.05 } })
    expect(comparisons).toHaveLength(2 * 3 * 2)
    await expect(checkFairness({ ...options, tolerance: { half: 0.05 } })).rejects.toThrow('+8.0')
    await checkFairness({ ...options, tolerance: { half: 0.05 }, scales: { left: 100 } })
  })

  test('never passes what is undecided', async () => {
    const noisy = ({ seed }) => ({ profit: diceOf(seed)() - 0.49 })
    await expect(checkFairness({ play: noisy, scenarios, mostRuns: 100, seed: 1 })).rejects.toThrow(
      /is undecided for .* after 100 runs/,
    )
  })

  test('catches what happens only when unwatched', async () => {
    const lopsided = ({ watch }) => ({ thefts: watch === 'never' ? 2 : 0 })
    await expect(checkFairness({ play: lopsided, scenarios })).rejects.toThrow('+100.0')
  })

  test('is the option `fair` of checkLaws', async () => {
    const ladder = defineLadder({ finer: 'below', thresholds: [100] })
    const options = { laws: ['pairing', 'no observer advantage'], runs: 5, seed: 1 }
    const { summary } = await checkLaws(ladder, { ...options, fair: { play, scenarios } })
    expect(summary).toContain('Law 12 (no observer advantage): an outcome was compared with watch "never" (4)')
    const unfair = { play, scenarios, parameters: { edge: 1 } }
    await expect(checkLaws(ladder, { ...options, fair: unfair })).rejects.toThrow('Law 12')
    await expect(checkLaws(ladder, options)).rejects.toThrow('`fair`')
  })

  test.each([
    [{ scenarios: [] }, 'at least one scenario'],
    [{ watching: ['always'] }, 'a way to compare'],
    [{ tolerance: 5 }, 'give 0.05'],
    [{ tolerance: { nevr: 0.05 } }, '"nevr"'],
    [{ scales: { lft: 1 } }, 'no outcome "lft"'],
    [{ play: () => 3 }, 'named outcomes'],
    [{ play: () => ({ left: [1, 2] }) }, '"left" must be a finite number, but is [1, 2]'],
    [
      { play: ({ watch }) => ({ left: watch === 'half' ? Number.NaN : 1 }) },
      /size: 10 }, seed: \d+, watch: "half".*NaN/,
    ],
    [{ play: ({ watch }) => (watch === 'always' ? { a: 1 } : { a: 1, b: 1 }) }, 'the first run lacked'],
  ])('refuses %o', async (options, words) => {
    const check = checkFairness({ play, scenarios, ...options })
    await expect(check).rejects.toThrow(FarfieldError)
    await expect(check).rejects.toThrow(words)
  })
})

describe('calibrate', () => {
  const TRUTH = { rate: 0.4, delay: 12 }
  function play({ scenario: { size }, seed, watch, parameters }) {
    const roll = diceOf(seed)
    const { rate, delay } = watch === 'always' ? TRUTH : parameters
    return { won: roll() < (rate * size) / (rate * size + 10), seconds: (delay + size / rate) * (0.8 + 0.4 * roll()) }
  }
  const options = {
    play,
    scenarios: [{ size: 2 }, { size: 10 }, { size: 40 }],
    heldOut: [{ size: 25 }],
    parameters: { rate: 6, delay: 1 },
  }

  test('finds parameters that are far from its guesses, and plays the fine runs once', async () => {
    const asked = vi.fn(async (run) => play(run))
    const { parameters, range, worst, comparisons, runs } = await calibrate({ ...options, play: asked })
    expect(parameters.rate / TRUTH.rate).toBeCloseTo(1, 1)
    expect(parameters.delay / TRUTH.delay).toBeCloseTo(1, 1)
    expect(range).toEqual({ size: [2, 40] })
    expect(worst.heldOut.scenario).toBe('{ size: 25 }')
    for (const { gap, error } of comparisons) expect(Math.abs(gap)).toBeLessThan(4 * error)
    const { watched } = comparisons.find(({ isHeldOut, isShare }) => isHeldOut && !isShare)
    expect(watched.spread / ((74.5 * 0.4) / Math.sqrt(12))).toBeCloseTo(1, 1)

    const all = asked.mock.calls.map(([run]) => run)
    expect(all).toHaveLength(runs)
    expect(all.filter(({ watch }) => watch === 'always')).toHaveLength(4 * 200)
    const unseen = all.filter(({ scenario, watch }) => scenario.size === 25 && watch !== 'always')
    expect(new Set(unseen.map((run) => run.parameters))).toEqual(new Set([parameters]))
  })

  test('leaves what is pinned, and tells of a parameter that changes nothing', async () => {
    const parameters = { rate: 1, delay: 12, typo: 3 }
    const fitted = await calibrate({ ...options, parameters, pinned: ['delay'], fitOn: ['never'] })
    expect(fitted).toMatchObject({ parameters: { delay: 12, typo: 3 }, idle: ['typo'] })
    expect(fitted.parameters.rate).toBeCloseTo(TRUTH.rate, 1)
    expect(fitted.summary).toContain('delay 12 (pinned), typo 3 (it changes nothing)')
  })

  test('shows on held-out scenarios that a rule has the wrong form', async () => {
    const curved = ({ scenario, watch, parameters }) => ({
      lost: watch === 'always' ? scenario ** 2 : parameters.k * scenario,
    })
    const { worst } = await calibrate({ play: curved, scenarios: [10], heldOut: [40], parameters: { k: 1 }, runs: 2 })
    expect(worst.fitted.gap).toBeCloseTo(0)
    expect(worst.heldOut.gap).toBeCloseTo(-0.75)
  })

  test('tells its progress', async () => {
    let now = 0
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100))
    const lines = []
    await calibrate({ ...options, onProgress: (line) => lines.push(line) }).finally(() => clock.mockRestore())
    expect([...new Set(lines.map((line) => line.match(/\w+/)[0]))]).toEqual(['Playing', 'Fitting', 'Judging'])
  })

  test.each([
    [{ parameters: ['rate'] }, 'first guesses by name'],
    [{ parameters: { rate: 0 } }, 'The first guess for rate'],
    [{ pinned: ['rat'] }, '"rat" is pinned'],
    [{ heldOut: [{ size: 10 }] }, 'both fitted and held out'],
  ])('refuses %o', (wrong, words) => expect(calibrate({ ...options, ...wrong })).rejects.toThrow(words))
})

describe('plotFairness', () => {
  const NAME = '<script>"&\''
  const play = ({ scenario, watch, parameters }) => ({
    [NAME]: scenario.size * (watch === 'always' ? 1 : parameters[NAME]),
  })
  const options = {
    play,
    scenarios: [{ name: NAME, size: 50, [NAME]: 1 }],
    watching: [NAME],
    parameters: { [NAME]: 0.5 },
  }

  test('puts each scenario where its means are, and keeps names as text', async () => {
    const fitted = await calibrate({ ...options, heldOut: [{ size: 100 }], pinned: [NAME], runs: 2 })
    const page = plotFairness(fitted, { title: NAME })
    expect(page).not.toMatch(/<script|"&'|NaN|undefined|https?:/)
    expect(page).toContain('<h1>&#60;script&#62;&#34;&#38;&#39;</h1>')
    const [left, bottom, side] = page
      .match(/class="fair" d="M(\d+) (\d+)l(\d+)/)
      .slice(1)
      .map(Number)
    expect(page).toContain(`<circle cx="${left + side / 2}" cy="${bottom - side / 4}"`)
    expect(page).toContain(`class="held" d="M${left + side} ${bottom - side / 2 - 5.5}l`)
  })

  test('draws a check too, even if nothing ever happens', async () => {
    const report = await checkFairness({ play: () => ({ thefts: 0, won: false }), scenarios: [1] })
    expect(plotFairness(report).match(/<svg|NaN/g)).toEqual(Array(6).fill('<svg'))
    expect(() => plotFairness({})).toThrow('needs the result of')
  })
})

describe('watchGroups', () => {
  function liveOver(watch, steps, meanwhile) {
    const land = createLand({ population: { unfold: { dwell: 0, ease: 0 } } })
    const groups = [land.village(0), land.village(1)]
    const watcher = watchGroups(land.population, groups, { watch, seed: 3 })
    const shares = Array.from({ length: steps }, (_, step) => {
      meanwhile?.(land, step)
      watcher.update(0.1)
      land.step(0.1)
      return groups.map((each) => land.population.group(each)).map(({ live, living }) => live / living)
    })
    watcher.dispose()
    land.step(0.1)
    expect(land.population.census().live).toBe(0)
    return shares.map(String)
  }

  test.each([
    ['always', '1,1'],
    ['never', '0,0'],
    ['half', '1,0'],
  ])('%s, while members come and go', (watch, shares) => {
    const turnOver = ({ living, village }) =>
      living.change(
        village(0),
        living.kinds.find(({ name }) => name === 'village'),
        (group) => group.bear(group.kill(2)),
      )
    expect(new Set(liveOver(watch, 20, turnOver))).toEqual(new Set([shares]))
  })

  test('flickers every 1 to 3 s', () => {
    const spells = liveOver('flicker', 600)
      .join(';')
      .match(/(1,1;)+|(0,0;)+/g)
    const steps = spells.slice(0, -1).map((spell) => spell.length / 4)
    expect([Math.min(...steps) >= 10, Math.max(...steps) <= 31, new Set(steps).size > 10]).toEqual([true, true, true])
  })
})
