// A small world of two regions, which meet at x = 0. Merchants and caravans cross the border with coins for ever.
import { defineEffect, defineLeaf, lattice } from '@farfield/collective'
import { createLiving, defineParty, defineRule } from '@farfield/living'
import { argument, defineAction, defineProtocol, defineSteering } from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

export const HERTZ = 20
export const SPEED = 20

const Purse = defineComponent('Purse', { coins: field.u32(10) })
const carrier = (name) => defineLeaf({ name, radius: 1, kept: Purse, conserve: ['coins'] })
export const [Chest, Hero, Merchant, Porter] = ['chest', 'hero', 'merchant', 'porter'].map(carrier)
const Caravan = defineParty({ name: 'caravan', member: Porter, count: 8, kept: Purse, conserve: ['coins'] })

export const fill = defineEffect(Chest, 'fill', (chest) => {
  chest.coins++
})

export const protocol = defineProtocol({
  name: 'market',
  steering: defineSteering({
    input: { east: argument.number(-1, 1) },
    move(motion, { east }, dt) {
      motion.vx = east * SPEED
      motion.x += motion.vx * dt
    },
  }),
  actions: { fill: defineAction({ effect: fill }), ask: defineAction() },
})

export const map = { regions: ['west', 'east'], chunkSize: 100, ownerOf: ({ x }) => (x < 0 ? 'west' : 'east') }

const across = ({ x, z }) => [{ x: x < 0 ? 10 : -10, y: 0, z }]

export function createGame(traffic = { isResting: false }) {
  const root = lattice(Chest, { count: 256, spacing: 20 })
  const population = { root, kinds: [Hero, Merchant, Caravan], effects: [fill], seed: 1, budget: 500 }
  const game = createSimulation({ hertz: HERTZ, population })
  // Whoever stands still sets off again, wherever he is and whichever process last had him.
  const turn = defineRule(Caravan, { name: 'turn', every: 0.5 }, (caravan) => {
    if (!traffic.isResting && !caravan.destination) caravan.travel(across(caravan.position), { speed: 15 })
  })
  const living = createLiving(game.population, { rules: [turn] })
  game.addPlugin(living)
  return { ...game, living }
}

/** Each region begins with `traders` merchants, and as many caravans. */
export function setUpRegion(name, traders = 0, traffic = { isResting: false }) {
  const game = createGame(traffic)
  const { population, living } = game
  let region
  const merchants = new Float64Array(64)
  game.addSystem(function trade() {
    const count = traffic.isResting ? 0 : population.withinRadius({ x: 0, y: 0, z: 0 }, 100, merchants, Merchant)
    for (const merchant of merchants.subarray(0, count)) {
      const { position, velocity } = population.inspect(merchant)
      if (velocity.x === 0 && region.owns(merchant)) population.travel(merchant, across(position), { speed: 25 })
    }
  })
  return {
    game,
    protocol,
    range: 60,
    spawn: () => population.create(Hero, { position: { x: -20, y: 0, z: 0 } }),
    handlers: { ask: (actor) => actor.tell('you', actor.id) },
    begin() {
      for (let i = 0; i < traders; i++) {
        const position = { x: (name === 'west' ? -1 : 1) * (5 + 3 * i), y: 0, z: 5 * i }
        population.create(Merchant, { position }, { coins: 100 + i })
        living.found(Caravan, position, (caravan) => {
          caravan.bear(3)
          caravan.kept.coins = 1000 + i
        })
      }
    },
    onOpen(opened) {
      region = opened
    },
    onClose: game.dispose,
  }
}

/** The chest that stands nearest to a point on the x axis. */
export function chestAt(population, x) {
  const found = new Float64Array(1)
  return population.withinRadius({ x, y: 0, z: 10 }, 1, found, Chest) > 0 ? found[0] : -1
}

export const coinsAt = (population, x) => {
  const chest = chestAt(population, x)
  return chest < 0 ? undefined : population.inspect(chest, Chest)?.kept.coins
}
