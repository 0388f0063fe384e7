import { checkNumber, FarfieldError } from '@farfield/base'
import { nameOf, type Origin } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import type { Motion } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { Snapshot } from '../live/events'
import { statusOf } from '../membership/members'
import type { Member } from '../membership/things'
import { createLocated, motionFrom } from '../motion/course'
import type { Values } from '../record/layout'

/** Catches a leaf up and finds it again, since catching up runs the game's code. Null if it is gone. */
export function findNow({ members, leaves }: Core, reference: Reference): Member | null {
  const member = members.find(reference)
  return !member || member.entity === 0 || leaves.catchUp(member) ? member : members.find(reference)
}

export function checkOwned({ roots }: Core, origin: Origin): void {
  if (roots.borders?.owns(origin) === false)
    throw new FarfieldError(`${nameOf(origin)} belongs to another process, so only effects can change it.`)
}

export function checkNotStored({ roots, members }: Core, reference: Reference): void {
  const origin = roots.originOf(reference)
  if (origin.part === GROUP) throw new FarfieldError(`${nameOf(origin)} is a collective, but this takes a leaf.`)
  if (members.statusAt(origin) === 'stored')
    throw new FarfieldError(`${nameOf(origin)} is stored with a chunk that isn't loaded, where only effects reach it.`)
}

export function findLiving(core: Core, reference: Reference): Member {
  if (core.roots.borders) checkOwned(core, core.roots.originOf(reference))
  const member = findNow(core, reference)
  if (member) return member
  checkNotStored(core, reference)
  throw new FarfieldError(`${nameOf(core.roots.decode(reference))} is dead or retired. Check with inspect first.`)
}

export function memberOf({ byEntity }: Core, entity: number): Member {
  const member = byEntity[entity]
  if (member) return member
  throw new FarfieldError(`Entity ${entity} is not a live leaf of this population.`)
}

/** A leaf that is inside another has that one's. */
export function motionOf({ members, leaves, placement, clock }: Core, member: Member): Required<Motion> {
  const outer = members.outermost(member)
  if (outer !== member) leaves.catchUp(outer)
  return placement.motionOf(outer, clock.now)
}

/** It catches nothing up, so drawing may call it. */
export function locate({ members, placement }: Core, reference: Reference, time: number): Required<Motion> | null {
  const member = members.find(reference)
  if (!member) return null
  const located = createLocated()
  placement.locate(members.outermost(member), checkNumber('The time to look at', time), located)
  return motionFrom(located)
}

export function snapshotOf(core: Core, member: Member, values: Values = core.columns.read(member)): Snapshot {
  const { position, velocity, orientation } = motionOf(core, member)
  return {
    reference: member.reference,
    kind: member.kind,
    status: statusOf(member),
    entity: member.entity,
    kept: member.layout.toKept(values),
    carrier: core.members.carrierOf(member)?.reference ?? null,
    group: member.group?.reference ?? null,
    position,
    velocity,
    orientation,
  }
}

/** The living parts that never came out of a leaf. */
export function partsInside({ members, roots }: Core, { root, index, epoch, part }: Member): Member[] {
  const parts: Member[] = []
  for (let slot = 0; part < 0 && slot < (root.leaf.parts?.count ?? 0); slot++) {
    const member = members.find(roots.referenceTo(root, index, epoch, slot))
    if (member?.isUnborn) parts.push(member)
  }
  return parts
}

export function carriedBy(core: Core, reference: Reference): Reference[] {
  const carrier = core.members.ending.get(reference) ?? core.members.find(reference)
  return carrier ? [...partsInside(core, carrier).map((part) => part.reference), ...core.guests.listOf(reference)] : []
}
