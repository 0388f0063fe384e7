// Two hashes only say that something differs. This looks for the leaf or the entity, and the field.
import type { Population } from '@farfield/collective'
import { componentsOf, queryOf, storageOf, type World } from '@farfield/soa'
import { type Difference, firstDifference } from './difference'
import type { Subjects } from './game'
import { groupsOf } from './living/groups'
import { valuesOn } from './watch/entities'
import { nameLeaf, referencesOf } from './watch/leaves'

function leavesOf(name: string, population: Population): Map<string, unknown> {
  return new Map(
    referencesOf(name, population).map((reference) => {
      const { status, kept } = population.explain(reference)
      const { position, velocity } = population.inspect(reference) ?? {}
      return [nameLeaf(population, reference), { status, ...kept(), position, velocity }]
    }),
  )
}

function entitiesOf(world: World): Map<string, unknown> {
  const ids = new Set(storageOf(world).components.flatMap((component) => [...queryOf(world, [component]).ids()]))
  const valuesOf = (entity: number) =>
    Object.fromEntries(componentsOf(world, entity).map((each) => [each.name, valuesOn(world, entity, each)]))
  return new Map([...ids].sort((a, b) => a - b).map((entity) => [`entity ${entity}`, valuesOf(entity)]))
}

function amongThings(one: Map<string, unknown>, other: Map<string, unknown>): Difference | null {
  for (const thing of new Set([...one.keys(), ...other.keys()])) {
    const difference = firstDifference(one.get(thing), other.get(thing))
    if (difference) return { ...difference, field: `the ${difference.field.replace(/^the /, '')} of ${thing}` }
  }
  return null
}

/** It catches live leaves up, so call it only once a story has failed. */
export function findDifference(one: Subjects, other: Subjects): Difference | null {
  for (const [i, living] of one.livings.entries()) {
    const difference = amongThings(groupsOf(living), groupsOf(other.livings[i]))
    if (difference) return difference
  }
  for (const [i, [name, population]] of one.populations.entries()) {
    const difference = amongThings(leavesOf(name, population), leavesOf(...other.populations[i]))
    if (difference) return difference
  }
  return one.world && other.world ? amongThings(entitiesOf(one.world), entitiesOf(other.world)) : null
}
