// All that is stored about one leaf or one collective, and its bytes. docs/formats.md gives the layout.
import { FarfieldError } from '@farfield/base'
import type { ByteReader, ByteWriter, Grid, Value } from './bytes'

export const PRESENT = 0
/** For a collective, this means that all who were born in it are dead. */
export const DEAD = 1
export const RETIRED = 2
/** It is alive, and its record is in a page other than its birthplace's. */
export const ELSEWHERE = 3

/** As a parent: the collective or the carrier that it was born in. */
export const HOME = -2
export const NOBODY = -1

/** The values that differ from the generated ones, by cell. */
export type Changes = readonly (Value | undefined)[]

export interface Stored {
  fate: number
  /** Whether it is remembered even if nothing about it differs. */
  isTouched: boolean
  epoch: number
  /** Who stands for it now: `HOME`, `NOBODY`, or a reference. */
  parent: number
  /** Null for the motion that it was born with, or that of its carrier. */
  course: readonly number[] | null
  /** When its time to being forgotten started. It is NaN if none runs, and infinite while something spares it. */
  since: number
  changes: Changes | null
}

/** How one cell's numbers are packed. */
export interface Packing {
  readonly grid: Grid | undefined
  readonly isNarrow: boolean
}

export const createRecord = (fate = PRESENT, epoch = 0): Stored => ({
  fate,
  isTouched: false,
  epoch,
  parent: HOME,
  course: null,
  since: Number.NaN,
  changes: null,
})

/** Whether it has left the place that its address gives it. */
export const isAway = ({ fate, parent, course }: Stored): boolean =>
  fate === PRESENT && (parent !== HOME || course !== null)

/** Whether its address says all of it. */
export const isBlank = (record: Stored): boolean =>
  record.fate === PRESENT && !record.isTouched && !isAway(record) && !record.changes && Number.isNaN(record.since)

const [FATE, TOUCHED, EPOCH, PARENT, COURSE, SINCE] = [3, 4, 8, 16, 32, 64]

/** Whether a record that starts with this byte is of a thing that is touched or changed, and no more than that. */
export const isOnlyChanged = (flags: number): boolean => (flags & ~TOUCHED) === PRESENT

export function writeChanges(writer: ByteWriter, changes: Changes, cells: readonly Packing[]): void {
  for (let i = 0; i < changes.length; i++) {
    const value = changes[i]
    if (value !== undefined) writer.value(i, value, cells[i].grid, cells[i].isNarrow)
  }
}

export function readChanges(reader: ByteReader, cells: readonly Packing[]): Changes | null {
  if (reader.at === reader.end) return null
  const changes: (Value | undefined)[] = []
  while (reader.at < reader.end) {
    const cell = reader.key()
    if (cell >= cells.length || cell < changes.length)
      throw new FarfieldError('A stored record has a field that its kind lacks.')
    while (changes.length < cell) changes.push(undefined)
    changes.push(reader.value(cells[cell].grid, cells[cell].isNarrow))
  }
  return changes
}

export function writeRecord(writer: ByteWriter, record: Stored, cells: readonly Packing[]): void {
  const { fate, isTouched, epoch, parent, course, since, changes } = record
  const hasSince = !Number.isNaN(since)
  writer.whole(
    fate |
      (isTouched ? TOUCHED : 0) |
      (epoch > 0 ? EPOCH : 0) |
      (parent !== HOME ? PARENT : 0) |
      (course ? COURSE : 0) |
      (hasSince ? SINCE : 0),
  )
  if (epoch > 0) writer.whole(epoch)
  if (parent !== HOME) writer.whole(parent + 1)
  if (course) writer.value(0, course)
  if (hasSince) writer.value(0, since)
  if (changes) writeChanges(writer, changes, cells)
}

/** Without `cells`, it leaves the changes unread. */
export function readRecord(reader: ByteReader, cells?: readonly Packing[]): Stored {
  const flags = reader.whole()
  const record = createRecord(flags & FATE, flags & EPOCH ? reader.whole() : 0)
  record.isTouched = (flags & TOUCHED) !== 0
  if (flags & PARENT) record.parent = reader.whole() - 1
  if (flags & COURSE) {
    reader.key()
    record.course = reader.value() as number[]
  }
  if (flags & SINCE) record.since = reader.nextNumber()
  if (cells) record.changes = readChanges(reader, cells)
  return record
}
