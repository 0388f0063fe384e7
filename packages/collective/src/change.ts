import { FarfieldError } from '@farfield/base'
import type { Realm } from './realm'
import { keyAt } from './roots'

function throwIfUnstorable({ leaves, roots }: Realm): void {
  const { unstorable } = leaves
  if (!unstorable) return
  leaves.unstorable = null
  const key = keyAt(roots.birthplaceOf(unstorable.reference))
  throw new FarfieldError(`${unstorable.error.message} So ${key} folded with the value that it last kept.`)
}

/** Runs a change to its end and brings the store up to date. Only then does it throw what a listener threw. */
export function change<Result>(realm: Realm, run: () => Result): Result {
  const { events, tree } = realm
  const outer = events.failure
  let failure: typeof outer
  let result: Result
  events.failure = undefined
  events.depth++
  try {
    result = run()
  } finally {
    failure = events.failure as typeof outer
    events.failure = outer
    events.depth--
    tree.flush()
  }
  if (failure) throw failure.error
  if (events.depth === 0) throwIfUnstorable(realm)
  return result
}
