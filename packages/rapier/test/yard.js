// A small game for the tests: walls of crates, a walker, and a player who may be anywhere.
import { ActiveEvents, ColliderDesc, init, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat'
import { defineCollective, defineEffect, defineLeaf, savedFields } from '@farfield/collective'
import { createPhysics, defineBody } from '@farfield/rapier'
import { createSimulation } from '@farfield/simulation'

export { init }

export const DT = 1 / 50
export const ORIGIN = { x: 0, y: 0, z: 0 }
export const box = () => ColliderDesc.cuboid(0.5, 0.5, 0.5).setActiveEvents(ActiveEvents.COLLISION_EVENTS)

export const Crate = defineLeaf({ name: 'crate', radius: 0.87 })
export const smash = defineEffect(Crate, 'smash', () => 'dead')

/** Crate `n` is in column `n % columns` and layer `floor(n / columns)`. A root stands at its coordinates. */
export const wallOf = (columns, layers, { rise = 1, name = 'wall' } = {}) =>
  defineCollective({
    name,
    member: Crate,
    count: columns * layers,
    position: (_, { at: [x = 0, z = 0] }) => ({ x, y: 0, z }),
    generate: (_, slot) => ({
      offset: { x: 1.1 * (slot % columns), y: 0.5 + rise * Math.floor(slot / columns), z: 0 },
    }),
  })

export const Walker = defineLeaf({
  name: 'walker',
  radius: 1,
  path(_, time, pose) {
    pose.y = 0.9
    pose.z = time - 2
  },
  topSpeed: 1,
})
export const Patrol = defineCollective({
  name: 'patrol',
  member: Walker,
  count: 1,
  position: (_, { at: [x = 0, z = 0] }) => ({ x, y: 0, z }),
  generate: () => ({ offset: ORIGIN }),
})

export const BODIES = [
  defineBody(Crate, { colliders: [box()] }),
  defineBody(Walker, { colliders: [ColliderDesc.capsule(0.6, 0.3)] }),
]

export function createYard(options = {}) {
  const { wall = wallOf(1, 4), at = [0, 0], seed = 1, budget = 200, range = 30, fullDetail, kernels, chunks } = options
  const roots = chunks ? { chunks: { size: 100, roots: [wall] } } : { root: wall, at }
  const simulation = createSimulation({
    fullDetail,
    kernels,
    capacity: 500,
    saves: options.saves,
    population: { ...roots, kinds: [Patrol], seed, budget, effects: [smash] },
  })
  const { population } = simulation
  const player = { x: at[0], y: 0, z: at[1] }
  simulation.addSections({ player: savedFields(player) })
  population.observe({ position: player, range })
  const physics = createPhysics(population, { bodies: BODIES, ground: 0, ...options.physics })
  simulation.addPlugin(physics)

  const crate = (slot, root = at) => population.referenceTo(`${wall.name}(${root})/${slot}`)
  return {
    ...simulation,
    physics,
    player,
    crate,
    placeOf: (slot, root) => population.inspect(crate(slot, root)).position,
    bodyOf: (slot) => physics.bodyOf(population.inspect(crate(slot)).entity),
    run(seconds) {
      for (let step = 0; step < Math.round(seconds / DT); step++) simulation.step(DT)
    },
    /** A heavy ball of the game's own, which rolls along Z. */
    bowl({ x, y = 0.5, z }, speed = 10) {
      const body = RigidBodyDesc.dynamic().setTranslation(x, y, z).setLinvel(0, 0, speed).setAngularDamping(3)
      return physics.addBody(body, [ColliderDesc.ball(0.5).setDensity(8)])
    },
  }
}

/** Plays 1,000 km out, with folding, stand-ins and a load. It returns what must be the same in any engine. */
export async function playStory(saved) {
  await init()
  const game = createYard({ wall: wallOf(4, 3), at: [1e6, -1e6], budget: 8 })
  game.population.addRoot(Patrol, [1e6 + 3, -1e6])
  game.bowl({ x: 1e6 + 0.4, z: -1e6 - 3 })
  game.run(0.6)
  const bytes = [...game.save()]
  if (saved) game.load(Uint8Array.from(saved))
  game.run(2)
  return { bytes, hash: game.hash(), snapshot: [...game.physics.world.takeSnapshot()] }
}
