// Version 1 kept one memento for each collective, straggler and set of parts. This reads those as records.
import { checkInteger, checkNumber, FarfieldError, type SavedValue } from '@farfield/base'
import {
  defineMemento,
  loadMemento,
  type MementoCodec,
  type MementoMember,
  type StoredMemento,
} from '@farfield/memento'
import { readMementos } from '@farfield/memento/internal'
import { carrierOf, kindOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP, LEAF } from '../address/spans'
import { type Collective, isCollective, type Kind } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { lineFrom, placeAt } from '../motion/course'
import type { Value } from '../record/bytes'
import type { Layout } from '../record/layout'
import { type Changes, createRecord, DEAD, ELSEWHERE, NOBODY, PRESENT, RETIRED, type Stored } from '../record/record'
import { type Reading, type SavedCell, type SavedLayout, textsOf } from './schema'
import { checkRecord, type Entry, misfit, type SchemaOf, schemasOf } from './transcode'

export const FATES = { dead: DEAD, away: ELSEWHERE, retired: RETIRED }

/** By the mode of a straggler's anchor: how many f64 follow its byte, and then how many f32. */
const ANCHORS = [
  [3, 4],
  [7, 4],
  [3, 0],
  [0, 0],
]
const [MOVING, IN_GROUP] = [1, 2]

function readLayout(saved: SavedValue): SavedLayout {
  const component = saved.get('component').text()
  const options = saved.get('options')
  const cell = (field: string, type: string): SavedCell => ({
    ...{ component, field, type, grid: undefined, isNarrow: false },
    options: options.has(field) ? textsOf(options.get(field)) : undefined,
  })
  const fields = Object.entries(loadMemento(saved.get('memento').value).fields).map(([field, fidelity]) =>
    cell(field, !('item' in fidelity) ? 'number' : fidelity.item === 'text' ? 'reference' : 'list'),
  )
  return {
    alone: component,
    born: [component],
    used: [component],
    cells: [cell('', 'flag'), ...fields],
  }
}

export class Version1 {
  readonly schemaOf: SchemaOf
  private readonly codecs = new Map<Kind, MementoCodec>()
  private readonly roots: Roots

  constructor(
    private readonly kinds: SavedValue,
    layoutOf: (kind: Kind) => Layout,
    reading: Reading,
  ) {
    this.schemaOf = schemasOf(kinds, layoutOf, reading, readLayout)
    this.roots = reading.roots
  }

  /** Takes values by field. */
  convert(origin: Origin, values: Readonly<Record<string, unknown>>): Changes | null {
    const schema = this.schemaOf(kindOf(origin))
    return schema.convert(
      schema.cells.map(({ field }) => (Object.hasOwn(values, field) ? (values[field] as Value) : undefined)),
      origin,
    )
  }

  /** A slot that was marked as away gives way to the record of its leaf, if that is among them. */
  readStore(saved: unknown): Entry[] {
    const entries = new Map<number, Entry>()
    for (const memento of readMementos(saved)) {
      for (const [origin, record] of this.readMemento(memento)) {
        const reference = this.roots.referenceAt(origin)
        const other = entries.get(reference)?.[1]
        if (other && other.fate !== ELSEWHERE && record.fate !== ELSEWHERE) throw misfit(origin)
        const key = origin.part === LEAF && !origin.root.isCreated ? { ...origin, epoch: 0 } : origin
        if (!other || other.fate === ELSEWHERE)
          entries.set(reference, [
            checkRecord(this.roots.originOf(this.roots.referenceAt(key)), record, this.roots),
            record,
          ])
      }
    }
    return [...entries.values()]
  }

  private codecOf(kind: Kind): MementoCodec {
    if (!this.codecs.has(kind)) this.codecs.set(kind, loadMemento(this.kinds.get(kind.name).get('memento').value))
    return this.codecs.get(kind) as MementoCodec
  }

  private recordOf(origin: Origin, { gone, changes = {} }: MementoMember): Stored {
    if (gone) return createRecord(FATES[gone], origin.epoch)
    return { ...createRecord(PRESENT, origin.epoch), isTouched: true, changes: this.convert(origin, changes) }
  }

  private readMemento(memento: StoredMemento): Entry[] {
    const { key, bytes } = memento
    const isOfParts = key.endsWith('+')
    const origin = this.roots.originAt(isOfParts ? key.slice(0, -1) : key)
    const kind = kindOf(origin)
    if (isCollective(kind))
      return isCollective(kind.member) ? this.readWipedOut(origin, kind, bytes) : this.readLeaves(origin, kind, memento)
    if (!isOfParts) return [[origin, this.readStraggler(origin, memento)]]
    const parts = (origin.part === LEAF && kind.parts) || null
    if (!parts) throw misfit(origin)
    return this.codecOf(parts.kind)
      .unpack(bytes)
      .map((member) => {
        const part = {
          ...carrierOf(origin),
          part: checkInteger(`A slot in the memento of ${key}`, member.slot, 0, parts.count - 1),
        }
        return [part, this.recordOf(part, member)]
      })
  }

  private readWipedOut({ root, index }: Origin, kind: Collective, bytes: Uint8Array): Entry[] {
    const depth = root.depthOf(index)
    const first = root.levels[depth + 1] + (index - root.levels[depth]) * kind.count
    return defineMemento({})
      .unpack(bytes)
      .map(({ slot }) => [
        {
          root,
          index: first + checkInteger("A wiped-out collective's slot", slot, 0, kind.count - 1),
          epoch: 0,
          part: GROUP,
        },
        createRecord(DEAD),
      ])
  }

  private readLeaves(group: Origin, kind: Collective, { key, bytes, forgettableSince }: StoredMemento): Entry[] {
    const { root, index } = group
    const first = (index - root.levels[root.kinds.length - 1]) * kind.count
    const entries = this.codecOf(kind.leaf)
      .unpack(bytes)
      .map((member): Entry => {
        const slot = checkInteger(`A slot in the memento of ${key}`, member.slot, 0, kind.count - 1)
        const origin = { root, index: first + slot, epoch: member.epoch ?? 0, part: LEAF }
        return [origin, this.recordOf(origin, member)]
      })
    const isForgettable = kind.leaf.forget && entries.some(([, { fate }]) => fate !== ELSEWHERE)
    return isForgettable
      ? [...entries, [group, { ...createRecord(), since: forgettableSince ?? Number.POSITIVE_INFINITY }]]
      : entries
  }

  private readStraggler(origin: Origin, { key, bytes, holder, forgettableSince }: StoredMemento): Stored {
    const kind = kindOf(origin) as Leaf
    const mode = bytes[0]
    const [wides, narrows] = ANCHORS[mode] ?? [bytes.length, 0]
    const end = 1 + wides * 8 + narrows * 4
    if (end > bytes.length || mode >= IN_GROUP !== (holder !== undefined))
      throw new FarfieldError(`The memento of ${key} is corrupt.`)
    const view = new DataView(bytes.buffer, bytes.byteOffset)
    const [x, y, z, vx, vy, vz, time] = Array.from({ length: wides }, (_, i) =>
      checkNumber(`A coordinate of ${key}`, view.getFloat64(1 + i * 8, true)),
    )
    const [qx, qy, qz, qw] = Array.from({ length: narrows }, (_, i) => view.getFloat32(1 + wides * 8 + i * 4, true))
    const members = this.codecOf(kind).unpack(bytes.subarray(end))
    if (members.length !== 1 || members[0].gone) throw misfit(origin)
    const velocity = mode === MOVING ? { x: vx, y: vy, z: vz } : undefined
    const course =
      mode < IN_GROUP
        ? lineFrom({ position: { x, y, z }, velocity, orientation: { qx, qy, qz, qw } }, time)
        : mode === IN_GROUP
          ? placeAt({ x, y, z }, -1)
          : null
    return {
      ...this.recordOf(origin, members[0]),
      parent: holder === undefined ? NOBODY : this.roots.referenceAt(this.roots.originAt(holder)),
      course,
      since: kind.forget && course ? (forgettableSince ?? Number.POSITIVE_INFINITY) : Number.NaN,
    }
  }
}
