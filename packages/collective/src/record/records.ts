import { Listeners } from '@farfield/base'
import { hasSlot, kindOf, type Origin, type Root } from '../address/root'
import type { Roots } from '../address/roots'
import { LEAF } from '../address/spans'
import type { Kind } from '../definitions/collective'
import type { Reference } from '../definitions/reference'
import { ByteWriter } from './bytes'
import type { Layout } from './layout'
import { readRecord, type Stored, writeRecord } from './record'
import { Store } from './store'

/** What the store spends on a record besides its bytes. */
export const KEY_BYTES = 12

/** The records that are in memory, by origin. Every index of them follows `changed`, and so can be rebuilt by a scan. */
export class Records {
  store = new Store()
  /** Whether any has been written since the store was replaced. */
  isWritten = false
  /** Whether what is being written is from another process. */
  isCopying = false
  /** Tells of each write, with what was there before and what is there now. The first lacks its changes. */
  readonly changed = new Listeners<Origin, Stored | null, Stored | null>()
  /** Told when they are all replaced. `changed` then tells of each that any index could care about. */
  readonly cleared = new Listeners<void>()
  private readonly writer = new ByteWriter()

  constructor(
    private readonly roots: Roots,
    readonly layoutOf: (kind: Kind) => Layout,
  ) {}

  /** A slot has at most one record, whichever of its epochs that is of. */
  keyOf(origin: Origin): number {
    return this.roots.referenceTo(origin.root, origin.index, hasSlot(origin) ? 0 : origin.epoch, origin.part)
  }

  /** The origin of the record under a key. */
  originOf(key: number, { epoch }: Stored): Origin {
    const origin = this.roots.decode(key)
    return epoch === origin.epoch ? origin : { ...origin, epoch }
  }

  /** It may be of another epoch. */
  read(origin: Origin): Stored | null {
    const reader = this.store.count > 0 ? this.store.read(this.keyOf(origin)) : null
    return reader && readRecord(reader, this.layoutOf(kindOf(origin)).cells)
  }

  /** As `read`, without the changes. */
  peek(origin: Origin): Stored | null {
    const reader = this.store.count > 0 ? this.store.read(this.keyOf(origin)) : null
    return reader && readRecord(reader)
  }

  write(origin: Origin, record: Stored | null): void {
    const { writer } = this
    const before = this.peek(origin)
    if (!before && !record) return
    this.isWritten = true
    writer.length = 0
    if (record) writeRecord(writer, record, this.layoutOf(kindOf(origin)).cells)
    this.store.write(this.keyOf(origin), writer.bytes, writer.length)
    this.changed.tellOrThrow(origin, before, record)
  }

  /** The records of `count` leaves or collectives of a root, from `first`, without their changes. */
  listRun(root: Root, part: number, first: number, count: number): [Origin, Stored][] {
    const found: [Origin, Stored][] = []
    if (this.store.count === 0) return found
    const start = this.roots.referenceTo(root, 0, 0, part)
    this.store.scan(start + first, start + first + count, (key, reader) => {
      const record = readRecord(reader)
      found.push([{ root, index: key - start, epoch: record.epoch, part }, record])
    })
    return found
  }

  /** The leaves of such a run that have records. Where there are no epochs, their keys are enough. */
  referencesIn(root: Root, first: number, count: number): Reference[] {
    if (root.hasEpochs) return this.listRun(root, LEAF, first, count).map(([origin]) => this.roots.referenceAt(origin))
    const start = this.roots.referenceTo(root, first, 0, LEAF)
    return this.store.keysIn(start, start + count)
  }

  /** Every record, without its changes. The list is safe to write from. */
  listAll(): [Origin, Stored][] {
    const found: [Origin, Stored][] = []
    this.store.scan(0, Number.POSITIVE_INFINITY, (key, reader) => {
      const record = readRecord(reader)
      found.push([this.originOf(key, record), record])
    })
    return found
  }
}
