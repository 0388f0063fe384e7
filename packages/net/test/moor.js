// A small game for these tests: packs of wolves that prowl in circles, and hunters who shoot at them.
import { cos, sin } from '@farfield/base'
import { defineCollective, defineEffect, defineLeaf, lattice } from '@farfield/collective'
import { argument, defineAction, defineProtocol, defineSteering, secret } from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

export const Health = defineComponent('Health', { points: field.u8(100) })
export const Loot = defineComponent('Loot', { gold: field.u16() })
export const Name = defineComponent('Name', { text: field.string(), pet: field.reference() })

export const Wolf = defineLeaf({
  name: 'wolf',
  radius: 1,
  stray: 5,
  kept: [Health, Loot],
  conserve: ['Health.points', 'Loot.gold'],
  generate: (draw) => [Loot.with({ gold: draw('gold').integer(1, 60_000) })],
})
export const Hunter = defineLeaf({ name: 'hunter', radius: 1, kept: [Name, Loot], conserve: ['Loot.gold'] })
export const Coin = defineLeaf({ name: 'coin', radius: 0.2, kept: [Loot], conserve: ['Loot.gold'] })
export const Pack = defineCollective({
  name: 'pack',
  member: Wolf,
  count: 6,
  topSpeed: 1,
  traits: (draw) => draw('phase').between(0, 6),
  advance(phase, time, pose) {
    pose.x = 5 * cos(phase + time / 10)
    pose.z = 5 * sin(phase + time / 10)
    pose.radius = 8
  },
})
export const Moor = lattice(Pack, { name: 'moor', count: 400, spacing: 40, reach: 14 })

export const wound = defineEffect(Wolf, 'wound', ({ Health }, points) => {
  if (Health.points <= points) return 'dead'
  Health.points -= points
})
export const pay = defineEffect(Hunter, 'pay', ({ Loot }, gold) => {
  Loot.gold += gold
})

export const protocol = defineProtocol({
  name: 'moor',
  secrets: [secret(Wolf, 'Loot.gold'), secret(Hunter, 'Loot')],
  steering: defineSteering({
    input: { x: argument.number(-1, 1), z: argument.number(-1, 1) },
    move(motion, { x, z }, dt) {
      Object.assign(motion, { vx: 8 * x, vz: 8 * z, x: motion.x + 8 * x * dt, z: motion.z + 8 * z * dt })
    },
  }),
  actions: {
    shoot: defineAction({ effect: wound, data: 40 }),
    stab: defineAction({ effect: wound, data: 100, reach: 3, cooldown: 1 }),
    say: defineAction({ args: { words: argument.text(100) } }),
    prod: defineAction({ target: Wolf }),
  },
})

export const createGame = ({ seed = 1, ...rest } = {}) =>
  createSimulation({
    hertz: 20,
    population: { root: Moor, kinds: [Hunter, Coin], effects: [wound, pay], seed, budget: 500, ...rest },
  })

export const optionsFor = ({ population }) => ({
  protocol,
  range: 50,
  secretKey: 'a key that no client has',
  spawn: (id) =>
    population.create(Hunter, { position: { x: -30, y: 0, z: 3 } }, { Name: { text: id }, Loot: { gold: 7 } }),
  handlers: {
    say: (actor, _, { words }) => actor.tell('echo', words),
    prod: (actor, wolf) => actor.tell('gold', population.inspect(wolf).kept.Loot.gold),
  },
})

export const TWO_REGIONS = { regions: ['west', 'east'], chunkSize: 200, ownerOf: ({ x }) => (x < 0 ? 'west' : 'east') }
