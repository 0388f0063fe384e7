// Reads what differs about a thing. Nothing here runs the game's systems.
import { kindOf, type Origin } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import { isTended, type Kind } from '../definitions/collective'
import type { SharedKeeper } from '../definitions/keeper'
import { ORIGIN } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { GroupNode, Member } from '../membership/things'
import { DRIVEN, FREE, isFree, lineFrom } from '../motion/course'
import type { Value } from '../record/bytes'
import type { Values } from '../record/layout'
import { DEAD, ELSEWHERE, HOME, PRESENT, RETIRED } from '../record/record'
import type { Locator, State } from './sharing'

const FATES: Readonly<Record<string, number>> = { dead: DEAD, retired: RETIRED, stored: ELSEWHERE }

export const blankState = (reference: Reference, kind: Kind): State => ({
  reference,
  kind,
  fate: PRESENT,
  isTouched: false,
  parent: HOME,
  course: null,
  since: Number.NaN,
  changes: null,
  birth: -1,
  rootSize: 0,
  epochs: null,
  tended: null,
})

function describeLeaf(core: Core, state: State, origin: Origin): void {
  const { members, columns, placement, clock, roots } = core
  const member = members.find(state.reference)
  if (!member) {
    state.fate = FATES[members.statusAt(origin)] ?? RETIRED
    return
  }
  const { entity, course, layout } = member
  state.isTouched = member.isTouched
  state.parent = member.parent
  state.since = member.since
  state.course = course
  state.changes = entity === 0 ? member.changes : layout.changesOf(columns.read(member), member.generated)
  const birth = member.root.isTended ? roots.keeper.birthOf(state.reference) : state.reference
  if (birth !== state.reference) state.birth = birth
  if (entity === 0 || !course || !isFree(course)) return
  const motion = placement.motionOf(member, clock.now)
  const velocity = course[0] === FREE ? motion.velocity : ORIGIN
  state.course = lineFrom({ ...motion, velocity }, clock.now, { mode: course[0], isChecked: false })
}

function describeTended({ roots, records }: Core, state: State, keeper: SharedKeeper): void {
  const tended = keeper.stateOf(state.reference)
  if (!tended) {
    state.fate = RETIRED
    return
  }
  const { cells } = records.layoutOf(state.kind)
  const isField = (cell: number): boolean => cells[cell].type === 'number' || cells[cell].type === 'reference'
  state.tended = tended
  state.isTouched = tended.isTouched
  state.changes = roots.keeper.valuesOf(state.reference).map((value, cell) => (isField(cell) ? value : undefined))
}

function describeGroup({ groups }: Core, state: State, node: GroupNode | null): void {
  if (!node) {
    state.fate = RETIRED
    return
  }
  state.fate = node.isWiped ? DEAD : PRESENT
  state.course = node.course
  state.since = node.since
  state.changes = node.changes
  if (node.kind.refill && node.size > 0) state.epochs = [...(groups.rosterOf(node).epochs as Uint32Array)]
}

export function describe(core: Core, keeper: SharedKeeper | null, reference: Reference): State {
  const origin = core.roots.decode(reference)
  const state = blankState(reference, kindOf(origin))
  const { root } = origin
  if (origin.part !== GROUP) describeLeaf(core, state, origin)
  else {
    if (!root.isCreated && root.size !== root.fullSize) state.rootSize = root.size
    if (keeper && isTended(state.kind)) describeTended(core, state, keeper)
    else describeGroup(core, state, core.groups.at(origin))
  }
  return state
}

/** Null if it isn't there. */
export function valuesNow({ roots, members, columns, groups }: Core, reference: Reference): Values | null {
  const origin = roots.decode(reference)
  if (origin.part !== GROUP) {
    const member = members.find(reference)
    return member && columns.read(member)
  }
  if (isTended(kindOf(origin)))
    return roots.keeper.exists(reference) ? (roots.keeper.valuesOf(reference) as Value[]) : null
  const node = groups.at(origin)
  return node && groups.valuesOf(node)
}

export function locate(
  core: Core,
  keeper: SharedKeeper | null,
  reference: Reference,
  out: Float64Array,
  member = core.members.find(reference),
): boolean {
  const { roots, members, placement, groups, poses, clock } = core
  const outer = member && members.outermost(member)
  // One that the game moves is where the game put it, whatever its velocity.
  const isPut = outer && outer.entity !== 0 && outer.course?.[0] === DRIVEN
  if (outer && !outer.isInside) placement.locate(outer, isPut ? placement.timeOf(outer.entity) : clock.now, out)
  else {
    const origin = roots.decode(reference)
    if (keeper && isTended(kindOf(origin))) return keeper.locate(reference, out)
    const node = origin.part === GROUP ? groups.at(origin) : null
    if (!node) return false
    poses.locateIn(node, ORIGIN, clock.now, out)
  }
  return Number.isFinite(out[0] + out[1] + out[2])
}

/** It looks a leaf up only while that isn't live, since the look-up is most of the cost. */
export function locatorOf(core: Core, keeper: SharedKeeper | null, reference: Reference): Locator {
  let member: Member | null = null
  return (out) => {
    if (!member?.entity) member = core.members.find(reference)
    return locate(core, keeper, reference, out, member)
  }
}

export function locateSlot(core: Core, reference: Reference, out: Float64Array): boolean {
  const { roots, groups, members, poses, clock } = core
  const { root, index } = roots.decode(reference)
  const home = groups.holderOf(root, index)
  const born = members.wholeRosterOf(home).born[index - home.first]
  if (born && root.leaf.path) poses.locateOnPath(home, index, born, clock.now, out)
  else if (born) poses.locateIn(home, born.offset, clock.now, out)
  return born !== null && Number.isFinite(out[0] + out[1] + out[2])
}
