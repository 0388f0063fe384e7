// Runs in a page: hamlets of 50 folk who keep every sort of value. Each name that a game can choose is markup.
import { createView } from '@farfield/base'
import {
  anyOf,
  attended,
  defineCollective,
  defineEffect,
  defineLeaf,
  nearerThan,
  scattered,
} from '@farfield/collective'
import { exact, listOf } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { attach, columnsOf, defineComponent, field } from '@farfield/soa'

export { addInspector } from '@farfield/devtools'
export { frames } from './frames.js'

export const SIMS = { hamlets: { createGame } }

const Purse = defineComponent('Purse', { coins: field.u32(10), debt: field.i64(3n) })
const Self = defineComponent('Self', {
  name: field.string('<img src=x>'),
  trade: field.enum(['smith', '<b>cook']),
  door: field.vec2(field.f32()),
  spouse: field.reference(),
})
const Sick = defineComponent('Sick', {})
const Hat = defineComponent('Hat', { size: field.u8(7) })
const Wet = defineComponent('Wet', { litres: field.u8(2) })
const Granary = defineComponent('Granary', { sacks: field.u16(40) })

const Folk = defineLeaf({
  name: 'folk',
  radius: 1,
  kept: [Purse, Self],
  optional: [Sick, Hat],
  lists: { days: listOf(exact(0, 99), 50) },
  conserve: ['Purse.coins'],
})
const Hamlet = defineCollective({
  name: 'hamlet',
  member: Folk,
  count: 50,
  kept: Granary,
  generate: (draw, slot, _, { sibling }) => ({
    offset: draw('home').inDisc(20),
    kept: { days: Array(40).fill(1) },
    with: [Self.with({ door: [1, 2], trade: '<b>cook', spouse: sibling(slot ^ 1) })],
  }),
})
const ail = defineEffect(Folk, 'ail', (folk) => {
  folk.Sick = {}
  folk.days[39] = 2
  folk.Purse.coins -= 4
})

/** The view stands in the middle hamlet, where a rule wants whoever is near or attended. */
function createGame({ hamlets }) {
  const view = createView({ far: 1e7 })
  const simulation = createSimulation({
    hertz: 10,
    views: [view],
    population: {
      root: scattered(Hamlet, { name: 'land', count: hamlets, spacing: 200 }),
      kinds: [Hamlet],
      seed: 1,
      budget: 30,
      unfold: { when: anyOf(nearerThan(45), attended()) },
      effects: [ail],
    },
  })
  const { population, world } = simulation
  const groups = []
  population.visit(Hamlet, view, 400, 0, ({ reference }) => groups.push(reference))
  const [home, other] = groups.map((reference) => population.group(reference))
  Object.assign(view, { x: home.pose.x, y: 2, z: home.pose.z })
  return {
    ...simulation,
    view,
    folk: () => [home.members(), other.members()],
    addresses: [home, other].map(({ reference }) => population.textOf(reference)),
    ail: (reference) => population.send(reference, ail),
    soak: (entity) => attach(world, entity, Wet),
    pay(entity, coins) {
      columnsOf(world, Purse).coins[entity] += coins
    },
    gather: () => population.createGroup(Hamlet, { at: view }),
  }
}
