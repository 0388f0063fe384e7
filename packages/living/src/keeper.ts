// Answers the population's questions about settlements and parties, and carries out what the game asks of them through it.

import { FarfieldError, type Point, type SavedData, type SavedValue } from '@farfield/base'
import { ScratchPoint } from '@farfield/base/internal'
import type { Collective, Reference } from '@farfield/collective'
import {
  type Conversion,
  type Keeper,
  type KeeperCensus,
  type LeafListener,
  type Neighbours,
  type SharedKeeper,
  VACANT,
} from '@farfield/collective/tending'
import type { Clock } from './clock'
import type { Core } from './core'
import type { LivingKind } from './definitions/kinds'
import { positionOf } from './motion/parties'
import { planRoute } from './motion/routes'
import { share } from './sharing'
import type { Grid } from './sheets/grid'
import { KNOWN, type Row, type Sheet, TOUCHED } from './sheets/sheet'
import { STOP } from './sheets/tracks'
import { hash, load, save } from './stored/saving'

export class LivingKeeper implements Keeper, LeafListener {
  /** Set once the population has taken this as its keeper, which is what they are built from. */
  core!: Core
  clock!: Clock
  private readonly spheres: number[] = []
  private readonly point = new ScratchPoint()

  /** Any read of a lazy row catches it up. */
  find(group: Reference): Row | null {
    const found = this.core.sheets.find(group)
    if (found) this.core.chunks.wake(found.sheet, found.row)
    return found
  }

  exists(group: Reference): boolean {
    return this.core.sheets.find(group) !== null
  }

  livingIn(group: Reference): number {
    const found = this.find(group)
    return found ? found.sheet.rosters.living[found.row] : 0
  }

  writeEpochs(group: Reference, epochs: Uint32Array): void {
    const found = this.find(group)
    if (!found) epochs.fill(VACANT)
    else {
      found.sheet.flags[found.row] |= KNOWN
      this.core.seating.writeEpochs(found.sheet, found.row, epochs)
    }
  }

  birthOf(leaf: Reference): Reference {
    return this.core.standIns.birthOf(leaf)
  }

  valuesOf(group: Reference): number[] {
    const { sheet, row } = this.present(group)
    return this.core.sheets.read(sheet, row)
  }

  setValues(group: Reference, values: readonly unknown[]): void {
    const { sheets } = this.core
    const { sheet, row } = this.present(group)
    for (const { cell, check } of sheet.form.fields) check(values[cell] as number)
    sheets.enter(sheet, row, 'effects', -1)
    sheets.write(sheet, row, values)
    sheets.enter(sheet, row, 'effects', 1)
    sheet.flags[row] |= TOUCHED
    sheets.tell(sheet, row)
  }

  courseOf(party: Reference): readonly number[] | null {
    const found = this.core.sheets.find(party)
    if (!found) return null
    const stops = found.sheet.tracks.stopsOf(found.row)
    found.sheet.flags[found.row] |= KNOWN
    return this.core.tending.courseThrough(stops.length > STOP ? stops : [...stops, ...stops], found.sheet.kind.radius)
  }

  partiesIn(pool: Collective, tile: number, time: number): readonly number[] {
    const { spheres, point } = this
    const [sheet] = this.core.sheets.formOf(pool.member as Collective).sheets
    const grid = sheet.grid as Grid
    const count = grid.collectTile(tile)
    while (spheres.length > 0) spheres.pop()
    for (let i = 0; i < count; i++) {
      sheet.tracks.locate(grid.found[i], time, point)
      spheres.push(sheet.referenceAt(grid.found[i]), point.x, point.y, point.z, sheet.kind.radius)
    }
    return spheres
  }

  *groups(): Iterable<Reference> {
    for (const sheet of this.core.sheets.all)
      for (let row = 0; row < sheet.rows; row++) if (sheet.has(row)) yield sheet.referenceAt(row)
  }

  found(kind: Collective, at: Point, valuesFrom: (initial: readonly unknown[]) => readonly unknown[]): Reference {
    const { parties, sheets, tending } = this.core
    return this.change('create a group', () => {
      const values = valuesFrom(tending.initialOf(kind))
      const { sheet, row } = parties.reserve(kind as LivingKind, at, this.clock.time)
      const party = sheet.referenceAt(row)
      sheets.write(sheet, row, values)
      sheets.enter(sheet, row, 'born', 1)
      parties.announce(sheet, row, this.clock.time)
      return party
    })
  }

  travel(group: Reference, points: readonly Point[], speed: number): void {
    this.change('send a party', () => {
      const { sheet, row } = this.present(group)
      const { time } = this.clock
      if (!sheet.serials) throw new FarfieldError(`${this.nameOf(group)} is a settlement, so it can't travel.`)
      this.core.parties.send(sheet, row, time, planRoute(sheet, positionOf(sheet, row, time), time, points, speed))
    })
  }

  disband(party: Reference): void {
    const { parties, population, sheets } = this.core
    this.change('dissolve a party', () => {
      const found = sheets.find(party)
      if (found) parties.disband(found.sheet, found.row, this.clock.time, population.dissolve)
    })
  }

  isEngaged(group: Reference): boolean {
    return [...(this.core.contacts.byGroup.get(group) ?? [])].some(({ isEngaged }) => isEngaged)
  }

  roomIn(group: Reference): number {
    const { sheet, row } = this.present(group)
    return this.core.seating.roomIn(sheet, row)
  }

  checkRoom(group: Reference, count: number): void {
    const room = this.roomIn(group)
    if (room < count)
      throw new FarfieldError(
        `${this.nameOf(group)} has room for ${room} more, and not ${count}. Raise its kind's count.`,
      )
  }

  nextPlaceIn(group: Reference): Point {
    const { sheet, row } = this.present(group)
    this.checkRoom(group, 1)
    return this.core.tending.placeOf(group, this.core.seating.nextSeat(sheet, row))
  }

  ended(leaf: Reference): void {
    this.core.standIns.ended(leaf)
  }

  recorded(leaf: Reference, isRecorded: boolean): void {
    this.core.standIns.recorded(leaf, isRecorded)
  }

  moved(leaf: Reference, host: Reference): void {
    this.core.standIns.moved(leaf, host)
  }

  postpone(target: Reference, effect: string, data: unknown): void {
    this.core.chunks.postpone({ target, time: this.core.tending.now, effect, data })
  }

  admit(top: Reference): void {
    const { tending, sheets, chunks, travel } = this.core
    const root = tending.roots().find((each) => each.top === top)
    if (!root || sheets.holding(top)) return
    tending.change(() => chunks.admit(root))
    // Parties that are on their way may meet the new settlements.
    if (!root.isChunked) travel.restart(this.clock.time)
  }

  settle(top: Reference): void {
    this.core.standIns.settle(this.core.sheets.holding(top))
  }

  release(top: Reference): void {
    this.core.chunks.release(this.core.sheets.holding(top) as Sheet)
  }

  catchUp(): void {
    this.core.chunks.catchUp()
  }

  census(): KeeperCensus {
    const { sheets, tending } = this.core
    const census = { initial: 0, born: 0, retired: 0, slots: 0 }
    let moved = 0
    this.catchUp()
    for (const sheet of sheets.all) {
      const slots = sheet.rosters.total - sheet.standIns + tending.claimsIn(sheet.root.top)
      census.initial += sheet.initial
      census.slots += slots
      // A lazy sheet's counts depend on how far back it had to catch up from, but their sum doesn't.
      moved += sheet.isLazy ? slots - sheet.initial : sheet.moved
      census.born += sheet.isLazy ? 0 : sheet.born
      census.retired += sheet.isLazy ? 0 : sheet.died
    }
    census[moved > 0 ? 'born' : 'retired'] += Math.abs(moved)
    return census
  }

  hash(): number {
    this.catchUp()
    return hash(this.core)
  }

  save(): SavedData {
    this.catchUp()
    return save(this.core)
  }

  load(saved: SavedValue | null, conversionOf: (kind: Collective) => Conversion | null): void {
    load(this.core, saved, conversionOf)
    this.clock.restart(this.core.tending.now)
  }

  share(neighbours: Neighbours): SharedKeeper {
    return share(this.core, this.clock, neighbours)
  }

  private change<Result>(deed: string, run: () => Result): Result {
    this.core.acts.checkNotDrafting(deed)
    return this.clock.atPresent(run)
  }

  private present(group: Reference): Row {
    const found = this.find(group)
    if (found) return found
    throw new FarfieldError(`${this.nameOf(group)} has been disbanded, or is stored with a chunk that isn't loaded.`)
  }

  private nameOf(group: Reference): string {
    return this.core.population.textOf(group)
  }
}
