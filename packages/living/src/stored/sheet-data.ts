// One sheet in a save. docs/formats.md gives the layout.
import { type Column, FarfieldError, hashBytes, mixHash, type SavedData, type SavedValue } from '@farfield/base'
import type { Conversion, Tending } from '@farfield/collective/tending'
import { checkRoute } from '../motion/routes'
import { OWN, type Run, standInOf } from '../sheets/rosters'
import { NO_SERIAL } from '../sheets/serials'
import { AWAKE, type Sheet, TOUCHED } from '../sheets/sheet'
import { LEG, STOP } from '../sheets/tracks'
import { areRuns } from './runs'

const COUNTS = ['born', 'died', 'moved'] as const

/** Every row's runs in one list, and where each row's end. */
function flatten({ rosters, rows }: Sheet): { ends: Uint32Array; runs: Float64Array } {
  const ends = new Uint32Array(rows)
  const runs: number[] = []
  for (let row = 0; row < rows; row++) {
    for (const run of rosters.runsOf(row)) runs.push(...run)
    ends[row] = runs.length / 3
  }
  return { ends, runs: Float64Array.from(runs) }
}

const laterOf = ({ tracks }: Sheet): number[][] =>
  [...tracks.later].sort(([a], [b]) => a - b).map(([row, stops]) => [row, ...stops.toReversed()])

export function saveSheet(sheet: Sheet): SavedData {
  const { rows, serials, form, columns, tracks } = sheet
  return {
    ...Object.fromEntries(COUNTS.map((name) => [name, sheet[name]])),
    rows,
    values: form.fields.map(({ cell }, i) => [cell, columns[i].slice(0, rows)]),
    cursors: sheet.rosters.cursors.slice(0, rows),
    ...flatten(sheet),
    ...(sheet.isLazy && { touched: sheet.flags.slice(0, rows).map((flags) => Number((flags & TOUCHED) > 0)) }),
    ...(serials && {
      next: serials.next,
      serials: serials.byRow.slice(0, rows),
      free: Uint32Array.from(serials.free),
      legs: tracks.numbers.slice(0, LEG * rows),
      later: laterOf(sheet),
    }),
  }
}

function loadParties(sheet: Sheet, saved: SavedValue, rows: number, now: number): void {
  const { serials, tracks } = sheet
  if (!serials) return
  serials.byRow = saved.get('serials').column(Uint32Array, rows).slice()
  serials.next = saved.get('next').integer(0, sheet.root.count)
  serials.free = [...saved.get('free').column(Uint32Array)]
  serials.rows = rows
  serials.index()
  sheet.reserve(rows)
  sheet.dueAt.fill(Number.POSITIVE_INFINITY)
  tracks.numbers.set(saved.get('legs').column(Float64Array, LEG * rows))
  let free = 0
  for (let row = 0; row < rows; row++) {
    const serial = serials.byRow[row]
    const leg = tracks.numbers.subarray(LEG * row, LEG * (row + 1))
    if (serial === NO_SERIAL) free++
    else if (serial >= serials.next || serials.rowOf(serial) !== row) saved.get('serials').refuse('different serials')
    else if (!leg.every((value, i) => Number.isFinite(value) || i === STOP) || !(leg[0] <= now && leg[STOP] >= now))
      saved.get('legs').refuse('finite legs that are under way')
  }
  if (new Set(serials.free).size !== free || serials.free.some((row) => serials.byRow[row] !== NO_SERIAL))
    saved.get('free').refuse('the free rows')
  for (const entry of saved.get('later').list()) {
    const [row, ...stops] = entry.list().map((number) => number.number())
    if (!(serials.byRow[row] < NO_SERIAL) || stops.length === 0 || stops.length % STOP)
      entry.refuse('a row and its stops')
    if (tracks.endOf(row) === Number.POSITIVE_INFINITY) entry.refuse('the stops of a party that is moving')
    tracks.later.set(row, stops.reverse())
  }
  for (let row = 0; row < rows; row++) {
    if (!sheet.has(row)) continue
    const stops = tracks.stopsOf(row)
    checkRoute(sheet, stops)
    if (stops.length === STOP) tracks.rest(row, stops[0], { x: stops[1], y: stops[2], z: stops[3] })
  }
}

function loadValues(tending: Tending, sheet: Sheet, saved: SavedValue, conversion: Conversion): void {
  const { rows, form, columns } = sheet
  const byCell: (Column | undefined)[] = []
  for (const entry of saved.list()) {
    const [cell, column] = entry.list(2)
    if (!ArrayBuffer.isView(column.value) || (column.value as Column).length !== rows) column.refuse(`${rows} values`)
    byCell[cell.integer(0, 0xffff)] = column.value as Column
  }
  for (const [i, { cell, type }] of conversion.isCurrent ? form.fields.entries() : []) {
    if (!(byCell[cell] instanceof type)) saved.refuse(`a column for ${form.fields[i].name}`)
    columns[i].set(byCell[cell] as never)
  }
  for (let row = 0; row < rows; row++) {
    if (!sheet.has(row)) continue
    const group = sheet.referenceAt(row)
    const converted = conversion.isCurrent
      ? null
      : (conversion.convert(
          Array.from(byCell, (column) => column?.[row] as number),
          group,
        ) ?? [])
    const generated = converted && (sheet.serials ? null : tending.generate(group)?.generated)
    for (let i = 0; i < columns.length; i++) {
      const { cell, initial, isPlain, check } = form.fields[i]
      if (converted) columns[i][row] = (converted[cell] ?? generated?.[cell] ?? initial) as number
      if (!isPlain || !Number.isFinite(columns[i][row])) check(columns[i][row] as number)
    }
  }
}

/** Into a sheet that is empty, or for settlements, one that has only its places. */
export function loadSheet(tending: Tending, sheet: Sheet, saved: SavedValue, conversion: Conversion): void {
  const { rosters, kind } = sheet
  const rows = saved.get('rows').integer(0, 0xffffffff)
  if (!sheet.serials && rows !== sheet.rows)
    throw new FarfieldError(
      `In this save, ${sheet.root.key} has ${rows} of ${kind.name}, but in the game ${sheet.rows}.`,
    )
  loadParties(sheet, saved, rows, tending.now)
  loadValues(tending, sheet, saved.get('values'), conversion)
  for (const name of COUNTS) sheet[name] = saved.get(name).integer(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
  rosters.cursors.set(saved.get('cursors').column(Uint32Array, rows))
  const [ends, numbers] = [saved.get('ends').column(Uint32Array, rows), saved.get('runs').column(Float64Array)]
  if (3 * (ends[rows - 1] ?? 0) !== numbers.length) saved.get('ends').refuse('places in runs')
  for (let row = 0, at = 0; row < rows; row++) {
    const runs: Run[] = []
    for (; at < 3 * ends[row] && at < numbers.length; at += 3)
      runs.push([numbers[at], numbers[at + 1], numbers[at + 2]])
    if (!areRuns(runs, rosters.cursors[row], sheet.has(row) ? kind.count : 0))
      saved.get('runs').refuse('members that fit')
    for (const [, , birth] of runs)
      if (birth >= 0 && !tending.seatOf(birth)) saved.get('runs').refuse('births in slots')
    rosters.replace(row, runs)
  }
  if (!sheet.isLazy) return
  sheet.flags.set(
    saved
      .get('touched')
      .column(Uint8Array, rows)
      .map((touched) => AWAKE | (touched ? TOUCHED : 0)),
  )
  sheet.tickedTo.fill(tending.now)
}

const hashNumbers = (hash: number, numbers: Column): number =>
  hashBytes(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength), hash)

export function hashSheet(tending: Tending, sheet: Sheet): number {
  const { rows, serials, form, columns } = sheet
  const { ends, runs } = flatten(sheet)
  for (let at = 2; at < runs.length; at += 3)
    if (runs[at] !== OWN)
      runs[at] = mixHash(tending.hashOf(Math.max(runs[at], standInOf(runs[at]))), Math.sign(runs[at]))
  const parts = [ends, runs, sheet.rosters.cursors.subarray(0, rows), Float64Array.from(laterOf(sheet).flat())]
  const values = columns.map((column, i) =>
    form.fields[i].isReference
      ? Int32Array.from(column.subarray(0, rows) as Float64Array, tending.hashOf)
      : column.subarray(0, rows),
  )
  const ofParties = serials ? [serials.byRow.subarray(0, rows), sheet.tracks.numbers.subarray(0, LEG * rows)] : []
  return [...parts, ...values, ...ofParties].reduce<number>(hashNumbers, sheet.seed)
}
