// A small online living world: villages on both sides of two borders, the carts between them, and bands that fight.
import { defineEffect, defineLeaf, lattice } from '@farfield/collective'
import {
  createLiving,
  defineArrival,
  defineBattle,
  defineEncounter,
  defineParty,
  defineRule,
  defineSettlement,
  Fighter,
} from '@farfield/living'
import { defineAction, defineProtocol, secret } from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'
import fc from 'fast-check'
import { places, steeringAt, THREE_REGIONS } from './heath'

const RANGE = 24
const Face = defineComponent('Face', { look: field.u32(), coins: field.u8(), luck: field.u32() })
const Stores = defineComponent('Stores', { grain: field.u32(), marks: field.u16() })
const Purse = defineComponent('Purse', { marks: field.u16() })
const Person = defineLeaf({
  name: 'person',
  radius: 1,
  kept: Face,
  conserve: ['coins'],
  speed: 10,
  transient: [Fighter],
  generate: (draw) => [
    Face.with({
      look: draw('look').integer(0, 1e9),
      coins: draw('coins').integer(1, 9),
      luck: draw('luck').integer(1, 1e9),
    }),
  ],
})
const Rider = defineLeaf({ name: 'rider', radius: 1, kept: Purse })
const goods = { member: Person, kept: Stores, conserve: ['grain'] }
const Village = defineSettlement({
  name: 'village',
  count: 12,
  members: () => 5,
  state: () => ({ grain: 50 }),
  ...goods,
})
const Cart = defineParty({ name: 'cart', count: 6, ...goods })
const Band = defineParty({ name: 'band', count: 6, ...goods })
const rob = defineEffect(Person, 'rob', (person) => (person.coins-- < 5 ? 'dead' : undefined))
const marks = [Rider, Village, Cart].map((kind) =>
  defineEffect(kind, 'mark', (kept, count) => {
    kept.marks += count
  }),
)
const protocol = defineProtocol({
  name: 'marches',
  secrets: [secret(Person, 'luck')],
  steering: steeringAt(8),
  actions: { rob: defineAction({ effect: rob }), hail: defineAction({ target: Cart }) },
})

function rulesFor(population, { endless }) {
  const breed = defineRule(Village, { name: 'breed', every: 3, local: endless }, (village, _, draw) => {
    village.kept.grain++
    village.kill(draw('deaths').binomial(village.living, 0.1))
    village.bear(Math.min(draw('births').binomial(5, 0.2), Math.max(6 - village.living, 0)))
  })
  const trade = defineRule(Village, { name: 'trade', every: 4 }, (village, _, draw) => {
    const others = village.near(Village, 45)
    if (draw('trade').between(0, 1) > 0.15 || village.living < 3 || others.length === 0) return
    const cart = village.found(Cart)
    village.transfer(cart, 2)
    village.give(cart, 'grain', 5)
    cart.travel([village.open(draw('road').pick(others), Village).position], { speed: 8 })
  })
  const levy = defineEncounter(Band, Village, {
    name: 'levy',
    within: 6,
    meet: (band, village) => void village.give(band, 'grain', 1),
  })
  const battle = defineBattle(Band, Band, {
    ...{ name: 'fray', population, within: 8, blows: 2, cooldown: 1, accuracy: 0.7, longest: 8 },
    end: ({ loser }) => loser?.disband(),
  })
  return [
    breed,
    ...(endless ? [] : [trade, levy]),
    defineArrival(Cart, (cart) => {
      const [nearest] = cart.near(Village, 1)
      if (nearest === undefined) return
      const village = cart.open(nearest, Village)
      cart.give(village, 'grain', cart.kept.grain)
      cart.transfer(village, Math.min(cart.living, Math.max(8 - village.living, 0)))
      cart.kill(cart.living)
      cart.disband()
    }),
    defineEncounter(Cart, Cart, { name: 'barter', within: 6, meet: (a, b) => void a.give(b, 'grain', 1) }),
    battle.rules,
  ]
}

const Shire = lattice(Village, { name: 'shire', count: 16, spacing: 30 })
const Hundred = lattice(Village, {
  ...{ name: 'hundred', count: 4, spacing: 20 },
  centre: ([x, z]) => ({ x: 40 * x + 20, y: 0, z: 40 * z + 20 }),
})

function createGame(features, seed) {
  const world = features.endless ? { chunks: { size: 40, roots: [Hundred] } } : { root: Shire }
  const game = createSimulation({
    ...{ hertz: 10, capacity: 200 },
    population: { ...world, kinds: [Rider, Cart, Band], effects: [rob, ...marks], seed, budget: 40 },
  })
  const living = createLiving(game.population, { rules: rulesFor(game.population, features) })
  game.addPlugin(living)
  return { ...game, living }
}

function command({ name, to }, { game: { living, population }, region, player }) {
  const ownNear = (kind) => living.within(kind, player.position, RANGE).find((group) => region.owns(group))
  const [village, band] = [Village, Band].map(ownNear)
  const march = (party) => party.travel([to], { speed: 6 })
  const muster = (kind, goal) =>
    living.change(village, Village, (held) => {
      const party = held.found(kind)
      held.transfer(party, 3)
      party.travel([goal], { speed: 6 })
    })
  if (name === 'muster' && village !== undefined) muster(Band, to)
  if (name === 'cart' && village !== undefined) {
    const goal = living.within(Village, to, 30)[0]
    if (goal !== undefined) muster(Cart, living.inspect(goal).position)
  }
  if (name === 'march' && band !== undefined) living.change(band, Band, (held) => held.engaged || march(held))
  if (name === 'disband' && band !== undefined) living.change(band, Band, (held) => held.disband())
  if (name === 'clash')
    for (const side of [-1, 1])
      living.found(Band, { x: 14 * side, y: 0, z: to.z }, (held) => {
        held.bear(4)
        held.travel([{ x: -14 * side, y: 0, z: to.z }], { speed: 4 })
      })
  if (name === 'recruit' && village !== undefined && band !== undefined) {
    const [member] = population.group(village).members()
    if (member !== undefined && population.group(band).living < 5) population.join(member, band)
  }
}

/** The options of `checkConvergence`. */
export const marchesWith = (features = {}) => ({
  map: { ...THREE_REGIONS, halo: features.endless ? undefined : { metres: 20, extent: 80 } },
  createServer(_, seed) {
    const game = createGame(features, seed)
    return {
      ...{ game, protocol, range: RANGE, secretKey: 'a key that no client has', budget: features.live ? 12 : 0 },
      spawn: (id) => game.population.create(Rider, { position: { x: -6, y: 0, z: id.length } }),
    }
  },
  createClient: (_, seed) => ({ game: createGame(features, seed), protocol }),
  places,
  commands: fc.record({ name: fc.constantFrom('muster', 'cart', 'march', 'disband', 'clash', 'recruit'), to: places }),
  command,
  counters: marks.map((effect) => ({ effect, field: 'marks' })),
})
