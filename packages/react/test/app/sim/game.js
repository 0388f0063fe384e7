import { createView } from '@farfield/base'
import { savedFields } from '@farfield/collective'
import { addJob } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { Flock, hurt, Vitals } from './sheep'

/** Every game that the page has made. */
window.games ??= []

export function createGame() {
  const view = createView()
  const simulation = createSimulation({
    views: [view],
    population: { root: Flock, seed: 1, budget: 10, effects: [hurt] },
    tables: { patients: { components: [Vitals], capacity: 1 } },
    saves: { migrations: [] },
  })
  const player = { score: 0 }
  simulation.addSections({ player: savedFields(player) })
  simulation.addSystem(function rule() {
    game.rule = 'first rule'
  })
  function* survey() {
    while (game.isSurveying) yield
  }
  const game = {
    ...simulation,
    view,
    player,
    hurt: (sheep) => simulation.population.send(sheep, hurt),
    startJob() {
      game.isSurveying = true
      addJob(simulation.scheduler, survey(), { name: 'survey', work: 1 })
    },
    step(dt, input) {
      game.input = input
      simulation.step(dt)
    },
  }
  simulation.onDispose(() => {
    game.isDisposed = true
  })
  window.games.push(game)
  return game
}
