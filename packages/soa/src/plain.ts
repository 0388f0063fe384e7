// The components, tags and relations that a game made with bitecs itself.
import { FarfieldError } from '@farfield/base'
import * as bitecs from './bitecs'
import { type Component, isComponent } from './component'
import { type World, worldStateOf } from './world'

/** A bitecs component, tag or relation under a name, which is what a save knows it by. */
export interface Plain<Term extends object = object, Name extends string = string> {
  readonly name: Name
  readonly term: Term
  readonly mayBeLost?: boolean
}

/** With `mayBeLost`, a save leaves it out, as it must if it holds something such as a mesh. */
export function plain<Term extends object, Name extends string>(
  name: Name,
  term: Term,
  options: { mayBeLost?: boolean } = {},
): Plain<Term, Name> {
  if (typeof name === 'string' && name && Object(term) === term && !isComponent(term)) return { name, term, ...options }
  throw new FarfieldError(
    `plain takes a name, and a component, tag or relation of bitecs's own, but "${name}" is not one.`,
  )
}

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
  /** Undefined unless the term is a pair, and null for the pairs that only serve wildcard queries. */
  relationOf(term: object): object | null | undefined
  targetsOf(entity: number, relation: object): number[]
  /** The entities that may have a relation to this one. */
  subjectsOf(target: number): number[]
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
    relationOf: bitecs.relationOf,
    targetsOf: (entity, relation) => bitecs.targetsOf(world, entity, relation as bitecs.Relation),
    subjectsOf: (target) => bitecs.subjectsOf(world, target),
  }
}
