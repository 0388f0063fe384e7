// The part of a population's section that is the living world's. docs/formats.md gives the layout.
import { FarfieldError, type Json, mixHash, openSaved, type SavedData, type SavedValue } from '@farfield/base'
import type { Collective, Reference } from '@farfield/collective'
import type { Conversion } from '@farfield/collective/tending'
import { seedOf } from '@farfield/memento'
import type { Core } from '../core'
import type { Contact } from '../motion/contacts'
import { OWN, standInOf } from '../sheets/rosters'
import { KNOWN, type Sheet } from '../sheets/sheet'
import { hashSheet, loadSheet, saveSheet } from './sheet-data'

const byKey = <Value>(map: ReadonlyMap<Reference, Value>): [Reference, Value][] => [...map].sort(([a], [b]) => a - b)

export const saveContact = ({ contacts }: Core, { rule, since, isEngaged, state, rounds }: Contact) => ({
  ...{ encounter: contacts.rules[rule].name, since, isEngaged, rounds },
  state: structuredClone(state) as Json,
})

export function save(core: Core): SavedData {
  const { sheets, contacts, standIns, chunks, history } = core
  return {
    format: 'living',
    version: 1,
    sheets: Object.fromEntries(sheets.all.map((sheet) => [sheet.root.key, saveSheet(sheet)])),
    contacts: contacts.listOf().map((contact) => {
      const { encounter, ...rest } = saveContact(core, contact)
      return { encounter, a: contact.a, b: contact.b, ...rest }
    }),
    passing: [...standIns.passing],
    births: byKey(standIns.births),
    postponed: byKey(chunks.postponed).flatMap(([, all]) =>
      all.map(({ target, time, effect, data }) => [target, time, effect, data as SavedData]),
    ),
    notes: history.latest.map(({ time, group, what, amount, other, position: { x, y, z } }) => [
      ...[time, group, what, amount, other],
      ...[x, y, z],
    ]),
  }
}

/** Any number or flag counts as a double, so that the size doesn't depend on its value. */
export function sizeOf(data: unknown): number {
  if (ArrayBuffer.isView(data)) return data.byteLength
  if (typeof data === 'string') return data.length
  return typeof data === 'object' && data ? Object.values(data).reduce((sum, part) => sum + sizeOf(part), 0) : 8
}

/** Stand-ins follow from the rosters, and what the population knows follows from its records. */
function index({ standIns, tending }: Core, sheet: Sheet): void {
  for (let row = 0; row < sheet.rows; row++) {
    if (!sheet.has(row)) continue
    const group = sheet.referenceAt(row)
    sheet.flags[row] |= KNOWN
    for (const [seat, , birth] of sheet.rosters.runsOf(row)) {
      if (birth >= OWN) continue
      tending.topOf(standInOf(birth))
      standIns.byLeaf.set(standInOf(birth), { group, seat })
      sheet.standIns++
    }
  }
}

export function loadContact(core: Core, a: Reference, b: Reference, entry: SavedValue): Contact | null {
  const { contacts, sheets, encounters, tending } = core
  const name = entry.get('encounter').text()
  const rule = contacts.rules.findIndex((each) => each.name === name)
  const isEngaged = entry.get('isEngaged').flag()
  if (rule < 0 && isEngaged)
    throw new FarfieldError(`In this save, the encounter "${name}" is going on, but the game has none of that name.`)
  if (rule < 0) return null
  const [first, second] = [a, b].map((group, i) => {
    const found = sheets.find(group)
    return found?.sheet.kind === contacts.rules[rule].kinds[i] ? found : entry.refuse(`between the kinds of ${name}`)
  })
  const contact = {
    ...{ rule, a, b, rows: [first, second] as const, isEngaged: false },
    since: Math.min(entry.get('since').number(0), tending.now),
    state: structuredClone(entry.get('state').value),
    rounds: entry.get('rounds').integer(0, Number.MAX_SAFE_INTEGER),
  }
  // The game may have changed how long a round is.
  const { every } = contacts.rules[rule]
  if (Math.abs(contact.rounds + 0.5 - (tending.now - contact.since) / every) > 0.5 + 1e-6)
    contact.rounds = Math.floor((tending.now - contact.since) / every)
  contacts.add(contact)
  if (isEngaged) encounters.engage(contact)
  return contact
}

function loadRest({ standIns, chunks, history, tending }: Core, saved: SavedValue): void {
  function referenceIn(value: SavedValue): Reference {
    if (value.value !== -1) tending.topOf(value.number(0))
    return value.number()
  }
  const rowsOf = (key: string, length: number) =>
    saved
      .get(key)
      .list()
      .map((row) => row.list(length))
  for (const leaf of saved.get('passing').list())
    standIns.passing.add(standIns.byLeaf.has(leaf.number()) ? leaf.number() : leaf.refuse('a leaf that has a seat'))
  for (const [leaf, birth] of rowsOf('births', 2))
    standIns.births.set(referenceIn(leaf), tending.seatOf(birth.number(0)) ? birth.number() : birth.refuse('a birth'))
  for (const [target, time, effect, data] of rowsOf('postponed', 4))
    chunks.postpone({ target: referenceIn(target), time: time.number(0), effect: effect.text(), data: data.value })
  history.notes = rowsOf('notes', 8).map(([time, group, what, amount, other, x, y, z]) => ({
    ...{ type: 'note', time: time.number(0), group: referenceIn(group), what: what.text() },
    ...{ amount: amount.number(), other: referenceIn(other) },
    position: { x: x.number(), y: y.number(), z: z.number() },
  }))
}

/** A root that the save lacks starts as it is generated. */
export function load(
  core: Core,
  given: SavedValue | null,
  conversionOf: (kind: Collective) => Conversion | null,
): void {
  const { sheets, tending, chunks, contacts, encounters, standIns, history } = core
  const saved = given && openSaved(given.value, 'living', 1)
  const before = new Map(sheets.all.map((sheet) => [sheet.root.key, sheet]))
  for (const sheet of before.values()) sheets.delete(sheet)
  for (const each of [chunks, contacts, encounters, standIns]) each.clear()
  history.notes = []
  for (const root of tending.roots()) {
    const sheet = sheets.add(root)
    const conversion = conversionOf(root.kind)
    const data = saved?.get('sheets').has(root.key) ? saved.get('sheets').get(root.key) : null
    const old = before.get(root.key)
    if (conversion && !saved)
      throw new FarfieldError(
        `In this save, ${root.kind.name} is an ordinary collective, so its members would be others.`,
      )
    // Generating a whole land takes far longer than loading it.
    if (data && old?.initial && old.rows === sheet.rows)
      Object.assign(sheet, { tracks: old.tracks, grid: old.grid, initial: old.initial })
    else sheets.generate(sheet)
    if (data && conversion) loadSheet(tending, sheet, data, conversion)
    else chunks.startFromBirth(sheet)
    index(core, sheet)
  }
  const lost = saved
    ?.get('sheets')
    .keys()
    .find((key) => !sheets.all.some(({ root }) => root.key === key))
  if (lost) throw new FarfieldError(`In this save, ${lost} has settlements or parties, but in the game it has none.`)
  if (!saved) return
  for (const entry of saved.get('contacts').list())
    loadContact(core, entry.get('a').number(0), entry.get('b').number(0), entry)
  loadRest(core, saved)
}

/** Notes are left out, since a lazy collective makes them only while it is awake. */
export function hash({ sheets, tending, contacts, chunks }: Core): number {
  const ofContacts = contacts
    .listOf()
    .map(({ rule, a, b, since, isEngaged, state }) =>
      seedOf(rule, tending.hashOf(a), tending.hashOf(b), since, JSON.stringify([isEngaged, state])),
    )
  const ofEffects = [...chunks.postponed.values()].map((all) =>
    seedOf(JSON.stringify(all.map((each) => ({ ...each, target: tending.hashOf(each.target) })))),
  )
  const parts = [...sheets.all.map((sheet) => hashSheet(tending, sheet)), ...ofContacts, ...ofEffects]
  return parts.reduce((sum, part) => (sum + mixHash(0, part)) >>> 0, 0)
}
