// Copies settlements and parties from other processes, as ghosts or as its own.
import type { Collective, Reference } from '@farfield/collective'
import type { Neighbours, SharedKeeper } from '@farfield/collective/tending'
import type { Clock } from './clock'
import type { Core } from './core'
import { positionOf } from './motion/parties'
import { OWN, type Run, standInOf } from './sheets/rosters'
import { AWAKE, GHOST, KNOWN, type Row, type Sheet, TOUCHED } from './sheets/sheet'
import { LEG, STOP } from './sheets/tracks'
import { loadContact, saveContact } from './stored/saving'

/** A route that ended while its party was between regions ends again this soon, so that its arrival isn't lost. */
const MOMENT = 1 / 1024

const guestsIn = (runs: readonly Readonly<Run>[]) => runs.filter(([, , birth]) => birth < OWN)

/** Takes a row's members out of the counts, and leaves it empty. */
function vacate({ standIns }: Core, { sheet, row }: Row): void {
  const guests = guestsIn(sheet.rosters.runsOf(row))
  for (const [, , birth] of guests) {
    if (standIns.byLeaf.get(standInOf(birth))?.group !== sheet.referenceAt(row)) continue
    standIns.byLeaf.delete(standInOf(birth))
    standIns.passing.delete(standInOf(birth))
  }
  sheet.standIns -= guests.length
  sheet.moved -= sheet.rosters.living[row] - guests.length
  sheet.rosters.replace(row, [])
}

function seat({ standIns }: Core, { sheet, row }: Row, runs: readonly Readonly<Run>[]): void {
  const guests = guestsIn(runs)
  sheet.rosters.replace(row, runs as Run[])
  sheet.standIns += guests.length
  sheet.moved += sheet.rosters.living[row] - guests.length
  if (sheet.flags[row] & GHOST) return
  for (const [own, , birth] of guests)
    standIns.byLeaf.set(standInOf(birth), { group: sheet.referenceAt(row), seat: own })
}

function setRoute({ travel }: Core, { sheet, row }: Row, stops: readonly number[], now: number): void {
  const { tracks } = sheet
  const [time, x, y, z] = stops.slice(-STOP)
  if (stops.length > STOP && time > now) {
    tracks.setRoute(row, stops)
    while (tracks.endOf(row) <= now) tracks.advance(row)
  } else if (stops.length === STOP || sheet.flags[row] & GHOST) tracks.rest(row, Math.min(time, now), { x, y, z })
  else tracks.setRoute(row, [now, x, y, z, now + MOMENT, x, y, z])
  travel.begin(sheet, row, now)
}

function disown(core: Core, found: Row): void {
  const { sheet, row } = found
  const runs = sheet.rosters.runsOf(row)
  for (const contact of core.contacts.listOf([sheet.referenceAt(row)])) core.encounters.abandon(contact)
  sheet.flags[row] |= GHOST
  vacate(core, found)
  seat(core, found, runs)
}

/** What a ghost was last heard to be may have been undone by a crash since. */
function reclaim(core: Core, found: Row): void {
  const { sheet, row } = found
  sheet.flags[row] = KNOWN
  vacate(core, found)
  core.sheets.generateRow(sheet, row)
  sheet.moved += sheet.rosters.living[row]
  if (sheet.isLazy) sheet.tickedTo[row] = 0
  core.chunks.startFromBirth(sheet)
  core.tending.refresh(sheet.referenceAt(row))
}

function rowFor({ sheets }: Core, group: Reference): Row {
  const sheet = sheets.holding(group) as Sheet
  const known = sheet.rowOf(group)
  const row = known >= 0 ? known : (sheet.serials?.add(group - sheet.root.first) as number)
  sheet.reserve(sheet.rows)
  return { sheet, row }
}

export function share(core: Core, clock: Clock, neighbours: Neighbours): SharedKeeper {
  const { sheets, tending, contacts, chunks, parties, standIns } = core
  const settlements = (): Sheet[] => sheets.all.filter(({ serials }) => !serials)
  const serialsOf = (kind: Collective) => sheets.formOf(kind).sheets[0].serials as NonNullable<Sheet['serials']>
  const line = new Float64Array(LEG)
  sheets.neighbours = neighbours

  return {
    stateOf(group) {
      const found = sheets.find(group)
      if (!found) return null
      const { sheet, row } = found
      chunks.wake(sheet, row)
      return {
        isTouched: !sheet.isLazy || (sheet.flags[row] & TOUCHED) !== 0,
        cursor: sheet.rosters.cursors[row],
        runs: sheet.rosters.runsOf(row),
        stops: sheet.serials ? sheet.tracks.stopsOf(row) : [],
      }
    },
    put(group, { isTouched, cursor, runs, stops }, values, time, isOwn) {
      const found = rowFor(core, group)
      const { sheet, row } = found
      const isWhole = sheet.form.fields.every(({ cell }) => values[cell] !== undefined)
      const born = isWhole || sheet.serials ? null : tending.generate(group)?.generated
      const filled = tending.initialOf(sheet.kind).map((initial, cell) => values[cell] ?? born?.[cell] ?? initial)
      if (sheet.isLazy && !(sheet.flags[row] & GHOST)) chunks.undoRules(sheet, row)
      sheet.flags[row] = KNOWN | (isOwn ? 0 : GHOST) | (isOwn && isTouched ? TOUCHED : 0) | (sheet.isLazy ? 0 : AWAKE)
      sheets.write(sheet, row, filled)
      vacate(core, found)
      seat(core, found, runs)
      sheet.rosters.cursors[row] = cursor
      if (sheet.isLazy) sheet.tickedTo[row] = time
      if (sheet.isLazy) sheet.tickedRule[row] = Number.POSITIVE_INFINITY
      chunks.startFromBirth(sheet)
      if (sheet.serials) setRoute(core, found, stops, clock.time)
      sheets.changed(sheet, row)
    },
    locate(group, out) {
      const found = sheets.find(group)
      if (!found) return false
      const { x, y, z } = positionOf(found.sheet, found.row, tending.now)
      found.sheet.tracks.writeLine(found.row, line)
      out.set([x, y, z, line[STOP + 1], line[STOP + 2], line[STOP + 3], 0, 0, 0, 1])
      return !Number.isNaN(x)
    },
    disown: (party) => disown(core, sheets.find(party) as Row),
    erase(group) {
      const found = sheets.find(group)
      if (!found?.sheet.serials) return
      vacate(core, found)
      sheets.changed(found.sheet, found.row)
      parties.free(found.sheet, found.row)
    },
    survey() {
      for (const sheet of settlements()) {
        for (let row = 0; row < sheet.rows; row++) {
          const isOwn = neighbours.ownsPoint(positionOf(sheet, row, 0))
          if (isOwn === !(sheet.flags[row] & GHOST)) continue
          if (isOwn) reclaim(core, { sheet, row })
          else disown(core, { sheet, row })
        }
      }
    },
    regenerate(kind, cells) {
      for (const sheet of settlements().filter((each) => each.kind === kind)) {
        for (let row = 0; row < sheet.rows; row++) {
          const born = tending.generate(sheet.referenceAt(row))?.generated
          const values = sheets
            .read(sheet, row)
            .map((value, cell) => (born && cells.includes(cell) ? born[cell] : value))
          sheets.write(sheet, row, values)
        }
      }
    },
    hasTouched: (top) => sheets.holding(top)?.flags.some((flags) => (flags & (TOUCHED | GHOST)) === TOUCHED) ?? false,
    noteBirth: (leaf, birth) => void standIns.births.set(leaf, birth),
    contactsOf: (group) =>
      contacts.listOf([group]).map((each) => ({ a: each.a, b: each.b, data: saveContact(core, each) })),
    putContact(a, b, data) {
      const contact = loadContact(core, a, b, data)
      if (contact) contacts.follow(contact.rule, contact.rows[0], contact.rows[1], clock.time)
    },
    countOf(kind, least = 0) {
      serialsOf(kind).next = Math.max(serialsOf(kind).next, least)
      return serialsOf(kind).next
    },
    holdBack(copy) {
      chunks.isHeldBack = true
      try {
        copy()
      } finally {
        chunks.isHeldBack = false
      }
    },
    pass: (isJump) => (isJump ? clock.restart(tending.now) : clock.atPresent(() => {})),
  }
}
