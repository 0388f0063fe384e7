import { ok } from 'node:assert'
import { type Contender, defineJob } from '../../job'
import { bytesInUse } from '../../memory'
import { checkSmallLand } from './check'
import { createLand, DT, VILLAGERS } from './land'
import { plainPeople } from './plain'

const STEPS_PER_SECOND = 50

function living(people: number, answer: (census: { total: number }) => unknown): Contender {
  const land = createLand(people / VILLAGERS, people / VILLAGERS / 2)
  land.addBands()
  return { run: () => land.step(DT), answer: () => answer(land.population.census()) }
}

/** After a minute, by when bands have met and been sent on. */
function weigh(villages: number, bands: number) {
  const empty = bytesInUse()
  const land = createLand(villages, bands)
  const settled = bytesInUse()
  land.addBands()
  for (let step = 0; step < 60 * STEPS_PER_SECOND; step++) land.step(DT)
  const bytesEachBand = Math.round((bytesInUse() - settled) / bands)
  const bytesEachVillage = Math.round((settled - empty) / villages)
  land.dispose()
  return { bytesEachBand, bytesEachVillage, bytesEachMember: bytesEachVillage / VILLAGERS }
}

const world = defineJob<unknown>({
  name: 'living.world',
  peer: 'a million people at 1 Hz in plain arrays',
  target: 1,
  runsPerRound: 2 * STEPS_PER_SECOND,
  warmUps: 15,
  rounds: 31,
  ours: () =>
    living(1e8, ({ total }) => ({ people: total, meetingsChecked: checkSmallLand(), ...weigh(200_000, 100_000) })),
  theirs: plainPeople,
  compare(ours, hunger) {
    ok((hunger as number) > 0)
    return ours as Record<string, unknown>
  },
})

const growth = defineJob<unknown>({
  name: 'living.growth',
  peer: 'a hundred steps of itself at 10^7 people, against one at 10^9',
  target: 0.5,
  runsPerRound: STEPS_PER_SECOND,
  warmUps: 10,
  ours: () => living(1e9, ({ total }) => total),
  theirs() {
    const small = living(1e7, ({ total }) => total)
    return {
      run() {
        for (let i = 0; i < 100; i++) small.run()
      },
      answer: small.answer,
    }
  },
  compare(large, small) {
    ok(Math.abs((large as number) / (small as number) - 100) < 5)
    return { people: [small, large] }
  },
})

export const livingJobs = [world, growth]
