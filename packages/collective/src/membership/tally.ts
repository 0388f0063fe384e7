import { hasSlot, type Origin, type Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { DEAD, ELSEWHERE, isAway, PRESENT, type Stored } from '../record/record'
import { KEY_BYTES, type Records } from '../record/records'

/** How many leaves were born under a collective. */
export function sizeOf({ root, index }: Origin): number {
  const depth = root.depthOf(index)
  const leaves = root.leavesAt(depth)
  return Math.min(leaves, root.size - (index - root.levels[depth]) * leaves)
}

/** What the records say of the leaves of resident roots, and of those that are away from home. */
export class Tally {
  /** Living leaves that have a record. Some of those may be live just now. */
  stored = 0
  dead = 0
  /** Slots whose leaves are away or retired. */
  emptied = 0
  away = 0
  /** What the records that only point to pages take in the store. */
  pointerBytes = 0
  /** How many have left the count with a root or a page, less those that have come into it so. */
  departed = 0

  /** How many more leaves are counted than the resident roots have slots. */
  get surplus(): number {
    return this.away - this.emptied
  }

  follow(origin: Origin, before: Stored | null, after: Stored | null): void {
    const { surplus } = this
    if (before) this.add(origin, before, -1)
    if (after) this.add(origin, after, 1)
    // A leaf of a removed root is counted only while it is away.
    if (hasSlot(origin) && !origin.root.isResident) this.departed += surplus - this.surplus
  }

  /** For a change that only moves records into the counted world or out of it. It must run no listeners. */
  transfer(change: () => void): void {
    const { surplus, departed } = this
    change()
    this.departed = departed + surplus - this.surplus
  }

  /** Call it with 1 as a root becomes resident, and with −1 as it stops being. */
  addRoot(records: Records, root: Root, sign: number): void {
    this.transfer(() => {
      for (const part of [LEAF, GROUP])
        for (const [origin, record] of records.listRun(root, part, 0, root.runOf(part).capacity))
          this.addAtHome(origin, record, sign)
    })
  }

  clear(): void {
    this.stored = this.dead = this.emptied = this.away = this.pointerBytes = this.departed = 0
  }

  private add(origin: Origin, record: Stored, sign: number): void {
    if (origin.root.isResident) this.addAtHome(origin, record, sign)
    // Such a record is its flags, and its epoch at seven bits to a byte.
    if (record.fate === ELSEWHERE)
      this.pointerBytes += sign * (KEY_BYTES + 1 + Math.ceil((32 - Math.clz32(record.epoch)) / 7))
    if (origin.part === GROUP || !isAway(record)) return
    this.stored += sign
    this.away += sign
  }

  private addAtHome(origin: Origin, record: Stored, sign: number): void {
    if (origin.part === GROUP && record.fate === DEAD) this.dead += sign * sizeOf(origin)
    if (!hasSlot(origin)) return
    if (record.fate === DEAD) this.dead += sign
    else if (record.fate === PRESENT && !isAway(record)) this.stored += sign
    else this.emptied += sign
  }
}
