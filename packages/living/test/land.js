import { defineEffect, defineLeaf, lattice } from '@farfield/collective'
import { createLiving, defineParty, defineSettlement } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

export const Face = defineComponent('Face', { look: field.u32(), coins: field.u8() })
export const Stores = defineComponent('Stores', { grain: field.u32(), mood: field.f32() })
export const Person = defineLeaf({
  name: 'person',
  radius: 1,
  kept: Face,
  conserve: ['coins'],
  speed: 20,
  generate: (draw) => [Face.with({ look: draw('look').integer(0, 0xffffffff), coins: draw('coins').integer(1, 9) })],
})
export const Village = defineSettlement({
  name: 'village',
  member: Person,
  count: 12,
  members: (draw) => draw('members').integer(4, 9),
  kept: Stores,
  conserve: ['grain'],
  state: (draw) => ({ grain: draw('grain').integer(50, 100) }),
})
export const Band = defineParty({ name: 'band', member: Person, count: 8, kept: Stores, conserve: ['grain'] })

export const slay = defineEffect(Person, 'slay', () => 'dead')
export const rob = defineEffect(Person, 'rob', (person) => {
  person.coins = 0
})
export const burn = defineEffect(Village, 'burn', (village, sacks) => {
  village.grain = Math.max(village.grain - sacks, 0)
})

export const at = (x, z = 0) => ({ x, y: 0, z })

export function createLand({ rules = [], villages = 4, seed = 1, hertz = 10, population = {}, ...rest } = {}) {
  const root = lattice(Village, { name: 'land', count: villages, spacing: 25 })
  const simulation = createSimulation({
    hertz,
    maxCatchUp: 1e6,
    capacity: 2000,
    population: {
      root,
      kinds: [Band],
      effects: [slay, rob, burn],
      seed,
      budget: 200,
      unfold: { dwell: 0.2, ease: 0.2 },
      ...population,
    },
  })
  const living = createLiving(simulation.population, { rules, ...rest })
  simulation.addPlugin(living)
  return { ...simulation, living, village: (number) => simulation.population.referenceTo(`land()/${number}`) }
}

/** Counts every leaf and every conserved amount by itself, and compares those with the census and the ledger. */
export function expectBalanced(expect, population) {
  const counts = { implicit: 0, live: 0, folded: 0 }
  const surplus = { coins: 0, grain: 0 }
  for (const leaf of population.references()) counts[population.explain(leaf).status]++
  for (const leaf of population.references({ withRemoved: true })) {
    const { status, kept, generated } = population.explain(leaf)
    if (status !== 'stored') surplus.coins += (kept()?.coins ?? 0) - (generated()?.coins ?? 0)
  }
  for (const reference of population.references({ ofGroups: true })) {
    const { kept, generated } = population.group(reference)
    surplus.grain += kept.grain - (generated?.grain ?? 0)
  }
  const census = population.census()
  expect(census).toMatchObject({ ...counts, dead: 0, total: counts.implicit + counts.live + counts.folded })
  const sumOf = (account) => Object.values(account).reduce((sum, amount) => sum + amount)
  const { coins, grain } = population.ledger()
  expect({ coins: sumOf(coins), grain: sumOf(grain) }).toEqual(surplus)
}
