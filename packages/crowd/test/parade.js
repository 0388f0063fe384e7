// Troops that march, halt and run in turn, and a rig whose clips can be told apart.
import { bakeRig } from '@farfield/base/rig'
import { defineCollective, defineLeaf, lattice } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'

const swing = (name, seconds, amount) => ({
  name,
  seconds,
  pose(time, local) {
    local[13] = amount * Math.sin((2 * Math.PI * time) / seconds)
  },
})
export const rig = bakeRig({
  nodes: [{ name: 'hips' }, { name: 'chest', parent: 0, position: [0, 1, 0] }],
  clips: [
    swing('Run_armed', 0.5, 0.6),
    swing('Idle', 3, 0.05),
    swing('Walk', 1.1, 0.3),
    swing('Run', 0.6, 0.5),
    swing('Strike', 0.8, 0.7),
  ],
})

const levelOf = (error) => ({
  positions: Float32Array.of(-0.3, 0, 0, 0.3, 0, 0, 0, 2, 0),
  normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
  skin: {
    rig,
    joints: Uint16Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
    weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
  },
  error,
})
export const chain = { levels: [0, 0.04, 0.2].map(levelOf), impostor: { pixels: 8 } }

/** They walk at 1.6 m/s for 4 s, stand for 4, and run back at 4.4. */
const Marcher = defineLeaf({
  name: 'marcher',
  radius: 2,
  path(_traits, time, pose) {
    const lap = time % (8 + 6.4 / 4.4)
    pose.x += lap < 8 ? 1.6 * Math.min(lap, 4) : 6.4 - 4.4 * (lap - 8)
  },
  topSpeed: 4.4,
})
export const Troop = defineCollective({
  name: 'troop',
  member: Marcher,
  count: 12,
  generate: (draw) => ({ offset: draw('offset').inDisc(8) }),
})

export const createParade = (views = [], count = 400) =>
  createSimulation({ views, population: { root: lattice(Troop, { count, spacing: 200 }), seed: 1, budget: 20 } })
