// Compiled by types.test.js. Each marked line must be an error, and no other.
import type { Population, PopulationOptions } from '@farfield/collective'
import { defineLadder, type Levels } from '@farfield/lod'
import { createSimulation, type SimulationOptions } from '@farfield/simulation'
import { Position, type Table } from '@farfield/soa'
import { createWorld } from 'bitecs'

declare const population: PopulationOptions
declare const options: SimulationOptions
const ladder = defineLadder({ axis: 'distance', finer: 'below', thresholds: [10] })
const byFear = defineLadder({ axis: 'fear', finer: 'above', thresholds: [1] })

const game = createSimulation({
  world: createWorld({ score: 0 }),
  phases: { physics: { after: 'simulate' } },
  tables: { shells: { components: [Position], capacity: 9 } },
  population,
  lod: { ladder, tick: { hertz: [50, 5], run: (due, time) => due.count * time.dt } },
})
game.population satisfies Population
game.tickRates satisfies Levels
game.tables.shells satisfies Table
game.world.score satisfies number
game.addSystem(({ dt }) => dt, { phase: 'physics' })
createSimulation({ population }).population satisfies Population
createSimulation({ lod: { ladder: byFear, axes: { fear: { measure: () => 0 } } } }).tickRates satisfies Levels
createSimulation(options).step(1)

// @ts-expect-error: no such phase
game.addSystem(() => {}, { phase: 'phisics' })
// @ts-expect-error: no such table
game.tables.shels
// @ts-expect-error: it has no population
createSimulation({ lod: { ladder } }).population.census()
// @ts-expect-error: it has no tick rates
createSimulation({ population }).tickRates.counts
// @ts-expect-error: no such option
createSimulation({ population, fulDetail: true })
// @ts-expect-error: no such option of a population
createSimulation({ population: { ...population, budgit: 3 } })
// @ts-expect-error: no such axis
createSimulation({ lod: { ladder: byFear, axes: { faer: { measure: () => 0 } } } })
