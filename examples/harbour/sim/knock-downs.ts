// A docker who is hit by a ball leaves his round, lies there for a while, and then walks back to it.
import { type Population, type Reference, savedFields } from '@farfield/collective'
import type { Physics } from '@farfield/rapier'
import type { Simulation } from '@farfield/simulation'
import { Ball } from './cargo'
import { Docker } from './dockers'

const [SECONDS_DOWN, HARMLESS_SPEED] = [4, 3]

export function addKnockDowns(simulation: Simulation & { population: Population }, physics: Physics) {
  const { population, scheduler } = simulation
  const state = { fallen: [] as { docker: Reference; at: number }[] }

  function hit(ball: Reference | null, docker: Reference | null): void {
    if (ball === null || docker === null || state.fallen.some((each) => each.docker === docker)) return
    const [thrown, victim] = [population.inspect(ball, Ball), population.inspect(docker, Docker)]
    if (!thrown || !victim) return
    const { x, z } = thrown.velocity
    if (x * x + z * z < HARMLESS_SPEED * HARMLESS_SPEED) return
    population.split(docker, { position: victim.position, orientation: victim.orientation })
    state.fallen.push({ docker, at: scheduler.time.now })
  }

  physics.onContact(({ leaves: [first, second] }) => {
    hit(first, second)
    hit(second, first)
  })
  simulation.addSystem(
    ({ now }) => {
      while (state.fallen.length > 0 && now > state.fallen[0].at + SECONDS_DOWN)
        population.sendHome(state.fallen.splice(0, 1)[0].docker)
    },
    { name: 'get up' },
  )
  simulation.addSections({ knockDowns: savedFields(state) })
  return state
}
