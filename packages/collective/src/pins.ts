import { FarfieldError } from '@farfield/base'
import type { Reference } from './address'
import { unburdenCarrier } from './cargo'
import { keyOf } from './fates'
import { locateLiving, ownSpot, split } from './moves'
import type { Roster } from './nodes/roster'
import type { Realm } from './realm'

export function pin(realm: Realm, reference: Reference): void {
  const home = locateLiving(realm, reference).node
  // As if it had been pinned when its root was removed.
  if (!home.hasPlace && !home.isInside) split(realm, reference)
  const { node, slot } = ownSpot(realm, locateLiving(realm, reference))
  if ((node.roster as Roster).pins[slot]++ === 0) node.pinnedLeaves++
  realm.leaves.cancelEasing(node, slot)
  realm.activate(node)
  realm.restartForgetting(node)
  realm.tree.flush()
}

/** A leaf's pins end with its life, so taking one off afterwards does nothing. */
export function unpin(realm: Realm, reference: Reference): void {
  const spot = realm.tree.locate(reference)
  if (!spot) return
  const roster = spot.node.roster as Roster
  if (roster.pins[spot.slot] === 0) throw new FarfieldError(`${keyOf(realm, spot)} has no pin to take off.`)
  if (--roster.pins[spot.slot] === 0) spot.node.pinnedLeaves--
  unburdenCarrier(realm, spot.node)
  realm.restartForgetting(spot.node)
  roster.refilledAt = Number.NaN
}
