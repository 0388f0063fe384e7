import { FarfieldError } from '@farfield/base'
import { nameOf } from '../address/root'
import type { Core } from '../core'
import type { Reference } from '../definitions/reference'
import { holdsOn } from '../observer/observer'
import { findLiving } from '../queries/inspect'
import { bringOut, split } from './moves'

export function pin(core: Core, reference: Reference): void {
  const member = findLiving(core, reference)
  // As if it had been pinned when its root was removed.
  if (!member.hasPlace && !member.isInside) split(core, member)
  bringOut(core, member)
  member.pins++
  for (const { observer, place } of holdsOn(member)) observer.homes[place] = null
  core.leaves.pinned.add(member)
  core.members.seat(member)
  core.placement.cancelEasing(member, core.clock.now)
}

/** A leaf's pins end with its life, so taking one off afterwards does nothing. */
export function unpin({ members, leaves }: Core, reference: Reference): void {
  const member = members.find(reference)
  if (!member || member.isGhost) return
  if (member.pins === 0) throw new FarfieldError(`${nameOf(member)} has no pin to take off.`)
  if (--member.pins > 0) return
  leaves.pinned.delete(member)
  members.unburdened.tellOrThrow(members.outermost(member))
}
