import { checkNumber, FarfieldError } from '@farfield/base'
import type { Reference } from './address'
import { remove } from './fates'
import { locateNow, type Snapshot, snapshotOf } from './inspect'
import type { Kept, Leaf } from './leaf'
import { Hold } from './nodes/hold'
import type { Roster } from './nodes/roster'
import type { Realm } from './realm'
import { type Birthplace, compareBirthplaces, leafAt, referenceAt } from './roots'
import type { Spot } from './tree'

/** One pure function over kept fields, the same for a live leaf and any other. It has a name so that it can be saved. */
export interface Effect<K = unknown> {
  readonly kind: Leaf
  readonly name: string
  /** Changes a copy of the leaf's kept values. It returns `'dead'` to kill. */
  apply(kept: K, amount: number): 'dead' | undefined
}

export const defineEffect = <K>(
  kind: Leaf<K>,
  name: string,
  // biome-ignore lint/suspicious/noConfusingVoidType: an effect that can't kill needs no return statement.
  apply: (kept: K, amount: number) => 'dead' | void,
): Effect<K> => ({ kind, name, apply: apply as Effect<K>['apply'] })

export interface Sent {
  readonly birthplace: Birthplace
  readonly effect: Effect
  readonly amount: number
}

/** Checks new kept values for a leaf, and returns the function that makes them its own. */
export function prepareChange(realm: Realm, spot: Spot, before: Snapshot, kept: Kept): () => void {
  const { node, slot } = spot
  const { species } = node
  const roster = node.roster as Roster
  // Snapping a live leaf too is what makes an effect the same for both.
  const { values, lists } = species.settleAll(roster, slot, kept)
  const isOwn =
    values.some((value, i) => value !== roster.generated[slot * roster.fields + i]) ||
    species.listNames.some((name) => lists[name] !== roster.generatedLists[slot][name])
  return () => {
    const entity = roster.entities[slot]
    if (entity === 0) roster.values.set(values, slot * roster.fields)
    else for (let i = 0; i < values.length; i++) species.columns[i][entity] = values[i]
    if (species.listNames.length > 0) roster.lists[slot] = lists
    if (isOwn) realm.tree.touch(spot)
    if ((entity === 0 || species.listNames.length > 0) && roster.isStored(slot)) realm.tree.markDirty(node)
    if (!(node instanceof Hold)) realm.ledger.enter('effects', species.leaf, before.kept, kept)
  }
}

export class Effects {
  waiting: Sent[] = []

  constructor(
    private readonly realm: Realm,
    readonly known: readonly Effect[],
  ) {
    for (const effect of known) {
      realm.roots.checkKnown(effect.kind)
      if (this.named(effect.kind, effect.name) !== effect) {
        throw new FarfieldError(`Two effects on ${effect.kind.name} are named ${effect.name}.`)
      }
    }
  }

  named(kind: Leaf, name: string): Effect | undefined {
    return this.known.find((effect) => effect.kind === kind && effect.name === name)
  }

  check(effect: Effect, amount: number): void {
    checkNumber("An effect's amount", amount)
    if (!this.known.includes(effect))
      throw new FarfieldError(`This population has no effect ${effect.name}. Add it to its effects.`)
  }

  send(reference: Reference, effect: Effect, amount: number): void {
    const { roots, tree } = this.realm
    const birthplace = tree.checkBorn(roots.birthplaceOf(reference))
    this.check(effect, amount)
    if (leafAt(birthplace) === effect.kind) this.waiting.push({ birthplace, effect, amount })
  }

  /** Applies them by address, and then as sent. Those sent meanwhile, or left by one that throws, wait a step. */
  apply(): void {
    if (this.waiting.length === 0) return
    const due = this.waiting.sort((a, b) => compareBirthplaces(a.birthplace, b.birthplace))
    this.waiting = []
    let next = 0
    try {
      while (next < due.length) this.applyOne(due[next++])
    } finally {
      this.waiting = due.slice(next).concat(this.waiting)
    }
  }

  private applyOne({ birthplace, effect, amount }: Sent): void {
    const { realm } = this
    const spot = locateNow(realm, referenceAt(birthplace))
    if (!spot) {
      if (realm.absentees.has(birthplace)) realm.absentees.hold(birthplace, effect, amount)
      return
    }
    const before = snapshotOf(realm, spot)
    const kept = spot.node.species.keptOf(spot.node.roster as Roster, spot.slot)
    if (effect.apply(kept, amount) === 'dead') remove(realm, spot, 'died', { lastValues: kept })
    else {
      prepareChange(realm, spot, before, kept)()
      realm.events.defer(realm.events.effect.tell(before, kept))
    }
  }
}
