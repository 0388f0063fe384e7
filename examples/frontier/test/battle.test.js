import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { Fighter } from '@farfield/living'
import { columnsOf } from '@farfield/soa'
import { checkFairness, watchGroups } from '@farfield/testing'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { SOAK } from '../../../test/support/soak.js'
import { createPlay, scenariosOf } from '../calibration'
import { createArena, Stance } from '../sim'
import { REACH } from '../sim/battle/soldier'

const meanOf = (items, read) => items.reduce((sum, item) => sum + read(item), 0) / items.length
const gapOf = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)

function begin({ muster, population }, sizes, seed) {
  const bands = muster(sizes, seed)
  const { update } = watchGroups(population, bands, { watch: 'always' })
  const membersOf = (side) =>
    population
      .group(bands[side])
      .members()
      .map((member) => population.inspect(member))
  return { bands, update, membersOf }
}

// The closest battle is the hardest to get right, and laws.test.js has an uneven one.
test('law 12: nobody gains by watching, on sizes that the dice were not fitted to', async () => {
  const scenarios = scenariosOf([26, 21], [33, 58]).slice(0, SOAK)
  const { comparisons } = await checkFairness({ play: createPlay(), scenarios, seed: 1 })
  expect(comparisons.length).toBe(scenarios.length * 3 * 3)
})

test('law 12 catches dice that are too slow', async () => {
  const options = { play: createPlay(), scenarios: scenariosOf([20, 40]), watching: ['never'], seed: 1 }
  await expect(checkFairness({ ...options, parameters: { frontage: 12 } })).rejects.toThrow(/no observer advantage/)
})

test('a battle is fair to someone who stands behind one side, with a budget for only some of the other', async () => {
  const arena = createArena()
  const observer = arena.population.observe({ position: { x: 0, y: 0, z: 0 }, range: 100, budget: 0 })
  function play({ scenario, watch, seed }) {
    observer.budget = watch === 'always' ? 400 : 38
    const { winner, survivors, seconds } = arena.finish(arena.muster(scenario, seed), () => {})
    return { won: winner === 0, survivors: survivors[0] + survivors[1], seconds }
  }
  const { comparisons } = await checkFairness({ play, scenarios: [[28, 22]], watching: ['tight'], seed: 1 })
  expect(comparisons.length).toBe(3)
})

test('every wound in a watched battle is dealt from within reach, and nothing is stored afterwards', () => {
  const arena = createArena()
  const [stance, fighter] = [columnsOf(arena.world, Stance), columnsOf(arena.world, Fighter)]
  const { bands, update, membersOf } = begin(arena, [40, 30], 1)
  const [before, placeOf] = [new Map(), ({ entity }) => ({ x: stance.x[entity], z: stance.z[entity] })]
  let [wounds, earlier] = [0, [[], []]]
  arena.finish(bands, (seconds) => {
    const sides = [membersOf(0), membersOf(1)]
    for (const [side, members] of sides.entries()) {
      // One who strikes stands still, but his victim may take a stride in the same beat.
      for (const member of members.filter(({ entity, reference }) => fighter.wounds[entity] > before.get(reference))) {
        expect(Math.min(...earlier[1 - side].map((enemy) => gapOf(enemy, placeOf(member))))).toBeLessThan(REACH + 0.5)
        wounds++
      }
      for (const { entity, reference } of members) before.set(reference, fighter.wounds[entity])
    }
    earlier = sides.map((members) => members.map(placeOf))
    update(seconds)
  })
  expect(wounds).toBeGreaterThan(60)
  expect(arena.population.census().mementoBytes).toBe(0)
})

test("a watched battle is the same at the game's rate as at the arena's, and through a save", () => {
  const fixture = { sizes: [30, 25], watch: 'always', seed: 3 }
  const { winner, survivors, seconds } = createArena().play(fixture)
  expect(createArena({ hertz: 20 }).play(fixture)).toMatchObject({
    winner,
    survivors,
    seconds: expect.closeTo(seconds),
  })

  const [first, second] = [createArena(), createArena()]
  const { bands, update } = begin(first, fixture.sizes, fixture.seed)
  update(0)
  first.step(15)
  second.load(first.save())
  for (const arena of [first, second])
    expect(arena.finish(bands, () => {})).toMatchObject({ winner, survivors, seconds })
})

test('someone who arrives in the middle finds the numbers of the map, at blows where the map has the battle', () => {
  const arena = createArena({ hertz: 20 })
  const { update, membersOf } = begin(arena, [120, 100], 1)
  arena.step(22)
  const [{ position, living }] = arena.fighting.list(arena.living)
  const folded = [...membersOf(0), ...membersOf(1)]
  expect(living[0] + living[1]).toBe(folded.length)
  expect(folded.length).toBeLessThan(190)
  expect(Math.max(...folded.map((member) => gapOf(member.position, position)))).toBeLessThan(15)

  update(0)
  for (let step = 0; step < 50; step++) {
    const from = new Map(membersOf(0).map((member) => [member.reference, member.position]))
    arena.step(0.05)
    // Nobody jumps to his place in the line.
    expect(Math.max(...membersOf(0).map((each) => gapOf(each.position, from.get(each.reference))))).toBeLessThan(0.31)
  }
  const { isInFront } = columnsOf(arena.world, Fighter)
  const front = membersOf(0).filter(({ entity }) => isInFront[entity])
  expect(front.length).toBeGreaterThan(16)
  const centre = { x: meanOf(front, (each) => each.position.x), z: meanOf(front, (each) => each.position.z) }
  expect(gapOf(centre, position)).toBeLessThan(4)
})

test('soldiers who desert or change sides in the middle of a melee are no longer fought as enemies', () => {
  const arena = createArena()
  const { bands, update, membersOf } = begin(arena, [30, 30], 1)
  const { isInFront } = columnsOf(arena.world, Fighter)
  update(0)
  arena.step(12)
  const [deserter, turncoat] = membersOf(1).filter(({ entity }) => isInFront[entity])
  arena.population.split(deserter.reference)
  arena.population.join(turncoat.reference, bands[0])
  arena.finish(bands, update)
  expect(arena.population.inspect(deserter.reference)).toMatchObject({ group: null })
})

test("the player's blows, and where he stands, change who wins", () => {
  const arena = createArena()
  function winsWith(stand) {
    const runs = Array.from({ length: 40 }, (_, seed) => {
      const { bands, update } = begin(arena, [20, 22], seed)
      Object.assign(arena.fighting.champion, { wounds: 0, downUntil: 0 })
      Object.assign(arena.player, stand, { band: bands[0] })
      return arena.finish(bands, update)
    })
    return meanOf(runs, ({ winner }) => 1 - winner)
  }
  // The lines meet at about (20, 0). There he draws blows off his men, even if he strikes none.
  const flailing = winsWith({ x: 20, z: 60, isStriking: true })
  const baiting = winsWith({ x: 20, z: 0, isStriking: false })
  const striking = winsWith({ x: 20, z: 0, isStriking: true })
  expect(flailing).toBeLessThan(0.4)
  expect(baiting).toBeGreaterThan(flailing + 0.15)
  expect(striking).toBeGreaterThan(Math.max(baiting + 0.15, 0.9))
})

const sim = (line) =>
  spawnSync(process.execPath, [join(root, 'examples/dist/headless.js'), ...line.split(' ')], { encoding: 'utf8' })

test('--battle prints the same runs for the same seed, in which the loser has broken', () => {
  const [first, again, other] = [5, 5, 6].map((seed) =>
    JSON.parse(sim(`frontier --battle 20,50 --watch flicker --runs 3 --seed ${seed} --json`).stdout),
  )
  const run = { winner: 1, survivors: [6, expect.any(Number)], seconds: expect.any(Number) }
  expect(first).toEqual({ runs: [run, run, run] })
  expect(again).toEqual(first)
  expect(other).not.toEqual(first)
})

test.each([
  ['frontier --battle 60,201', /two whole numbers from 20 to 200/],
  ['frontier --battle 60,45 --runs 0', /a whole number from 1/],
  ['frontier --watch half', /--watch needs --battle/],
  ['bazaar --battle 60,45', /--battle is for frontier/],
])('sim refuses %s', (line, message) => {
  expect(sim(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) })
})
