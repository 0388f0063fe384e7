import { FarfieldError, Listeners, type Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import { epochAt, MOST_EPOCHS } from '../address/epochs'
import { nameOf, type Origin, type Root } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP, LEAF } from '../address/spans'
import type { Collective } from '../definitions/collective'
import { VACANT } from '../definitions/keeper'
import type { Kept } from '../definitions/kept'
import { ORIGIN } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import type { Value } from '../record/bytes'
import type { Values } from '../record/layout'
import { createRecord, DEAD, HOME, isBlank, PRESENT, type Stored } from '../record/record'
import type { Records } from '../record/records'
import { CHANGED, copyRecord, GroupNode, IMPLICIT, KILLED, ROAMING, Roster, VACATED, valuesOf } from './things'

const sum = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z })

export function markOf(record: Stored | null): number {
  if (!record) return IMPLICIT
  if (record.fate !== PRESENT) return record.fate === DEAD ? KILLED : VACATED
  return record.parent !== HOME ? VACATED : record.course ? ROAMING : CHANGED
}

/** Makes collectives from their addresses and records as they are asked for, and drops them once they aren't. */
export class Groups {
  /** Told of a party that has lost members, which no record need show. */
  readonly shrank = new Listeners<number>()
  /** The top of each tree, and each collective that was created. */
  private readonly tops = new Map<number, GroupNode>()
  /** The last holder of leaves that was asked for, since the next is most often the same. */
  private last: GroupNode | null = null

  constructor(
    private readonly roots: Roots,
    private readonly records: Records,
    private readonly problems: Problems,
    private readonly clock: { readonly now: number },
  ) {}

  get now(): number {
    return this.clock.now
  }

  topOf(root: Root, index = 0): GroupNode {
    const reference = this.roots.referenceTo(root, index, 0, GROUP)
    let top = this.tops.get(reference)
    if (!top) {
      top = this.create(root, index, root.kind as Collective, null, index, 0, root.isCreated ? 0 : root.size)
      this.tops.set(reference, top)
    }
    top.isUsed = true
    return top
  }

  topAt(reference: number): GroupNode {
    return this.tops.get(reference) ?? this.topOf(this.roots.decode(reference).root)
  }

  childOf(group: GroupNode, slot: number): GroupNode {
    let child = group.children?.get(slot)
    if (!child) {
      child = this.peekChild(group, slot)
      group.children ??= new Map()
      group.children.set(slot, child)
    }
    child.isUsed = true
    return child
  }

  /** As `childOf`, but it caches nothing, so the result is only for reading. */
  peekChild(group: GroupNode, slot: number): GroupNode {
    const known = group.children?.get(slot)
    if (known) return known
    const { root, kind } = group
    const { leaves } = kind.member
    const first = group.first + slot * leaves
    const index = root.levels[root.depthOf(group.index) + 1] + first / leaves
    return this.create(
      root,
      index,
      kind.member as Collective,
      group,
      slot,
      first,
      Math.min(leaves, group.size - slot * leaves),
    )
  }

  /** The collective that a leaf was born in, or its ancestor at a depth. */
  holderOf(root: Root, leaf: number, depth = root.kinds.length - 1): GroupNode {
    const { last } = this
    const isDeepest = depth === root.kinds.length - 1
    if (isDeepest && last?.root === root && leaf >= last.first && leaf < last.first + last.size) return last
    let group = this.topOf(root)
    for (let level = 0; level < depth; level++)
      group = this.childOf(group, Math.floor((leaf - group.first) / group.kind.member.leaves))
    if (isDeepest) this.last = group
    return group
  }

  /** Null for a created one that has been dissolved. */
  at(origin: Origin): GroupNode | null {
    const { root, index } = origin
    if (root.isCreated) return this.records.peek(origin) ? this.topOf(root, index) : null
    if (root.isPool && !this.roots.keeper.exists(this.roots.referenceAt(origin))) return null
    const depth = root.depthOf(index)
    return this.holderOf(root, (index - root.levels[depth]) * root.leavesAt(depth), depth)
  }

  /** A collective of leaves, if it is in the cache. */
  cached({ root, index }: Origin): GroupNode | null {
    const first = (index - root.levels[root.kinds.length - 1]) * root.leavesAt(root.kinds.length - 1)
    let group = this.tops.get(this.roots.referenceTo(root, 0, 0, GROUP))
    while (group && !group.holdsLeaves)
      group = group.children?.get(Math.floor((first - group.first) / group.kind.member.leaves))
    return group ?? null
  }

  /** Its own kept values as they are now. */
  valuesOf(group: GroupNode): Value[] {
    return group.kind.isTended ? this.roots.keeper.valuesOf(group.reference) : valuesOf(group)
  }

  save(group: GroupNode): void {
    this.records.write(group, isBlank(group) ? null : group)
  }

  rosterOf(group: GroupNode): Roster {
    group.isUsed = true
    if (group.roster) return group.roster
    const roster = new Roster(group.size, group.root.hasEpochs)
    if (group.kind.isTended) return this.tendedRosterOf(group, roster)
    const { isWiped } = group
    const told = this.roots.borders?.epochsOf(group)
    for (let slot = 0; (isWiped || roster.epochs) && slot < group.size; slot++) {
      if (isWiped) roster.mark(slot, KILLED)
      if (roster.epochs) roster.epochs[slot] = told?.[slot] ?? this.epochDue(group, slot)
    }
    for (const [{ index }, record] of group.size > 0
      ? this.records.listRun(group.root, LEAF, group.first, group.size)
      : []) {
      roster.mark(index - group.first, markOf(record))
      if (roster.epochs) roster.epochs[index - group.first] = record.epoch
    }
    group.roster = roster
    return roster
  }

  epochDue({ kind, first }: GroupNode, slot: number, time = this.clock.now): number {
    const { refill, count } = kind
    const epoch = refill ? epochAt(time / refill.every, first / count, slot, count) : 0
    if (epoch < MOST_EPOCHS) return epoch
    throw new FarfieldError(
      `The slots of ${kind.name} have refilled ${MOST_EPOCHS} times, which is the most. Refill less often.`,
    )
  }

  /** Reads a cached tree's records again, after they have changed behind it. */
  reload(group: GroupNode): void {
    copyRecord(group, this.records.read(group) ?? createRecord())
    group.roster = null
    group.forgetPose()
    for (const child of group.children?.values() ?? []) this.reload(child)
  }

  /** Forgets a tree, whose records or size are about to change. None of its leaves may be cached. */
  drop(root: Root, index = 0): boolean {
    this.last = null
    return this.tops.delete(this.roots.referenceTo(root, index, 0, GROUP))
  }

  clear(): void {
    this.last = null
    this.tops.clear()
  }

  /** Drops what was not used since the last sweep. Whatever must stay has marked itself and its ancestors. */
  sweep(): void {
    this.last = null
    for (const [reference, top] of this.tops) {
      if (top.isUsed || top.root.isResident) {
        top.root.isUsed = true
        this.sweepBelow(top)
      } else this.tops.delete(reference)
    }
  }

  private tendedRosterOf(group: GroupNode, roster: Roster): Roster {
    const epochs = roster.epochs as Uint32Array
    this.roots.keeper.writeEpochs(group.reference, epochs)
    for (let slot = 0; slot < group.size; slot++) if (epochs[slot] === VACANT) roster.vacate(slot)
    for (const [{ index }, record] of this.records.listRun(group.root, LEAF, group.first, group.size))
      if (record.epoch === epochs[index - group.first]) roster.mark(index - group.first, markOf(record))
    group.roster = roster
    return roster
  }

  private sweepBelow(group: GroupNode): void {
    if (!group.isUsed) group.roster = null
    group.isUsed = false
    // An iterator would allocate for each child, in code that runs too seldom to be optimised.
    group.children?.forEach(this.sweepChild)
  }

  private readonly sweepChild = (child: GroupNode, slot: number, siblings: Map<number, GroupNode>): void => {
    if (child.isUsed) this.sweepBelow(child)
    else siblings.delete(slot)
  }

  private stateOf(group: GroupNode): Values {
    const generate = (draw: Draw) => group.layout.generate(undefined, group.kind.state?.(draw, group.traits) as Kept)
    const values = generate(group.draw)
    return this.roots.secrets?.veil(group, group.kind, values, generate) ?? values
  }

  private create(
    root: Root,
    index: number,
    kind: Collective,
    above: GroupNode | null,
    slot: number,
    first: number,
    size: number,
  ): GroupNode {
    const reference = this.roots.referenceTo(root, index, 0, GROUP)
    const group = new GroupNode(reference, root, index, kind, this.records.layoutOf(kind), above, slot, first, size)
    const record = this.records.read(group)
    if (record) copyRecord(group, record)
    if (kind.pool) group.course = this.roots.keeper.courseOf(reference)
    try {
      const spot = above?.kind.arrangement?.spotOf(slot, group.draw)
      group.origin = group.spot = spot ? sum(above?.origin ?? ORIGIN, spot) : (above?.origin ?? ORIGIN)
      const birth = { slot, first, size, at: root.at, origin: group.spot }
      group.traits = kind.traits(group.draw, birth)
      if (kind.position) group.origin = sum(group.origin, kind.position(group.traits, birth))
      if (kind.state) group.generated = this.stateOf(group)
    } catch (error) {
      group.isBroken = true
      this.problems.reportOnce(nameOf(group), `So ${nameOf(group)} is left out.`, error)
    }
    return group
  }
}

/** Keeps a collective and its ancestors through the next sweep. */
export function markUsed(group: GroupNode | null): void {
  for (let each = group; each; each = each.above) each.isUsed = true
}
