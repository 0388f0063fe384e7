// The game whose save and page are in fixtures/. Changing it would leave those untested.
import { lattice } from '@farfield/collective'
import { createLiving, defineArrival, defineEncounter, defineRule } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { at, Band, burn, rob, Village } from './land.js'

const Shire = lattice(Village, { name: 'shire', count: 2, spacing: 30, centre: ([x]) => at(100 * x + 50, 50) })

const rules = [
  defineRule(Village, { name: 'farm', every: 3, local: true }, (village, _seconds, draw) => {
    village.kept.grain += draw('crop').integer(0, 9)
    village.kill(draw('deaths').binomial(village.living, 0.05))
    village.bear(draw('births').binomial(village.living, 0.05))
  }),
  defineRule(Band, { name: 'brood', every: 2 }, (band, _seconds, draw) => {
    band.kept.mood += draw('mood').between(0, 1)
  }),
  defineArrival(Band, (band, draw) => band.note('arrived', { amount: draw('news').integer(0, 999) })),
  defineEncounter(Band, Band, {
    name: 'parley',
    within: 10,
    meet: () => ({ words: [] }),
    coarse: ({ state, draw }) => void state.words.push(draw('word').integer(0, 99)),
  }),
]

export function createShires() {
  const game = createSimulation({
    hertz: 4,
    maxCatchUp: 1e6,
    capacity: 100,
    population: { chunks: { size: 100, roots: [Shire] }, kinds: [Band], effects: [burn, rob], seed: 1, budget: 50 },
  })
  const living = createLiving(game.population, { rules })
  game.addPlugin(living)
  game.population.observe({ position: at(35, 50), range: 10 })
  return { ...game, living }
}

/** Leaves something under every key of the format, and returns the page of the chunk that it unloads. */
export function tellStory({ population, living, step }) {
  for (const x of [0, 1]) population.loadChunk([x, 0])
  const [near, beside, far] = ['shire(0,0)/0', 'shire(0,0)/1', 'shire(1,0)/1'].map(population.referenceTo)
  step(10)
  const bands = [0, 5, 9].map((x) => living.found(Band, at(x)))
  const [hub, spoke] = [living.found(Band, at(500)), living.found(Band, at(505))]
  population.dissolve(bands[1])
  living.change(bands[0], Band, (band) => {
    band.open(near, Village).transfer(band, 1)
    band.open(beside, Village).transfer(band, 2)
    band.open(beside, Village).transfer(band.open(far, Village), 2)
    band.travel([at(30, 40), at(30, 400), at(0, 400)], { speed: 20 })
  })
  population.travel(spoke, [at(503)], { speed: 9 })
  population.send(population.group(bands[0]).members()[0], rob)
  step(2)
  let kept
  population.unloadChunk([1, 0], (page) => {
    kept = page
  })
  population.send(far, burn, 40)
  living.change(hub, Band, (band) => band.open(near, Village).transfer(band, 1))
  step(0.25)
  return kept
}

export function describe({ population, living }) {
  const groups = [...population.references({ ofGroups: true })].map((reference) => {
    const { kept, members } = population.group(reference)
    const people = members().map(
      (leaf) => `${population.textOf(living.birthOf(leaf))} ${population.inspect(leaf).kept.coins}`,
    )
    return [population.textOf(reference), JSON.stringify([kept, living.inspect(reference).position]), ...people].join(
      ', ',
    )
  })
  const talks = living.encounters().map(({ since, state }) => `${since}: ${state.words}`)
  return [...groups, ...talks, ...living.notes().map(({ time, amount }) => `${time}: ${amount}`)].join('\n')
}
