// Laws 1 and 2, on one population.
import type { Kept, Population, Reference } from '@farfield/collective'
import { type Component, handleOf, queryOf } from '@farfield/soa'
import type { Referee } from '../laws'
import { forgetStored, nameLeaf, referencesOf, valueAt } from './leaves'
import type { Watcher } from './watcher'

const STATUSES = ['implicit', 'live', 'folded', 'dead'] as const

/** Sums of fractions differ a little with their order. */
const ROUNDING = 1e-9

/** How far each conserved quantity is from what the world generates. What happened in a removed root still counts. */
function surplusesOf(population: Population, referee: Referee): Record<string, number> {
  const surpluses: Record<string, number> = {}
  function add(quantities: readonly string[], kept: Kept | null, generated: Kept | null): void {
    for (const path of quantities)
      surpluses[path] =
        (surpluses[path] ?? 0) + Number(valueAt(kept, path) ?? 0) - Number(valueAt(generated, path) ?? 0)
  }
  if (Object.keys(population.ledger()).length === 0) return surpluses
  for (const reference of population.references({ withRemoved: true })) {
    const { kind, status, kept, generated } = population.explain(reference)
    if (status !== 'stored' && kind.conserve.length > 0) add(kind.conserve, kept(), generated())
  }
  for (const reference of population.references({ ofGroups: true })) {
    const group = population.group(reference)
    if (group) add(group.kind.conserve, group.kept, group.generated)
    if (group?.kind.conserve.length) referee.meet('conservation', "a group's goods were recounted")
  }
  return surpluses
}

export function watchCensus(
  name: string,
  population: Population,
  referee: Referee,
  mayWrite: readonly string[],
): Watcher {
  const entities = new Map<Reference, number>()
  const addresses = new Map<Reference, string>()
  const dead = new Set<Reference>()
  /** The dead that the last recount didn't meet. */
  let absent = new Set<Reference>()
  const fail = (law: string, reference: Reference, problem: string): void =>
    referee.fail(law, nameLeaf(population, reference), problem)

  for (const reference of referencesOf(name, population)) {
    const { entity, status } = population.explain(reference)
    if (entity !== 0) entities.set(reference, entity)
    if (status === 'dead') dead.add(reference)
  }

  population.onUnfold((entity) => {
    const reference = population.referenceTo(entity)
    const address = population.addressOf(reference)
    const text = JSON.stringify(address)
    if (entities.has(reference))
      fail('identity', reference, `it is both entity ${entities.get(reference)} and entity ${entity}`)
    if (dead.has(reference)) fail('identity', reference, 'it unfolded after its death')
    if (population.referenceTo(address) !== reference) fail('identity', reference, 'its address leads to another leaf')
    if (addresses.has(reference)) referee.meet('identity', 'a leaf unfolded again')
    if ((addresses.get(reference) ?? text) !== text)
      fail('identity', reference, `its address was ${addresses.get(reference)}`)
    addresses.set(reference, text)
    entities.set(reference, entity)
  })
  population.onExit((entity, reason) => {
    const reference = population.referenceTo(entity)
    referee.meet('pairing', `a leaf ${reason}`)
    if (entities.get(reference) !== entity) fail('pairing', reference, `it ${reason} with no unfolding before`)
    entities.delete(reference)
  })
  population.onForget((reference) => dead.delete(reference))
  population.onReset(() => forgetStored(population, dead))
  population.onDeath(({ reference }) => {
    if (dead.has(reference)) fail('conservation', reference, 'it died twice')
    dead.add(reference)
  })

  return {
    afterStep() {
      const { live } = population.census()
      if (live !== entities.size)
        referee.fail('pairing', name, `${live} leaves are live, but events told of ${entities.size}`)
    },
    afterScene() {
      const census = population.census()
      const recount = { implicit: 0, live: 0, folded: 0, dead: 0, retired: 0, stored: 0 }
      const unmet = new Set(dead)
      for (const reference of referencesOf(name, population)) {
        const { status } = population.explain(reference)
        recount[status]++
        if (unmet.delete(reference) && absent.has(reference))
          referee.meet('conservation', 'a dead leaf came back from a page')
        if ((status === 'dead') !== dead.has(reference))
          fail('conservation', reference, `it is ${status}, which its events deny`)
      }
      absent = unmet
      const surpluses = surplusesOf(population, referee)
      const counted = STATUSES.reduce((sum, status) => sum + recount[status], 0)
      const expected = census.initial + census.born - census.retired
      if (census.born > 0) referee.meet('conservation', 'leaves were born')
      if (counted !== expected || counted !== census.total) {
        referee.fail(
          'conservation',
          name,
          `its total is ${census.total} and its ledger gives ${expected}, but a recount finds ${counted}`,
        )
      }
      for (const [quantity, { writes, ...causes }] of Object.entries(population.ledger())) {
        // Systems may pass a quantity between live leaves, but what they make or destroy has no cause.
        const entries = [...Object.values(causes), mayWrite.includes(quantity) ? writes : 0]
        const leak = (surpluses[quantity] ?? 0) - entries.reduce((sum, entry) => sum + entry)
        if (entries.some(Boolean)) referee.meet('conservation', 'a quantity had entries in the ledger')
        if (Math.abs(leak) > ROUNDING * Math.max(1, ...entries.map(Math.abs)))
          referee.fail('conservation', name, `a recount of ${quantity} is off by ${leak} from what its ledger explains`)
      }
      for (const status of STATUSES) {
        if (recount[status] > 0 && status !== 'implicit')
          referee.meet('conservation', `${status} leaves were recounted`)
        if (recount[status] === census[status]) continue
        referee.fail(
          'conservation',
          name,
          `its census has ${census[status]} ${status}, but a recount finds ${recount[status]}`,
        )
      }
    },
  }
}

/** A new entity that has all that a leaf is born with, and no address, is a copy of a thing or one left behind. */
export function watchForCopies(populations: readonly Population[], referee: Referee): Watcher {
  function isLeaf(population: Population, entity: number): boolean {
    try {
      population.referenceTo(entity)
      return true
    } catch {
      return false
    }
  }

  const checks = populations.flatMap(({ world, kinds }) =>
    kinds.flatMap(({ name, kept }) => {
      const components = [kept].flat().filter((each): each is Component => 'fields' in each)
      if (components.length === 0) return []
      const neighbours = populations.filter((other) => other.world === world)
      const query = queryOf(world, components)
      const strangers = (): number[] =>
        [...query.ids()].filter((entity) => !neighbours.some((each) => isLeaf(each, entity)))
      // The player may have the same components as anyone else.
      const own = new Set(strangers().map((entity) => handleOf(world, entity)))
      return () => {
        const copy = strangers().find((entity) => !own.has(handleOf(world, entity)))
        const names = components.map((each) => each.name).join(', ')
        if (copy) referee.fail('identity', `entity ${copy}`, `it has the ${names} of a ${name}, but no address`)
      }
    }),
  )
  return {
    afterStep() {
      for (const check of checks) check()
    },
  }
}
