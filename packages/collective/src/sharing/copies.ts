// Writes what another process has said. No listener of the game's hears of it, and nothing is entered in the ledger.
import { hasSlot, type Origin } from '../address/root'
import { GROUP } from '../address/spans'
import { readKept } from '../changes/births'
import type { Core } from '../core'
import { isCollective } from '../definitions/collective'
import type { SharedKeeper } from '../definitions/keeper'
import type { Reference } from '../definitions/reference'
import { copyRecord, type GroupNode, type Member, NEVER, valuesOf } from '../membership/things'
import { type Course, PLACE } from '../motion/course'
import { createRecord, DEAD, ELSEWHERE, HOME, isBlank, PRESENT, type Stored } from '../record/record'
import { describe, valuesNow } from './describe'
import { cradleOf, isMade, type Ownership } from './ownership'
import type { Residence } from './residence'
import type { Letter, State } from './sharing'

export class Copies {
  constructor(
    private readonly core: Core,
    private readonly ownership: Ownership,
    private readonly residence: Residence,
    private readonly keeper: SharedKeeper | null,
  ) {}

  /** Runs some copying, which the census takes for comings and goings. */
  run(copy: () => void): void {
    const { records, tally } = this.core
    const wasCopying = records.isCopying
    records.isCopying = true
    try {
      tally.transfer(copy)
    } finally {
      records.isCopying = wasCopying
    }
  }

  put(state: State, time: number): void {
    const origin = this.core.roots.decode(state.reference)
    const isOwn = this.ownership.owns(origin)
    if (origin.part === GROUP) this.putGroup(state, origin, isOwn, time)
    else this.putLeaf(state, origin, isOwn)
  }

  erase(reference: Reference): void {
    const { roots, guests, records, groups } = this.core
    const { ownership } = this
    const origin = roots.decode(reference)
    // They would have no place without it.
    for (const guest of [...guests.of(reference)]) {
      const course = records.peek(roots.decode(guest))?.course
      if (!course || course[0] === PLACE) this.erase(guest)
    }
    if (origin.part !== GROUP) {
      const cradle = cradleOf(origin)
      const isClaimed = cradle !== null && ownership.owns(cradle) && !ownership.owns(origin)
      this.writeLeaf(origin, isClaimed ? createRecord(ELSEWHERE, origin.epoch) : null)
      return
    }
    ownership.ghosts.delete(reference)
    if (origin.root.isTended) this.keeper?.erase(reference)
    const node = records.peek(origin) && groups.at(origin)
    if (node) this.writeGroup(node, createRecord())
    if (origin.root.isCreated) groups.drop(origin.root, origin.index)
  }

  move(reference: Reference, course: Course): void {
    const { members } = this.core
    const member = members.find(reference)
    if (!member?.isGhost) return
    if (member.isInside) member.parent = -1
    member.course = course
    members.write(member, member, false)
  }

  predict({ reference, effect, data }: Letter): void {
    if (isCollective(effect.kind)) {
      this.predictForGroup({ reference, effect, data })
      return
    }
    const member = this.core.members.find(reference)
    if (!member?.isGhost || member.kind !== effect.kind) return
    const { layout, generated, epoch } = member
    const before = valuesOf(member)
    const kept = layout.toKept(before)
    if (effect.apply(kept, structuredClone(data)) === 'dead') this.writeLeaf(member, createRecord(DEAD, epoch))
    else
      this.writeLeaf(member, { ...member, changes: layout.changesOf(readKept(layout, kept, before, true), generated) })
  }

  disown(references: readonly Reference[]): void {
    const { roots, members, groups, records } = this.core
    const gone = new Set(references)
    members.evictIf(
      ({ reference, home, entity }: Member) => entity === 0 && (gone.has(reference) || gone.has(home?.reference ?? -1)),
    )
    for (const reference of references) {
      const origin = roots.decode(reference)
      const node = origin.part === GROUP ? groups.at(origin) : null
      const record = records.read(origin)
      if (node?.holdsLeaves)
        this.ownership.ghosts.set(
          reference,
          node.roster?.epochs && node.kind.refill ? [...node.roster.epochs] : undefined,
        )
      if (node && origin.root.isPool) this.keeper?.disown(reference)
      // Its owner says when it is forgotten.
      if (node && record) this.writeGroup(node, { ...record, since: Number.NaN })
      else if (record) this.writeLeaf(origin, { ...record, since: Number.NaN })
    }
  }

  /** That a collective is dissolved is left for its owner to say. */
  private predictForGroup({ reference, effect, data }: Letter): void {
    const { core } = this
    const [origin, before] = [core.roots.decode(reference), valuesNow(core, reference)]
    if (!before || this.ownership.owns(origin)) return
    const state = describe(core, this.keeper, reference)
    const layout = core.records.layoutOf(state.kind)
    const kept = layout.toKept(before)
    if (state.kind !== effect.kind || effect.apply(kept, structuredClone(data)) === 'dead') return
    const values = readKept(layout, kept, before, true)
    const changes = state.tended ? values : layout.changesOf(values, (core.groups.at(origin) as GroupNode).generated)
    this.putGroup({ ...state, changes }, origin, false, core.clock.now)
  }

  private putGroup(state: State, origin: Origin, isOwn: boolean, time: number): void {
    const { groups, members } = this.core
    const { reference, kind, tended, epochs, isTouched } = state
    this.residence.bringIn(origin.root, state.rootSize)
    if (isOwn) this.ownership.ghosts.delete(reference)
    else if (isCollective(kind) && !isCollective(kind.member)) this.ownership.ghosts.set(reference, epochs ?? undefined)
    if (tended) {
      this.keeper?.put(reference, { ...tended, isTouched }, state.changes ?? [], time, isOwn)
      return
    }
    const node = isMade(origin) ? groups.topOf(origin.root, origin.index) : (groups.at(origin) as GroupNode)
    this.writeGroup(node, { ...state, epoch: 0, since: this.sinceOf(state, isOwn) })
    for (const [slot, epoch] of epochs?.entries() ?? []) if (!isOwn) members.setEpoch(node, slot, epoch)
  }

  private writeGroup(node: GroupNode, record: Stored): void {
    const { groups, members } = this.core
    if ((node.fate === DEAD) !== (record.fate === DEAD)) {
      members.evictIf((member) => member.home === node && member.entity === 0)
      node.roster = null
    }
    copyRecord(node, record)
    node.forgetPose()
    groups.save(node)
  }

  private putLeaf(state: State, origin: Origin, isOwn: boolean): void {
    const { reference, fate, birth } = state
    const { epoch } = origin
    if (isOwn && hasSlot(origin) && (state.parent === HOME || origin.root.isTended))
      this.residence.bringIn(origin.root, 0)
    if (fate === PRESENT && (isOwn || this.hasHost(state))) {
      this.untangle(state)
      if (birth >= 0) this.keeper?.noteBirth(reference, birth)
      this.writeLeaf(origin, { ...state, epoch, since: this.sinceOf(state, isOwn) })
    } else if (!isOwn || fate === ELSEWHERE) this.writeLeaf(origin, cradleOf(origin) && createRecord(ELSEWHERE, epoch))
    // A tended slot is given up as its leaf ends.
    else if (origin.root.isTended || !cradleOf(origin)) this.writeLeaf(origin, null)
    else this.putEnd(origin, createRecord(fate, epoch))
  }

  /** If it has ended in another process, its collective's time to be forgotten has yet to start. */
  private putEnd(origin: Origin, record: Stored): void {
    const { members, groups } = this.core
    this.writeLeaf(origin, record)
    if (hasSlot(origin) && Number.isNaN(groups.holderOf(origin.root, origin.index).since))
      members.written.tellOrThrow(origin, record)
  }

  /** A time to be forgotten that was stopped for an observer runs again, since he was of another process. */
  private sinceOf({ since }: State, isOwn: boolean): number {
    return isOwn ? (since === NEVER ? this.core.clock.now : since) : Number.NaN
  }

  private hasHost({ parent, course }: State): boolean {
    const { roots, groups } = this.core
    return parent < 0 || course?.[0] !== PLACE || groups.at(roots.decode(parent)) !== null
  }

  /** If a leaf's new carrier was last heard of inside that leaf, it has since come out, and its own word is to follow. */
  private untangle({ reference, parent, course }: State): void {
    const { roots, records } = this.core
    for (let carrier = course ? -1 : parent; carrier >= 0; ) {
      const origin = roots.decode(carrier)
      const record = records.peek(origin)
      if (record?.epoch !== origin.epoch || record.fate !== PRESENT || record.course) return
      if (record.parent === reference) this.writeLeaf(origin, cradleOf(origin) && createRecord(ELSEWHERE, origin.epoch))
      carrier = record.parent === reference ? -1 : record.parent
    }
  }

  private writeLeaf({ root, index, epoch, part }: Origin, record: Stored | null): void {
    const { members, records } = this.core
    const origin = { root, index, epoch, part }
    const present = records.peek(origin)
    // A slot has one record, and what is heard late of an earlier leaf must not replace a later one's.
    if (present && present.epoch !== epoch && (!record || (present.epoch > epoch && record.fate !== PRESENT))) return
    if (present && present.epoch !== epoch && this.ownership.owns({ ...origin, epoch: present.epoch })) return
    members.evictAt(origin)
    members.write(origin, record && !isBlank(record) ? record : null, false)
    if (root.refill && hasSlot(origin) && (!record || isBlank(record))) this.reseat(origin)
  }

  /** A record seats its own leaf in an ambient slot. Once that has gone, the slot is as its collective last said. */
  private reseat({ root, index }: Origin): void {
    const { groups, members } = this.core
    const home = groups.holderOf(root, index)
    const epoch = this.ownership.epochsOf(home)?.[index - home.first]
    if (epoch !== undefined) members.setEpoch(home, index - home.first, epoch)
  }
}
