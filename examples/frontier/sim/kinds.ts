// The collectives that people live in: villages, which stay where they are, and three kinds of party, which travel.
import { lattice, type Population, type Reference } from '@farfield/collective'
import { type Acting, defineParty, defineSettlement, type LivingKind } from '@farfield/living'
import { defineComponent, field } from '@farfield/soa'
import { formUp } from './battle/soldier'
import { houseOf } from './land/commute'
import { JITTER, type Land, SPACING } from './land/land'
import { doorstepOf, lanesOf, VILLAGE_RADIUS } from './land/plan'
import { REALMS } from './land/terrain'
import { Person, type Site } from './people'

/** A ration of food is what one person eats from one harvest to the next. */
export const Stores = defineComponent('Stores', { food: field.u32(), silver: field.u32() })
const conserve = ['Stores.food', 'Stores.silver'] as const

export const Farm = defineComponent('Farm', {
  /** How many its fields feed in a fair year. It is 0 in a cell that has no village. */
  feeds: field.u16(),
  /** How many went without at the last harvest. */
  hungry: field.u16(),
  /** The harvests until its burnt granary is rebuilt. */
  ruined: field.u8(),
  /** How many wrongs it holds against the player. */
  grudge: field.u8(),
})

/** An index into `REALMS`, or `OUTLAWS`. */
export const Banner = defineComponent('Banner', { realm: field.u8() })
export const OUTLAWS = REALMS.length

/** The numbers of the villages that a party set out from and is making for. */
export const Errand = defineComponent('Errand', { home: field.u32(), goal: field.u32(), isPlayers: field.bool() })

const party = { member: Person, radius: 30, conserve }
export const Caravan = defineParty({ ...party, name: 'caravan', count: 8, kept: [Stores, Errand] })
export const Refugees = defineParty({ ...party, name: 'refugees', count: 100, kept: [Stores, Errand] })
export const Band = defineParty({
  ...party,
  name: 'band',
  count: 200,
  kept: [Stores, Errand, Banner],
  generate: formUp,
})

/** The rations for each head that a granary holds when harvests are fair. */
export const PLENTY = 3

/** A rule's hold on a collective of a kind. */
export type Held<Kind> = Kind extends LivingKind<infer K, infer Traits, infer _> ? Acting<K, Traits> : never

export type Country = ReturnType<typeof defineCountry>
export type HeldVillage = Held<Country['Village']>
export type HeldParty = Held<typeof Caravan>

/** Villages are defined for one land, which says where each stands and how many it starts with. */
export function defineCountry(land: Land) {
  const Village = defineSettlement({
    name: 'village',
    member: Person,
    // There is room for the largest town to double, and then to take in a band.
    count: 2 * land.people.reduce((most, people) => Math.max(most, people)) + Band.count,
    radius: VILLAGE_RADIUS,
    kept: [Stores, Farm, Banner],
    conserve,
    traits: (_, { slot }): Site => ({ land, number: slot }),
    position: ({ number }) => land.shiftOf(number),
    members: (_, { number }) => land.people[number],
    state(draw, { number }) {
      const feeds = land.people[number]
      if (feeds === 0) return {}
      const { x, z } = land.siteOf(number)
      const food = Math.round(feeds * PLENTY * draw('food').between(0.8, 1.2) * (1 - land.droughtAt(x, z, 0) / 0.8))
      return { Stores: { food, silver: 2 * feeds }, Farm: { feeds }, Banner: { realm: land.realmAt(x, z) } }
    },
    generate: (draw, _, { number }) => ({ offset: doorstepOf(houseOf(lanesOf(land, number), draw)) }),
  })
  const reach = 1.5 * JITTER + VILLAGE_RADIUS
  const root = lattice(Village, { name: 'land', count: land.cells, spacing: SPACING, reach })
  return { land, Village, root }
}

/** What rules need to get from a village's number to the village. */
export interface Atlas extends Country {
  referenceOf(village: number): Reference
  open(from: Acting, village: number): HeldVillage
}

export function createAtlas(country: Country, population: Population): Atlas {
  // The settlements of a root have references in a row.
  const first = population.referenceTo('land()/0')
  const referenceOf = (village: number) => (first + village) as Reference
  const open = (from: Acting, village: number) => from.open(referenceOf(village), country.Village) as HeldVillage
  return { ...country, referenceOf, open }
}
