// Roots come and go, but what is stored about them stays.
import { checkInteger, FarfieldError } from '@farfield/base'
import type { Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Collective } from '../definitions/collective'
import type { GroupNode, Member } from '../membership/things'
import { findNow } from '../queries/inspect'
import { split } from './moves'

export function makeResident({ roots, tally, records, places }: Core, root: Root): void {
  places.addRoot(root)
  root.isResident = true
  roots.resident.add(root)
  tally.addRoot(records, root, 1)
}

export function addRoot(core: Core, kind: Collective, at: readonly number[], size: number): void {
  const { roots, records, members, groups, watch } = core
  roots.checkKnown(kind)
  checkInteger(`The size of ${kind.name}`, size, 1, kind.size)
  const root = roots.rootAt(kind.name, at)
  if (root.isTended && (kind.pool || size % root.leavesAt(root.kinds.length - 1) !== 0))
    throw new FarfieldError(`The root ${root.key} must be made of whole settlements.`)
  if (root.isResident) throw new FarfieldError(`${root.key} was added already.`)
  if (size !== root.size) {
    if ([LEAF, GROUP].some((part) => records.listRun(root, part, 0, root.runOf(part).capacity).length > 0))
      throw new FarfieldError(
        `${root.key} has records from when its size was ${root.size}, so that can't become ${size}.`,
      )
    if (groups.drop(root)) {
      watch.keepIf((thing) => thing.root !== root)
      members.evictIf((member) => member.root === root && member.part === LEAF)
    }
    root.size = size
  }
  makeResident(core, root)
  admit(core, root)
}

/** A keeper that comes later admits the roots that are resident then. */
export function admit({ roots }: Core, root: Root): void {
  if (root.isTended) roots.tender?.admit(roots.referenceTo(root, 0, 0, GROUP))
}

/** Catching a leaf up runs the game's code, which may end it. */
export function setFree(core: Core, reference: number): void {
  const member = findNow(core, reference)
  if (member) split(core, member)
}

/** Those that are live or pinned are always seated, and their collectives cached. */
function listSeated(group: GroupNode, found: Member[] = []): Member[] {
  for (const member of group.roster?.members ?? [])
    if (member && (member.entity !== 0 || member.pins > 0)) found.push(member)
  for (const child of [...(group.children?.values() ?? [])].sort((a, b) => a.slot - b.slot)) listSeated(child, found)
  return found
}

/** Pinned leaves, and those that joined from elsewhere, split off and stay. */
export function removeRoot(core: Core, kind: Collective, at: readonly number[]): void {
  const { roots, leaves, guests, groups, tally, records, places } = core
  const root = roots.rootAt(kind.name, at)
  if (!root.isResident) throw new FarfieldError(`${root.key} can't be removed, since it isn't resident.`)
  // First, so that no listener can pin or join anything in it.
  tally.addRoot(records, root, -1)
  root.isResident = false
  core.members.version++
  roots.resident.delete(root)
  places.removeRoot(root)
  for (const host of roots.sort([...guests.hostsIn(root.key)]))
    for (const guest of guests.listOf(host)) setFree(core, guest)
  for (const member of listSeated(groups.topOf(root))) {
    if (member.isGone || !member.isInFormation || root.isResident) continue
    if (member.pins > 0) setFree(core, member.reference)
    else leaves.fold(member, 'unloaded')
  }
}
