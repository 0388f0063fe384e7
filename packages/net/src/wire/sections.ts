// A thing's state as bytes, in sections that change apart and so are sent apart. An empty one is as generated.
import type { Reference } from '@farfield/collective'
import {
  type AddressBook,
  type ByteReader,
  ByteWriter,
  type Changes,
  HOME,
  type Kind,
  PRESENT,
  type SharedCell,
  type State,
  type Value,
} from '@farfield/collective/sharing'
import { bytesOf, damaged, NO_BYTES, readBlock, readerOf, writeBlock } from './codes'

export const [PLACE, VALUES, SECRETS, MEMBERS, SECTIONS] = [0, 1, 2, 3, 4]

export type Sections = Uint8Array[]

export const noSections = (): Sections => [NO_BYTES, NO_BYTES, NO_BYTES, NO_BYTES]

const [FATE, TOUCHED, PARENT, COURSE, BIRTH, STOPS, SINCE, ROOT_SIZE] = [3, 4, 8, 16, 32, 64, 128, 256]
const [EPOCHS, RUNS] = [0, 1]
const [OWN_SEATS, MOVED, GUEST] = [0, 1, 2]

const isLink = ({ type }: SharedCell): boolean => type === 'reference' || type === 'handle' || type === 'relation'

function readList(reader: ByteReader): number[] {
  reader.key()
  const list = reader.value()
  if (!Array.isArray(list) || !list.every(Number.isFinite)) throw damaged()
  return list
}

/** Writes those of some sections that a mask has bits for. */
export function writeSections(writer: ByteWriter, sections: Sections, mask: number): void {
  for (let i = 0; i < SECTIONS; i++) if (mask & (1 << i)) writeBlock(writer, sections[i])
}

export function readSections(reader: ByteReader, sections: Sections, mask: number): void {
  for (let i = 0; i < SECTIONS; i++) if (mask & (1 << i)) sections[i] = readBlock(reader)
}

export class Codec {
  private readonly writer = new ByteWriter()

  constructor(
    readonly addresses: AddressBook,
    private readonly cellsOf: (kind: Kind) => readonly SharedCell[],
  ) {}

  place({ fate, isTouched, parent, course, birth, tended, since, rootSize }: State): Uint8Array {
    const { writer, addresses } = this
    const flags =
      fate |
      (isTouched ? TOUCHED : 0) |
      (parent !== HOME ? PARENT : 0) |
      (course ? COURSE : 0) |
      (birth >= 0 ? BIRTH : 0) |
      (tended?.stops.length ? STOPS : 0) |
      (Number.isNaN(since) ? 0 : SINCE) |
      (rootSize > 0 ? ROOT_SIZE : 0)
    writer.length = 0
    if (flags !== 0) writer.whole(flags)
    if (flags & PARENT) addresses.write(writer, parent)
    if (course) writer.value(0, course)
    if (flags & BIRTH) addresses.write(writer, birth)
    if (tended && flags & STOPS) writer.value(0, tended.stops)
    if (flags & SINCE) writer.value(0, since)
    if (flags & ROOT_SIZE) writer.whole(rootSize)
    return bytesOf(writer)
  }

  values(kind: Kind, changes: Changes | null, isWritten: (cell: number) => boolean = () => true): Uint8Array {
    const { writer, addresses } = this
    const cells = this.cellsOf(kind)
    writer.length = 0
    for (let i = 0; changes && i < changes.length; i++) {
      const value = changes[i]
      if (value === undefined || !isWritten(i)) continue
      // A handle to an entity that is no leaf means nothing in another process.
      const links = isLink(cells[i]) ? [value as number].flat().filter((link) => link >= 0) : null
      writer.value(i, links ? links.length : value, cells[i].grid, cells[i].isNarrow)
      for (const link of links ?? []) addresses.write(writer, link)
    }
    return bytesOf(writer)
  }

  members({ epochs, tended }: State): Uint8Array {
    const { writer, addresses } = this
    writer.length = 0
    if (epochs) {
      const least = epochs.reduce((a, b) => Math.min(a, b))
      for (const number of [EPOCHS, least]) writer.whole(number)
      for (const epoch of epochs) writer.whole(epoch - least)
    }
    if (tended) for (const number of [RUNS, tended.cursor]) writer.whole(number)
    let end = 0
    for (const [seat, count, birth] of tended?.runs ?? []) {
      const sort = birth >= 0 ? MOVED : birth === -1 ? OWN_SEATS : GUEST
      writer.whole(seat - end)
      writer.whole(3 * count + sort)
      if (sort !== OWN_SEATS) addresses.write(writer, sort === MOVED ? birth : -2 - birth)
      end = seat + count
    }
    return bytesOf(writer)
  }

  read(reference: Reference, kind: Kind, sections: Sections): State {
    const { addresses } = this
    const reader = readerOf(sections[PLACE])
    const flags = reader.end > 0 ? reader.whole() : PRESENT
    const parent = flags & PARENT ? addresses.read(reader) : HOME
    const course = flags & COURSE ? readList(reader) : null
    const birth = flags & BIRTH ? addresses.read(reader) : -1
    const stops = flags & STOPS ? readList(reader) : []
    const state: State = {
      ...{ reference, kind, fate: flags & FATE, isTouched: (flags & TOUCHED) !== 0, parent, course, birth },
      since: flags & SINCE ? reader.nextNumber() : Number.NaN,
      rootSize: flags & ROOT_SIZE ? reader.whole() : 0,
      changes: this.readValues(kind, [sections[VALUES], sections[SECRETS]]),
      epochs: null,
      tended: null,
    }
    if (sections[MEMBERS].length > 0) this.readMembers(readerOf(sections[MEMBERS]), state, stops)
    return state
  }

  private readValues(kind: Kind, sections: Sections): Changes | null {
    const cells = this.cellsOf(kind)
    const changes: (Value | undefined)[] = []
    for (const reader of sections.map(readerOf)) {
      while (reader.at < reader.end) {
        const i = reader.key()
        if (i >= cells.length) throw damaged()
        const value = reader.value(cells[i].grid, cells[i].isNarrow)
        const links: number[] = []
        while (isLink(cells[i]) && links.length < (value as number)) links.push(this.addresses.read(reader))
        changes[i] = !isLink(cells[i]) ? value : cells[i].type === 'relation' ? links : (links[0] ?? -1)
      }
    }
    return changes.length > 0 ? Array.from(changes) : null
  }

  private readMembers(reader: ByteReader, state: State, stops: number[]): void {
    const [sort, first] = [reader.whole(), reader.whole()]
    const epochs: number[] = []
    const runs: [number, number, number][] = []
    while (sort === EPOCHS && reader.at < reader.end) epochs.push(first + reader.whole())
    for (let end = 0; reader.at < reader.end; ) {
      const [seat, word] = [end + reader.whole(), reader.whole()]
      const birth = word % 3 === OWN_SEATS ? -1 : this.addresses.read(reader)
      runs.push([seat, Math.floor(word / 3), word % 3 === GUEST ? -2 - birth : birth])
      end = seat + Math.floor(word / 3)
    }
    if (sort === EPOCHS) state.epochs = epochs
    else state.tended = { cursor: first, runs, stops }
  }
}
