import { defineCollective, defineEffect, defineLeaf, savedFields } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

/** What a game's modules do each time that they run. The arguments stand for edits. */
export function runModules({ fields = { wool: field.u8(4) }, migrations } = {}) {
  const Fleece = defineComponent('Fleece', fields)
  const Sheep = defineLeaf({ name: 'sheep', radius: 1, kept: Fleece })
  const Flock = defineCollective({ name: 'flock', member: Sheep, count: 3, position: () => ({ x: 0, y: 0, z: -20 }) })
  const shear = defineEffect(Sheep, 'shear', (sheep) => {
    sheep.wool = 0
  })

  function createGame() {
    const simulation = createSimulation({
      population: { root: Flock, seed: 1, budget: 10, effects: [shear] },
      saves: { migrations },
    })
    const player = { score: 0 }
    simulation.addSections({ player: savedFields(player) })
    return { ...simulation, player }
  }

  return { Fleece, Sheep, Flock, shear, createGame }
}
