// A region's changes wait here, and go into its store together, so that the store always holds one moment.
import { FarfieldError, hashBytes, type Json } from '@farfield/base'
import { jsonBytes } from '../wire/codes'
import type { RegionStore } from './region'

const CHECKSUM_BYTES = 4

const checksumOf = (key: string, bytes: Uint8Array): number => hashBytes(bytes, hashBytes(jsonBytes(key))) >>> 0

export class Shelf {
  private changes = new Map<string, Uint8Array | null>()
  private readonly checksums = new Map<string, number>()
  private sum = 0

  constructor(private readonly store: RegionStore) {}

  /** The sum of the checksums of all the other keys. Stored under one, it shows whether any has been lost since. */
  sumApartFrom(key: string): number {
    return (this.sum - (this.checksums.get(key) ?? 0)) >>> 0
  }

  async read(): Promise<Map<string, Uint8Array>> {
    const all = new Map<string, Uint8Array>()
    for (const [key, stored] of await this.store.read()) {
      const bytes = stored.subarray(CHECKSUM_BYTES)
      const checksum = checksumOf(key, bytes)
      if (
        stored.length < CHECKSUM_BYTES ||
        new DataView(stored.buffer, stored.byteOffset).getUint32(0, true) !== checksum
      )
        throw new FarfieldError(`In this region's store, "${key}" is damaged.`)
      this.note(key, checksum)
      all.set(key, bytes)
    }
    return all
  }

  put(key: string, bytes: Uint8Array | null): void {
    const stored = bytes && new Uint8Array(CHECKSUM_BYTES + bytes.length)
    const checksum = bytes && checksumOf(key, bytes)
    if (stored) new DataView(stored.buffer).setUint32(0, checksum as number, true)
    stored?.set(bytes as Uint8Array, CHECKSUM_BYTES)
    if (bytes || this.checksums.has(key)) this.changes.set(key, stored)
    this.note(key, checksum)
  }

  putJson(key: string, data: Json): void {
    this.put(key, jsonBytes(data))
  }

  /** Commits what has been put so far. If that fails, it goes with the next, which does no harm if it was kept after all. */
  async commit(): Promise<void> {
    const { changes } = this
    this.changes = new Map()
    try {
      await this.store.commit(changes)
    } catch (error) {
      this.changes = new Map([...changes, ...this.changes])
      throw error
    }
  }

  private note(key: string, checksum: number | null): void {
    this.sum = (this.sumApartFrom(key) + (checksum ?? 0)) >>> 0
    if (checksum === null) this.checksums.delete(key)
    else this.checksums.set(key, checksum)
  }
}
