import { checkInteger, FarfieldError } from '@farfield/base'
import type { Fidelity } from '@farfield/memento'
import type { Reference } from './address'
import { prepareChange } from './effects'
import { remove } from './fates'
import { type Snapshot, snapshotOf } from './inspect'
import { locateLiving, prepareBirth, split } from './moves'
import type { Motion } from './nodes/anchor'
import type { Realm } from './realm'

function openStack(realm: Realm, reference: Reference) {
  const spot = locateLiving(realm, reference)
  const leaf = snapshotOf(realm, spot)
  const { stack, name } = leaf.kind
  if (!stack) throw new FarfieldError(`A ${name} is not a stack. Name its count in the stack option of defineLeaf.`)
  const count = leaf.kept[stack] as number

  /** Checks a new count, and returns the functions that write it and tell of it. */
  function recount(next: number) {
    const kept = { ...leaf.kept, [stack as string]: next }
    return {
      write: prepareChange(realm, spot, leaf, kept),
      tell: () => realm.events.defer(realm.events.effect.tell(leaf, kept)),
    }
  }
  return { spot, leaf, field: stack, count, recount }
}

export function take(realm: Realm, reference: Reference, amount: number, motion?: Motion): Reference {
  const { leaf, field, count, recount } = openStack(realm, reference)
  if (checkInteger(`The number to take from a stack of ${count}`, amount, 1, count) === count) {
    split(realm, reference, motion)
    return reference
  }
  const rest = recount(count - amount)
  const create = prepareBirth(realm, leaf.kind, motion ?? leaf, { ...leaf.kept, [field]: amount })
  rest.write()
  const taken = create()
  rest.tell()
  return taken
}

/** All but its count, on the memento's grid. A generated value may be off that, unlike those of a stack taken from it. */
function likenessOf({ kind, kept }: Snapshot): string {
  const names = Object.keys(kept).filter((name) => name !== kind.stack)
  return JSON.stringify(
    names.map((name) => (kind.memento[name] === 'address' ? kept[name] : kind.codec.settle(name, kept[name]))),
  )
}

export function merge(realm: Realm, from: Reference, into: Reference): number {
  const source = openStack(realm, from)
  const target = openStack(realm, into)
  const { kind } = target.leaf
  if (from === into || source.leaf.kind !== kind || likenessOf(source.leaf) !== likenessOf(target.leaf)) return 0
  const moved = Math.min(source.count, (kind.memento[target.field] as Fidelity).max - target.count)
  if (moved <= 0) return 0
  const changes = [
    target.recount(target.count + moved),
    ...(moved < source.count ? [source.recount(source.count - moved)] : []),
  ]
  for (const { write } of changes) write()
  if (moved === source.count) remove(realm, source.spot, 'retired')
  for (const { tell } of changes) tell()
  return moved
}
