import { entityOf, has, type World } from '@farfield/soa'
import { kindOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import type { Reference } from '../definitions/reference'
import { Deviation } from '../motion/placement'
import { PRESENT, type Stored } from '../record/record'
import type { Records } from '../record/records'
import { addUnder, removeUnder } from './sets'

/** Leaves are filed on this many shelves, and a step looks along one. Other entities share a last one. */
export const SHELVES = 64

const populationsIn = /* @__PURE__ */ new WeakMap<World, number>()

const shelfOf = (link: number): number => (link < 0 ? SHELVES : link % SHELVES)

/** The leaves that must end when their targets do, by `autoRemoveSubject`. bitecs knows only of those that are entities. */
export class Dependants {
  /** Their references, by the link to their target. */
  readonly shelves = Array.from({ length: SHELVES + 1 }, () => new Map<number, Set<Reference>>())
  /** The targets that have ended, while their dependants are being ended in turn. */
  readonly fallen: number[] = []
  private readonly targets = new Map<Reference, readonly number[]>()

  constructor(
    private readonly world: World,
    private readonly roots: Roots,
    private readonly records: Records,
  ) {
    populationsIn.set(world, (populationsIn.get(world) ?? 0) + 1)
  }

  of(target: number): Set<Reference> | undefined {
    return this.targets.size > 0 ? this.shelves[shelfOf(target)].get(target) : undefined
  }

  follow(origin: Origin, _: Stored | null, after: Stored | null): void {
    const { lifelines } = this.records.layoutOf(kindOf(origin))
    if (lifelines.length === 0) return
    const subject = this.roots.referenceAt(origin)
    for (const target of this.targets.get(subject) ?? []) removeUnder(this.shelves[shelfOf(target)], target, subject)
    const targets = lifelines
      .flatMap(({ index }) => (after?.fate === PRESENT && (after.changes?.[index] as number[] | undefined)) || [])
      .filter((target) => target >= 0 || this.endsWithEntity(-target))
    if (targets.length > 0) this.targets.set(subject, targets)
    else this.targets.delete(subject)
    for (const target of targets) addUnder(this.shelves[shelfOf(target)], target, subject)
  }

  clear(): void {
    for (const each of [this.targets, ...this.shelves]) each.clear()
  }

  /** Another process's handle says nothing of the entities here, and another population's leaf outlives its entity. */
  private endsWithEntity(handle: number): boolean {
    const { world, records } = this
    const entity = entityOf(world, handle)
    return !records.isCopying && (entity === 0 ? populationsIn.get(world) === 1 : !has(world, entity, Deviation))
  }
}
