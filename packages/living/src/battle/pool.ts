// The members of one side that coarse blows fall on, for one round.
import type { Entity, Reference } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import type { Acting } from '../definitions/acting'
import type { Fighters } from './fighters'
import { binAt, RESERVE, type SideState, sumOf } from './state'

const DEAD = -1

/** Lets go of known members who have left or died by other means, and of all of them once their time is up. */
function tidyKnown(side: SideState, group: Acting, live: readonly Reference[]): void {
  const folded = new Set(group.members())
  for (const member of live) folded.delete(member)
  const kept = side.known.map((member) => folded.delete(member))
  const isKept = (_: unknown, i: number) => kept[i]
  side.grades = side.grades.filter(isKept)
  side.known = side.known.filter(isKept)
  if (group.time < side.knownUntil) return
  for (const grade of side.grades) if (grade !== RESERVE) side.front[grade - 1]++
  side.known = []
  side.grades = []
  side.knownUntil = 0
}

/** Strangers are only counted. The rest are named by a place among the known, or after those, among the live. */
export class Pool {
  private inFront: number
  private inReserve: number
  private readonly namedInFront: number[] = []
  private readonly namedInReserve: number[] = []
  private fallenStrangers = 0
  private size = 0
  private paired = 0

  constructor(
    private readonly side: SideState,
    private readonly group: Acting,
    private readonly live: readonly Entity[],
    private readonly fighters: Fighters,
    private readonly roll: () => number,
  ) {
    if (side.knownUntil > 0) tidyKnown(side, group, this.listLive())
    const { front, grades } = side
    const strangers = group.living - live.length - grades.length
    // Other rules may have taken some of them away.
    for (let left = sumOf(front); left > strangers; left--) front[binAt(front, roll() * left)]--
    this.inFront = sumOf(front)
    this.inReserve = strangers - this.inFront
    for (let i = 0; i < grades.length; i++) this.name(i, grades[i])
  }

  get living(): number {
    return this.group.living - this.fallenStrangers
  }

  /**
   * Says how many share the side's wounds. Live members who have a live enemy count toward that, but are left to the fine
   * rule while there is anyone else to hit. A front that stayed too wide would waste the enemy's blows.
   */
  form(size: number, hasPairs: boolean): void {
    const { side, namedInFront, fighters } = this
    this.size = size
    if (hasPairs) this.paired = this.live.filter((entity) => fighters.gradeOf(entity) !== RESERVE).length
    else this.openToLive()
    for (; this.surplus > 0 && side.front[0] > 0; side.front[0]--) {
      this.inFront--
      this.inReserve++
    }
    for (let i = namedInFront.length - 1; i >= 0 && this.surplus > 0; i--) {
      if (side.grades[namedInFront[i]] !== RESERVE + 1) continue
      side.grades[namedInFront[i]] = RESERVE
      this.namedInReserve.push(...namedInFront.splice(i, 1))
    }
  }

  /** Fills the front from the reserves, and then wounds one of those who are in it. */
  takeBlow(): void {
    const { namedInFront, namedInReserve, side } = this
    if (this.inFront + this.inReserve + namedInFront.length + namedInReserve.length === 0) this.openToLive()
    while (this.surplus < 0 && this.inReserve + namedInReserve.length > 0) this.bringForward()
    const place = Math.floor(this.roll() * (this.inFront + namedInFront.length))
    if (place >= this.inFront) {
      if (this.woundNamed(namedInFront[place - this.inFront])) namedInFront.splice(place - this.inFront, 1)
      return
    }
    const wounds = binAt(side.front, place)
    side.front[wounds]--
    if (wounds + 1 < side.front.length) side.front[wounds + 1]++
    else {
      this.inFront--
      this.fallenStrangers++
    }
  }

  /** Says which of the strangers fell. */
  close(draw: () => Draw): void {
    const { side, group, fallenStrangers } = this
    this.fallenStrangers = 0
    if (side.known.length === 0) {
      if (fallenStrangers > 0) group.killFolded(fallenStrangers, draw())
      return
    }
    const strangers = fallenStrangers > 0 ? this.listStrangers() : []
    for (let i = 0; i < fallenStrangers; i++)
      group.killMember(strangers.splice(Math.floor(this.roll() * strangers.length), 1)[0])
    side.known = side.known.filter((_, i) => side.grades[i] !== DEAD)
    side.grades = side.grades.filter((grade) => grade !== DEAD)
  }

  private get surplus(): number {
    return this.inFront + this.namedInFront.length - Math.max(this.size - this.paired, 1)
  }

  private openToLive(): void {
    const { live, side, fighters } = this
    this.paired = 0
    for (let i = 0; i < live.length; i++) this.name(side.grades.length + i, fighters.gradeOf(live[i]))
  }

  private listLive(): Reference[] {
    return this.live.map((entity) => this.fighters.population.referenceTo(entity))
  }

  private listStrangers(): Reference[] {
    const named = new Set([...this.side.known, ...this.listLive()])
    return this.group.members().filter((member) => !named.has(member))
  }

  private name(index: number, grade: number): void {
    if (grade === RESERVE) this.namedInReserve.push(index)
    else this.namedInFront.push(index)
  }

  private bringForward(): void {
    const { side, namedInReserve } = this
    const place = namedInReserve.length > 0 ? Math.floor(this.roll() * (this.inReserve + namedInReserve.length)) : 0
    if (place < this.inReserve) {
      this.inReserve--
      this.inFront++
      side.front[0]++
      return
    }
    const [index] = namedInReserve.splice(place - this.inReserve, 1)
    this.namedInFront.push(index)
    if (index < side.grades.length) side.grades[index]++
    else this.fighters.bringForward(this.live[index - side.grades.length])
  }

  /** Returns whether he is dead. */
  private woundNamed(index: number): boolean {
    const { known, grades } = this.side
    if (index >= grades.length) return this.fighters.wound(this.group, this.live[index - grades.length])
    if (++grades[index] <= this.fighters.blows) return false
    grades[index] = DEAD
    this.group.killMember(known[index])
    return true
  }
}
