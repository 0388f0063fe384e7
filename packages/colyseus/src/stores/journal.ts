// A region's keys as a list of batches in a slot. A slot rewrites an index file for nearly every scattered key that
// changes, so each commit is one value here, and batches are merged now and then.
import type { RegionStore } from '@farfield/net'
import type { Slot } from '@farfield/stream/storage'

const MOST_BATCHES = 64
const DELETED = -1

type Changes = ReadonlyMap<string, Uint8Array | null>

function pack(changes: Changes): Uint8Array {
  const index = Buffer.from(JSON.stringify([...changes].map(([key, bytes]) => [key, bytes?.length ?? DELETED])))
  const header = Buffer.alloc(4)
  header.writeUInt32LE(index.length)
  return Buffer.concat([header, index, ...[...changes.values()].filter((bytes) => bytes !== null)])
}

function unpackInto(changes: Map<string, Uint8Array | null>, batch: Uint8Array): void {
  const bytes = Buffer.from(batch.buffer, batch.byteOffset, batch.length)
  let at = 4 + bytes.readUInt32LE()
  for (const [key, length] of JSON.parse(bytes.toString('utf8', 4, at)) as [string, number][]) {
    changes.set(key, length === DELETED ? null : batch.subarray(at, at + length))
    at += Math.max(length, 0)
  }
}

export class Journal implements RegionStore {
  private readonly prefix: string
  /** Oldest first. The size of each is known once it has been read or written. */
  private readonly batches: { number: number; size: number }[]
  private next: number
  private turn: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly slot: Slot,
    region: string,
  ) {
    this.prefix = `${encodeURIComponent(region)}/`
    this.batches = slot
      .keys()
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => ({ number: Number(key.slice(this.prefix.length)), size: 0 }))
      .sort((a, b) => a.number - b.number)
    this.next = (this.batches.at(-1)?.number ?? 0) + 1
  }

  read(): Promise<[string, Uint8Array][]> {
    return this.inTurn(async () =>
      [...(await this.replay(0))].flatMap(([key, bytes]) => (bytes ? [[key, bytes.slice()]] : [])),
    )
  }

  commit(changes: Changes): Promise<void> {
    const batch = pack(changes)
    return this.inTurn(async () => {
      if (this.batches.length >= MOST_BATCHES) await this.merge()
      const number = this.next++
      this.slot.put(this.prefix + number, batch)
      try {
        await this.slot.commit()
      } catch (error) {
        // The region will try these changes again, and on a full disk the copies would pile up in memory.
        this.slot.delete(this.prefix + number)
        throw error
      }
      this.batches.push({ number, size: batch.length })
    })
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.turn.then(work)
    this.turn = done.catch(() => {})
    return done
  }

  private async replay(from: number): Promise<Map<string, Uint8Array | null>> {
    const changes = new Map<string, Uint8Array | null>()
    for (const batch of this.batches.slice(from)) {
      const bytes = (await this.slot.get(this.prefix + batch.number)) as Uint8Array
      batch.size = bytes.length
      unpackInto(changes, bytes)
    }
    return changes
  }

  /** The oldest batch is the bulk of the region, and is rewritten only once the others outweigh it. */
  private async merge(): Promise<void> {
    const [oldest, ...later] = this.batches
    const from = later.reduce((sum, { size }) => sum + size, 0) > oldest.size ? 0 : 1
    const changes = await this.replay(from)
    if (from === 0) for (const [key, bytes] of changes) if (!bytes) changes.delete(key)
    const [first, ...merged] = this.batches.slice(from)
    const batch = pack(changes)
    // Nothing is awaited from here on, so another region's commit takes all of this along or none.
    this.slot.put(this.prefix + first.number, batch)
    for (const { number } of merged) this.slot.delete(this.prefix + number)
    first.size = batch.length
    this.batches.length = from + 1
  }
}
