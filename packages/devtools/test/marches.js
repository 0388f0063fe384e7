// Runs in a page: a living land, in which two hosts are sent to meet near the view. Each text of the game's is markup.
import { createView } from '@farfield/base'
import { defineLeaf, lattice, nearerThan } from '@farfield/collective'
import { createLiving, defineEncounter, defineParty, defineSettlement } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

export { addInspector } from '@farfield/devtools'
export { frames } from './frames.js'

export const SIMS = { marches: { createGame } }

const SPACING = 300
const Stores = defineComponent('Stores', { grain: field.u32(40) })
const Folk = defineLeaf({ name: 'folk', radius: 1 })
const Village = defineSettlement({ name: 'village', member: Folk, count: 60, kept: Stores })
const Host = defineParty({ name: 'host', member: Folk, count: 30, kept: Stores })
const Caravan = defineParty({ name: 'caravan', member: Folk, count: 10 })
const brawl = defineEncounter(Host, Host, {
  name: '<b>brawl',
  within: 40,
  meet: () => ({ rounds: 0, sides: [{ wounds: [1, 2] }, { cry: '<img src=x>' }] }),
  coarse({ state }) {
    state.rounds++
  },
})
const at = (x, z) => ({ x, y: 0, z })

function createGame({ villages, caravans }) {
  const view = createView({ y: 2, far: 1e7 })
  const root = lattice(Village, { name: 'land', count: villages, spacing: SPACING })
  const population = { root, kinds: [Host, Caravan], seed: 1, budget: 40, unfold: { when: nearerThan(60) } }
  const simulation = createSimulation({ hertz: 10, views: [view], population })
  const living = createLiving(simulation.population, { rules: [brawl] })
  simulation.addPlugin(living)

  const width = SPACING * Math.sqrt(villages)
  for (let i = 1; i <= caravans; i++)
    living.found(
      Caravan,
      at((((i * 0.7548777) % 1) - 0.5) * width, (((i * 0.5698403) % 1) - 0.5) * width),
      (caravan) => {
        caravan.bear(10)
      },
    )
  const [red, blue] = [at(0, -30), at(70, -30)].map((place) => living.found(Host, place, (host) => void host.bear(20)))
  return {
    ...simulation,
    view,
    hosts: [red, blue],
    order: (host, change) => living.change(host, Host, change),
    march: () => living.change(red, Host, (host) => host.travel([at(80, -30), at(80, 60), at(-60, 90)], { speed: 20 })),
  }
}
