// Villages of people with five components each, a spouse, a schedule and a sickness tag, as a game would write them.
import { createView } from '@farfield/base'
import {
  anyOf,
  attended,
  defineCollective,
  defineEffect,
  defineLeaf,
  lattice,
  nearerThan,
  seenWithin,
} from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

export const Name = defineComponent('Name', { text: field.string() })
export const Health = defineComponent('Health', { points: field.u8(10) })
export const Hunger = defineComponent('Hunger', { level: field.f32(), diet: field.enum(['bread', 'fish']) })
export const Purse = defineComponent('Purse', { coins: field.u32() })
export const Spouse = defineComponent('Spouse', { who: field.reference() })
export const Sick = defineComponent('Sick', {})
/** No kind lists it. */
export const Scar = defineComponent('Scar', { at: field.vec2(field.f64()) })
export const Granary = defineComponent('Granary', { grain: field.u32() })

export const DAY = 40
/** From home to the square and back. */
export const shareOfWalk = (rises, time) => (1 - Math.cos((2 * Math.PI * (time - rises)) / DAY)) / 2

export const Grave = defineLeaf({ name: 'grave', radius: 0.5, kept: [Name] })
export const Villager = defineLeaf({
  name: 'villager',
  radius: 0.5,
  kept: [Name, Health, Hunger, Purse, Spouse],
  optional: [Sick],
  conserve: ['Purse.coins'],
  body: Grave,
  speed: 6,
  traits: ({ slot }) => slot,
  path(rises, time, pose) {
    pose.x *= 1 - shareOfWalk(rises, time)
    pose.z *= 1 - shareOfWalk(rises, time)
  },
})

export const [VILLAGES, PEOPLE, SPACING] = [4, 6, 50]
export const homeOf = (slot) => ({ x: 12 * Math.cos(slot), y: 0, z: 12 * Math.sin(slot) })
export const Village = defineCollective({
  name: 'village',
  member: Villager,
  count: PEOPLE,
  kept: [Granary],
  conserve: ['Granary.grain'],
  state: () => ({ Granary: { grain: 100 } }),
  generate: (_, slot, __, { sibling }) => ({
    offset: homeOf(slot),
    with: [
      Name.with({ text: `Ane ${slot}` }),
      Purse.with({ coins: 5 * slot }),
      Spouse.with({ who: sibling(slot ^ 1) }),
    ],
  }),
})
const Land = lattice(Village, { count: VILLAGES, spacing: SPACING })

export const EFFECTS = {
  hurt: defineEffect(Villager, 'hurt', ({ Health }, points) => {
    Health.points = Math.max(Health.points - points, 0)
    return Health.points === 0 ? 'dead' : undefined
  }),
  feed: defineEffect(Villager, 'feed', (villager, { diet, amount }) => {
    villager.Hunger = { level: villager.Hunger.level - amount, diet }
    villager.Purse.coins += 1
  }),
  infect: defineEffect(Villager, 'infect', (villager) => void Object.assign(villager, { Sick: {} })),
  cure: defineEffect(Villager, 'cure', (villager) => void delete villager.Sick),
  christen: defineEffect(Villager, 'christen', ({ Name }, text) => void Object.assign(Name, { text })),
  harvest: defineEffect(
    Village,
    'harvest',
    ({ Granary }, grain) => void Object.assign(Granary, { grain: Granary.grain + grain }),
  ),
}

export function createVillage({ seed = 1, budget = 10, fullDetail, kernels } = {}) {
  const view = createView({ z: 500 })
  const when = anyOf(nearerThan(30), attended(), seenWithin(1, nearerThan(30)))
  const game = createSimulation({
    hertz: 10,
    maxCatchUp: 100,
    capacity: 200,
    fullDetail,
    kernels,
    views: [view],
    components: [Scar],
    population: { root: Land, seed, budget, effects: Object.values(EFFECTS), unfold: { when, dwell: 0.3, ease: 0.2 } },
  })
  return { ...game, view }
}
