import { checkInteger, FarfieldError, type Json, openSaved } from '@farfield/base'
import { BitReader, BitWriter } from './bit-stream'
import { type AnyFidelity, type ListFidelity, readFidelity, type TextFidelity } from './fidelity'
import { codecFor, type FieldCodec } from './field-codec'

type Fields = Readonly<Record<string, AnyFidelity>>
type ValueOf<F> = F extends TextFidelity ? string : F extends ListFidelity ? readonly number[] : number

/** The values of a memento's fields, by name. */
export type MementoValues<F extends Fields = Fields> = { -readonly [Name in keyof F]: ValueOf<F[Name]> }

/** What a memento says about one member of a collective. One that it leaves out is untouched. */
export interface MementoMember<F extends Fields = Fields> {
  /** The member's number in its collective, from 0. */
  readonly slot: number
  /** Why the slot is empty: `away` means that its member lives elsewhere, and `retired` that it left without dying. */
  readonly gone?: 'dead' | 'away' | 'retired'
  /** Which of the members that refill the slot this is. Default 0. */
  readonly epoch?: number
  /** Whether it stays remembered even if its fields go back to what was generated. */
  readonly isTouched?: boolean
  /** The fields that differ from what was generated. */
  readonly changes?: Partial<MementoValues<F>>
}

/** Packs what differs from the generated values into bits, and unpacks it again. */
export interface MementoCodec<F extends Fields = Fields> {
  /** The fidelity of each field. */
  readonly fields: F
  /** What a value comes back as: `generated` if it is within tolerance of that, or else a value on the grid. */
  settle<Name extends keyof F & string>(
    name: Name,
    value: ValueOf<F[Name]>,
    generated?: ValueOf<F[Name]>,
  ): ValueOf<F[Name]>
  /** The settled values that differ from the generated ones. */
  changesOf(values: MementoValues<F>, generated: MementoValues<F>): Partial<MementoValues<F>>
  /** Packs members, which must come by rising slot. An empty list makes no bytes. */
  pack(members: readonly MementoMember<F>[]): Uint8Array
  /** Returns the members that `pack` was given, with their values settled. */
  unpack(bytes: Uint8Array): MementoMember<F>[]
  /** The fields as plain data. Store it with the bytes, and `loadMemento` can read them after the fields change. */
  save(): Json
}

const GONE = ['dead', 'away', 'retired'] as const
const MOST_COUNT = 0x3fffffff

/** Returns a codec for some fields, each of which declares how closely it must survive. */
export function defineMemento<const F extends Fields>(fields: F): MementoCodec<F> {
  const codecs = new Map(Object.keys(fields).map((name) => [name, codecFor(name, fields[name])]))

  function codecOf(name: string): FieldCodec {
    const codec = codecs.get(name)
    if (!codec)
      throw new FarfieldError(`This memento has no field "${name}". It has: ${[...codecs.keys()].join(', ')}.`)
    return codec
  }

  function changesOf(values: MementoValues, generated: MementoValues): Partial<MementoValues> {
    const settled = [...codecs].map(([name, codec]) => [name, codec.settle(values[name], generated[name])] as const)
    return Object.fromEntries(settled.filter(([name, value]) => value !== generated[name])) as MementoValues
  }

  function packChanges(writer: BitWriter, changes: Partial<MementoValues>): void {
    for (const name of Object.keys(changes)) codecOf(name)
    for (const [name, codec] of codecs) {
      const value = Object.hasOwn(changes, name) ? changes[name] : undefined
      writer.write(value === undefined ? 0 : 1, 1)
      if (value !== undefined) codec.write(writer, codec.settle(value, undefined))
    }
  }

  function pack(members: readonly MementoMember[]): Uint8Array {
    const writer = new BitWriter()
    const hasEpochs = members.some(({ epoch }) => epoch)
    let next = 0
    if (members.length > 0) {
      writer.writeCount(members.length - 1)
      writer.write(Number(hasEpochs), 1)
    }
    for (const { slot, gone, epoch = 0, isTouched, changes = {} } of members) {
      writer.writeCount(checkInteger("A member's slot, in rising order,", slot, next, MOST_COUNT) - next)
      next = slot + 1
      if (hasEpochs) writer.writeCount(checkInteger("A member's epoch", epoch, 0, MOST_COUNT))
      writer.write(gone ? 1 : 0, 1)
      if (!gone) {
        writer.write(isTouched ? 1 : 0, 1)
        packChanges(writer, changes)
      } else if (GONE.includes(gone)) writer.writeCount(GONE.indexOf(gone))
      else throw new FarfieldError(`A member's gone must be one of ${GONE.join(', ')}, but is ${gone}.`)
    }
    return writer.finish()
  }

  function unpack(bytes: Uint8Array): MementoMember[] {
    if (bytes.length === 0) return []
    const reader = new BitReader(bytes)
    const count = reader.readCount() + 1
    const hasEpochs = reader.read(1)
    const members: MementoMember[] = []
    for (let slot = -1; members.length < count; ) {
      slot += reader.readCount() + 1
      const epoch = hasEpochs ? reader.readCount() : 0
      if (reader.read(1)) {
        members.push({
          slot,
          epoch,
          gone: GONE[checkInteger("A memento's mark", reader.readCount(), 0, GONE.length - 1)],
        })
        continue
      }
      const touch = reader.read(1) ? { isTouched: true } : {}
      const changes: [string, unknown][] = []
      for (const [name, codec] of codecs) if (reader.read(1)) changes.push([name, codec.read(reader)])
      members.push({ slot, epoch, ...touch, changes: Object.fromEntries(changes) as MementoValues })
    }
    if (!reader.isAtEnd) throw new FarfieldError(`A memento of ${bytes.length} bytes goes on after its last member.`)
    return members
  }

  const codec: MementoCodec = {
    fields,
    settle: (name, value, generated) => codecOf(name).settle(value, generated) as typeof value,
    changesOf,
    pack,
    unpack,
    save: () => ({ format: 'memento fields', version: 1, fields: JSON.parse(JSON.stringify(Object.entries(fields))) }),
  }
  return codec as unknown as MementoCodec<F>
}

/** The codec that some bytes were packed with, from what its `save` returned. */
export function loadMemento(saved: unknown): MementoCodec {
  const fields = openSaved(saved, 'memento fields', 1).get('fields').list()
  return defineMemento(
    Object.fromEntries(
      fields.map((field) => field.list(2)).map(([name, fidelity]) => [name.text(), readFidelity(fidelity)]),
    ),
  )
}
