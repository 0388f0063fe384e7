import * as bitecs from './bitecs'
import type { Component } from './component'
import { type World, worldStateOf } from './world'

/** What entities have, as bitecs keys it, for code that must handle components that it has never heard of. */
export interface Terms {
  /** Changes with the entity, so read it at once. */
  on(entity: number): ReadonlySet<object>
  /** How many components have columns in the world. */
  readonly componentCount: number
  /** The definition whose columns these are, if any. */
  componentOf(term: object): Component | undefined
  /** Adds only the term, so an `IsA` inherits nothing. */
  add(entity: number, term: object): void
  remove(entity: number, term: object): void
  isRelation(term: object): boolean
  /** Whether a relation has `autoRemoveSubject`. */
  removesSubjects(relation: object): boolean
  isExclusive(relation: object): boolean
  /** Undefined unless the term is a pair, and null for the pairs that only serve wildcard queries. */
  relationOf(term: object): object | null | undefined
  pairOf(relation: object, target: number): object
  targetsOf(entity: number, relation: object): number[]
  /** The entities that have a relation to this one, rising. `isRemoved` is for one that is going or has gone. */
  subjectsOf(target: number, isRemoved?: boolean): readonly number[]
}

export function termsOf(world: World): Terms {
  const { stores } = worldStateOf(world)
  return {
    on: (entity) => bitecs.keysOn(world, entity),
    get componentCount() {
      return stores.size
    },
    componentOf: (term) => [...stores].find(([, { columns }]) => columns === term)?.[0],
    add: (entity, term) => bitecs.addAlone(world, entity, term),
    remove: (entity, term) => bitecs.removeComponent(world, entity, term),
    isRelation: bitecs.isRelation,
    removesSubjects: (relation) => bitecs.settingsOf(relation).autoRemoveSubject,
    isExclusive: (relation) => bitecs.settingsOf(relation).exclusiveRelation,
    relationOf: bitecs.relationOf,
    pairOf: (relation, target) => (relation as bitecs.Relation)(target),
    targetsOf: (entity, relation) => bitecs.targetsOf(world, entity, relation as bitecs.Relation),
    subjectsOf: (target, isRemoved = false) => bitecs.subjectsOf(world, target, isRemoved),
  }
}
