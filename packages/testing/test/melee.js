// A toy melee with a switch for each way of getting the hand-over between levels wrong.
// The first ranks of two bands trade blows for a while, and the last man takes the place of one who falls.
import { defineLeaf } from '@farfield/collective'
import { createLiving, defineEncounter, defineParty, defineSummary } from '@farfield/living'
import { drawFrom } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, defineComponent, field } from '@farfield/soa'
import { watchGroups } from '@farfield/testing'

const SIZE = 9
const FRONT = 3
const FATAL = 3
const STEP = 0.5
const SECONDS = 9
export const COOLDOWN = 2

const Fighter = defineComponent('Fighter', { rank: field.u8(), wounds: field.u8(), cooldown: field.f32() })
/** The wounds of each rank, as a digit each. */
const Line = defineComponent('Line', { wounds: field.u32() })
const Soldier = defineLeaf({ name: 'soldier', radius: 1, transient: [Fighter] })
const Band = defineParty({ name: 'band', member: Soldier, count: SIZE, kept: Line })

const woundsOf = (band) => Array.from({ length: band.living }, (_, rank) => (band.kept.wounds >> (2 * rank)) & 3)

function keep(band, wounds) {
  band.kept.wounds = wounds.reduce((digits, each, rank) => digits | (each << (2 * rank)), 0)
}

function rulesFor(bug, { world, population }, run) {
  const fighters = columnsOf(world, Fighter)

  function harm(band) {
    if (band.living === 0) return
    const rank = run.roll().integer(0, Math.min(FRONT, band.living) - 1)
    if (band.live > 0) {
      const [victim, last] = [rank, band.living - 1].map((place) =>
        band.entities().find((entity) => fighters.rank[entity] === place && fighters.wounds[entity] < FATAL),
      )
      if (++fighters.wounds[victim] < FATAL) return
      fighters.rank[last] = rank
      return band.killMember(population.referenceTo(victim))
    }
    const wounds = woundsOf(band)
    if (++wounds[rank] === FATAL) {
      wounds[rank] = wounds.at(-1)
      wounds.length -= band.kill(1)
    }
    keep(band, wounds)
  }

  function strike(attackers, targets, seconds) {
    for (const entity of attackers.entities()) {
      fighters.cooldown[entity] -= seconds
      if (fighters.cooldown[entity] > 0) continue
      fighters.cooldown[entity] += COOLDOWN
      if (fighters.rank[entity] < FRONT && fighters.wounds[entity] < FATAL) harm(targets)
    }
  }

  function formUp(band) {
    const wounds = woundsOf(band)
    const sum = wounds.reduce((total, each) => total + each)
    const evenly = wounds.map((_, rank) => Math.floor((sum + rank) / wounds.length))
    if (bug === 'spreads wounds evenly') keep(band, evenly)
    if (bug === 'forms its ranks again') keep(band, wounds.reverse())
  }

  const sidesOf = ({ a, b }) => [
    [a, b],
    [b, a],
  ]
  return [
    defineSummary(Band, {
      dealOut(band, entity) {
        if (band.live === 1) formUp(band)
        fighters.rank[entity] = band.live - 1
        fighters.wounds[entity] = woundsOf(band)[band.live - 1]
        // As the battle begins, even a broken game has its blows spread out.
        const wrong =
          band.time > run.start + STEP
            ? { 'readies cooldowns': 0, 'restarts cooldowns': COOLDOWN + STEP }[bug]
            : undefined
        fighters.cooldown[entity] = wrong ?? run.roll().between(0, COOLDOWN)
      },
      sumUp: (band, entity) => keep(band, woundsOf(band).with(fighters.rank[entity], fighters.wounds[entity])),
    }),
    defineEncounter(Band, Band, {
      name: 'melee',
      within: 10,
      every: STEP,
      fine(encounter, seconds) {
        for (const [attackers, targets] of sidesOf(encounter)) strike(attackers, targets, seconds)
      },
      coarse(encounter, seconds) {
        for (const [attackers, targets] of encounter.a.live && encounter.b.live ? [] : sidesOf(encounter)) {
          if (bug === 'chooses the level by the attacker alone') {
            // A folded attacker rolls dice, which reach only the folded.
            if (attackers.live > 0) strike(attackers, targets, seconds)
            if (attackers.live > 0 || targets.live > 0) continue
          }
          const blows = Math.min(FRONT, attackers.living) * run.rate * seconds
          for (let left = Math.floor(blows + run.roll().between(0, 1)); left > 0; left--) harm(targets)
        }
      },
    }),
  ]
}

/** Making a game takes longer than a battle, so all are fought in one, with dice from the run's seed. */
export function meleeWith(bug) {
  const game = createSimulation({
    hertz: 1 / STEP,
    maxCatchUp: STEP,
    capacity: 2 * SIZE + 2,
    population: { kinds: [Band], seed: 1, unfold: { dwell: 0, ease: 0 } },
  })
  const run = {}
  const living = createLiving(game.population, { rules: rulesFor(bug, game, run) })
  game.addPlugin(living)

  return ({ seed, watch, parameters: { rate = 1 / COOLDOWN } }) => {
    let rolls = 0
    Object.assign(run, { rate, roll: () => drawFrom(seed)(rolls++), start: game.scheduler.time.now })
    const bands = [0, 5].map((x) => living.found(Band, { x, y: 0, z: 0 }, (band) => band.bear(SIZE)))
    const watcher = watchGroups(game.population, bands, { watch, seed })
    for (let time = 0; time < SECONDS; time += STEP) {
      watcher.update(STEP)
      game.step(STEP)
    }
    watcher.dispose()
    const [first, second] = bands.map((reference) =>
      living.change(reference, Band, (band) => {
        const fallen = SIZE - band.kill(band.living)
        band.disband()
        return fallen
      }),
    )
    return { fallen: first + second, lead: second - first }
  }
}

export const fair = { scenarios: [{ name: 'even' }], scales: { lead: SIZE } }
