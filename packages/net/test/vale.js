// The game of the stored fixtures, which have one of everything that a region keeps. It must not change.
import { defineCollective, defineEffect, defineLeaf, lattice } from '@farfield/collective'
import {
  createLiving,
  defineArrival,
  defineEncounter,
  defineParty,
  defineRule,
  defineSettlement,
} from '@farfield/living'
import { argument, defineAction, defineProtocol, defineSteering, openRegion, secret } from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'

export function defineVale(purse = { coins: field.u16() }, coins = Object.keys(purse)[0]) {
  const Purse = defineComponent('Purse', purse)
  const Ties = defineComponent('Ties', { name: field.string(), friend: field.reference(), luck: field.u32() })
  const Barn = defineComponent('Barn', { food: field.u32() })
  const Person = defineLeaf({
    name: 'person',
    radius: 1,
    kept: [Purse, Ties],
    conserve: [`Purse.${coins}`],
    generate: (draw) => [
      Purse.with({ [coins]: draw('coins').integer(1, 99) }),
      Ties.with({ luck: draw('luck').integer(1, 1e9) }),
    ],
  })
  const Village = defineSettlement({
    name: 'village',
    member: Person,
    count: 12,
    members: () => 8,
    kept: Barn,
    conserve: ['food'],
    state: () => ({ food: 50 }),
  })
  const Band = defineParty({ name: 'band', member: Person, count: 6, kept: Barn, conserve: ['food'] })
  const Crew = defineCollective({ name: 'crew', member: Person, count: 4 })
  const give = defineEffect(Person, 'give', (person, amount) => {
    person.Purse[coins] += amount
  })
  const rules = [
    defineRule(Village, { name: 'farm', every: 4 }, (village) => {
      village.kept.food++
    }),
    defineArrival(Band, (band) => band.note('arrival')),
    defineEncounter(Band, Band, {
      name: 'parley',
      within: 10,
      meet: () => ({ rounds: 0 }),
      coarse: ({ state }) => void state.rounds++,
    }),
  ]
  const root = lattice(Village, { name: 'vale', count: 4, spacing: 100 })
  const protocol = defineProtocol({
    name: 'vale',
    secrets: [secret(Person, 'Ties.luck')],
    actions: { tip: defineAction({ effect: give, data: 2 }) },
    steering: defineSteering({
      input: { x: argument.number(-1, 1) },
      move(motion, { x }, dt) {
        Object.assign(motion, { vx: 4 * x, x: motion.x + 4 * x * dt })
      },
    }),
  })
  function createGame(seed = 1) {
    const game = createSimulation({
      hertz: 10,
      population: { root, kinds: [Band, Crew], effects: [give], seed, budget: 50 },
    })
    const living = createLiving(game.population, { rules })
    game.addPlugin(living)
    return { ...game, living }
  }
  async function open(name, store, { seed, ...options } = {}) {
    const game = createGame(seed)
    const spawn = (id) => game.population.create(Person, { position: { x: -40, y: 0, z: -45 } }, { Ties: { name: id } })
    const onError = (error) => {
      throw error
    }
    const region = await openRegion(game, {
      name,
      store,
      map,
      protocol,
      spawn,
      onError,
      range: 40,
      secretKey,
      post() {},
      ...options,
    })
    return { ...game, region }
  }
  return { Person, Village, Band, Crew, give, protocol, createGame, open }
}

export const map = { regions: ['west', 'east'], chunkSize: 100, ownerOf: ({ x }) => (x < 0 ? 'west' : 'east') }
const secretKey = 'the key of the stored fixtures'

export function storeOf(entries = []) {
  const data = new Map(entries)
  const commits = []
  async function commit(changes) {
    commits.push([...changes.keys()])
    for (const [key, bytes] of changes) bytes ? data.set(key, bytes) : data.delete(key)
  }
  return { data, commits, read: async () => data, commit }
}

/** All that a population shows, by address. */
export function portraitOf({ population, living }, isIncluded = () => true) {
  const { textOf } = population
  const nameOf = (reference) => (reference === null || reference < 0 ? null : textOf(reference))
  const rounded = ({ x, y, z }) => [x, y, z].map((metres) => Math.round(1e6 * metres) / 1e6 + 0)
  const leaves = [...population.references()].filter(isIncluded).flatMap((each) => population.inspect(each) ?? [])
  const groups = [...population.references({ ofGroups: true })]
    .filter(isIncluded)
    .flatMap((each) => population.group(each) ?? [])
  return Object.fromEntries([
    ...leaves.map(({ reference, kept, position, group, carrier }) => [
      textOf(reference),
      [
        kept.Purse,
        { ...kept.Ties, friend: nameOf(kept.Ties.friend) },
        rounded(position),
        nameOf(group),
        nameOf(carrier),
        nameOf(living.birthOf(reference)),
      ],
    ]),
    ...groups.map(({ reference, kept, members }) => [
      textOf(reference),
      [
        kept,
        members().map(textOf),
        living.inspect(reference)?.route ?? null,
        living.inspect(reference)?.encounters.map(({ since, state }) => [since, state]) ?? null,
      ],
    ]),
  ])
}
