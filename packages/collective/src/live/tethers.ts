// An entity that is no leaf has no record to hold its relations to leaves, so they wait here while those are folded.
import { FarfieldError, type SavedData } from '@farfield/base'
import { despawn, entityOf, handleOf, type Plain, type World } from '@farfield/soa'
import type { Terms } from '@farfield/soa/internal'
import type { Keepable } from '../definitions/kept'
import type { Reference } from '../definitions/reference'
import type { Member } from '../membership/things'
import { hasStore } from '../record/pieces'

export interface Tether {
  /** A handle. */
  readonly subject: number
  /** Null if `onUnfold` tied it to a live leaf, whose entity it is then left to end with. */
  readonly relation: object | null
}

const NONE: readonly never[] = []

export class Tethers {
  readonly byTarget = new Map<Reference, Tether[]>()
  /** By subject, the folded target of each of its exclusive relations. */
  private readonly sole = new Map<number, Map<object, Reference>>()

  constructor(
    private readonly world: World,
    private readonly terms: Terms,
    private readonly byEntity: readonly (Member | null)[],
  ) {}

  /** Calls the listeners of a leaf's unfolding, and notes what they tie to it. */
  noteAfresh({ entity, reference }: Member, tell: () => void): void {
    const before = this.tiedTo(entity)
    try {
      tell()
    } finally {
      const isLive = this.byEntity[entity]?.reference === reference
      for (const { subject } of isLive ? this.tiedTo(entity) : [])
        if (!before.some((each) => each.subject === subject)) this.add(reference, { subject, relation: null })
    }
  }

  /** Before a folding leaf's entity goes, so that bitecs doesn't take that for its death. */
  loosen(reference: Reference, entity: number): void {
    const noted = this.take(reference)
    const tied = this.tiedTo(entity)
    if (tied.length === 0) return
    const afresh = new Set(noted.map(({ subject }) => subject))
    for (const { subject, relation } of tied) {
      if (afresh.has(subject) || hasStore(relation)) continue
      this.terms.remove(entityOf(this.world, subject), this.terms.pairOf(relation, entity))
      this.add(reference, { subject, relation })
    }
  }

  /** For a leaf whose entity has gone for good. bitecs has done this for all the subjects that it hadn't lost track of. */
  sever(entity: number): void {
    const { terms, world } = this
    for (const subject of terms.subjectsOf(entity, true)) {
      const relations = terms.on(subject) ? this.relationsBetween(subject, entity) : []
      for (const relation of relations) terms.remove(subject, terms.pairOf(relation, entity))
      if (relations.some(terms.removesSubjects)) despawn(world, subject)
    }
  }

  tie({ reference, entity }: Member): void {
    for (const { subject, relation } of this.take(reference))
      if (relation) this.terms.add(entityOf(this.world, subject), this.terms.pairOf(relation, entity))
  }

  end(reference: Reference): void {
    for (const { subject, relation } of this.take(reference)) {
      const entity = entityOf(this.world, subject)
      if (entity !== 0 && relation && this.terms.removesSubjects(relation)) despawn(this.world, entity)
    }
  }

  /** Lets go of those whose subjects have gone, or have taken other targets in their place. */
  prune(reference: Reference): void {
    for (const tether of this.take(reference)) this.add(reference, tether)
  }

  add(reference: Reference, tether: Tether): void {
    const { subject, relation } = tether
    if (!this.byTarget.get(reference)?.push(tether)) this.byTarget.set(reference, [tether])
    if (relation && this.terms.isExclusive(relation))
      this.sole.set(subject, (this.sole.get(subject) ?? new Map()).set(relation, reference))
  }

  clear(): void {
    this.byTarget.clear()
    this.sole.clear()
  }

  save(catalogue: ReadonlyMap<string, Keepable>, isChecked: boolean): SavedData[] {
    const sources = [...catalogue.values()].filter((each): each is Plain => 'term' in each)
    return [...this.byTarget].flatMap(([reference, tethers]) =>
      tethers
        .filter((tether) => this.holds(reference, tether))
        .flatMap(({ subject, relation }): SavedData[] => {
          const source = sources.find(({ term }) => term === relation)
          if (relation === null) return [[reference, subject, null]]
          if (source || !isChecked) return source && !source.mayBeLost ? [[reference, subject, source.name]] : []
          throw new FarfieldError(
            `Entity ${entityOf(this.world, subject)} has a bitecs relation to a folded leaf, which a load would not know. Name it with plain, and add that to components.`,
          )
        }),
    )
  }

  private holds(reference: Reference, { subject, relation }: Tether): boolean {
    const entity = entityOf(this.world, subject)
    if (entity === 0 || !relation || !this.terms.isExclusive(relation)) return entity !== 0
    return this.sole.get(subject)?.get(relation) === reference && this.terms.targetsOf(entity, relation).length === 0
  }

  private take(reference: Reference): readonly Tether[] {
    const all = this.byTarget.size > 0 && this.byTarget.get(reference)
    if (!all) return NONE
    const held = all.filter((tether) => this.holds(reference, tether))
    this.byTarget.delete(reference)
    for (const { subject, relation } of all) {
      const targets = this.sole.get(subject)
      if (relation && targets?.get(relation) === reference) targets.delete(relation)
      if (targets?.size === 0) this.sole.delete(subject)
    }
    return held
  }

  private tiedTo(target: number): readonly { subject: number; relation: object }[] {
    const { terms, world, byEntity } = this
    const subjects = terms.subjectsOf(target)
    if (subjects.length === 0) return NONE
    return subjects
      .filter((entity) => !byEntity[entity])
      .flatMap((entity) =>
        this.relationsBetween(entity, target).map((relation) => ({ subject: handleOf(world, entity), relation })),
      )
  }

  private relationsBetween(subject: number, target: number): object[] {
    return [...this.terms.on(subject)].flatMap((key) => {
      const relation = this.terms.relationOf(key)
      return relation && key === this.terms.pairOf(relation, target) ? [relation] : []
    })
  }
}
