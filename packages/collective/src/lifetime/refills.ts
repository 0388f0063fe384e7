// Leaves that are neither live nor watched give way as they are next asked for. This sees to the rest.
import type { Core } from '../core'
import { GroupNode, IMPLICIT, type Member } from '../membership/things'
import { createLocated } from '../motion/course'
import { holdsOn } from '../observer/observer'
import { refillsApart } from '../observer/watch'
import { isBlank } from '../record/record'

const located = /* @__PURE__ */ createLocated()

function isRemembered({ members }: Core, member: Member): boolean {
  const { reference } = member
  return (
    members.attended.has(reference) ||
    holdsOn(member).some(({ observer }) => Number.isFinite(observer.secondsSinceSeen(reference)))
  )
}

function isDue(core: Core, member: Member): boolean {
  const { groups, generation, poses, watch, observers, clock } = core
  const { home, index, kind } = member
  if (!home?.kind.refill || member.pins > 0 || member.isGhost || !isBlank(member)) return false
  if (home.isWatched && (member.isWatched || !kind.path)) return false
  const due = groups.epochDue(home, index - home.first)
  if (due <= member.epoch || isRemembered(core, member)) return false
  if (!home.isWatched) return true
  // The newcomer has a path of its own, which must be out of sight too.
  poses.locateOnPath(
    home,
    index,
    generation.comerTo(home, groups.rosterOf(home), index - home.first, due),
    clock.now,
    located,
  )
  poses.legal?.moveNative(home, index - home.first, located, 0)
  return !watch.couldNotice(observers.all, kind, located)
}

function refillWatched(core: Core, group: GroupNode): void {
  const { groups, members } = core
  const roster = members.rosterOf(group)
  for (let slot = 0; slot < group.size; slot++) {
    const due = groups.epochDue(group, slot)
    if (roster.marks[slot] !== IMPLICIT || due === roster.epochs?.[slot]) continue
    const member = members.inSlot(group, roster, slot)
    if (member && !members.isBusy(member) && isDue(core, member)) members.setEpoch(group, slot, due)
  }
}

export function refill(core: Core): void {
  const { leaves, columns, watch } = core
  let due: Member[] | undefined
  for (let i = 0; i < leaves.live.length; i++) {
    if (!isDue(core, leaves.live[i])) continue
    due ??= []
    due.push(leaves.live[i])
  }
  for (let i = 0; due && i < due.length; i++) {
    if (!leaves.catchUp(due[i])) continue
    columns.keep(due[i])
    if (isDue(core, due[i])) leaves.release(due[i], 'forgotten')
  }
  for (let i = 0; i < watch.inMind.length; i++) {
    const thing = watch.inMind[i]
    if (thing instanceof GroupNode && thing.isWatched && refillsApart(thing.kind)) refillWatched(core, thing)
  }
}
