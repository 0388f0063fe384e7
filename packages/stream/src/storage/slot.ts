import { FarfieldError } from '@farfield/base'
import { Catalogue, type Changes } from './catalogue'
import { explain, StorageError } from './errors'
import { Moments, type WaitingKeys } from './moments'
import { Pages } from './pages'
import type { OpenStorage, PageStorage } from './storage'
import { type Value, Values } from './values'

const MAX_KEY_LENGTH = 1024
const MAX_VALUE_BYTES = 1 << 30

/** The options of `openSlot`. */
export interface SlotOptions {
  /** Where the save is kept. */
  storage: PageStorage
  /** Hears that a write in the background failed. Its values stay, and are tried again. Default: `console.error`. */
  onError?(error: StorageError): void
  /** The key of the saved game, which a stream's pages are committed with. Default `game`. */
  gameKey?: string
}

/** One save: bytes by key. */
export interface Slot {
  /** How many bytes have been put and are still only in memory. */
  readonly unwrittenBytes: number
  /** Whether the key is there. It answers at once, from memory. */
  has(key: string): boolean
  /** Lists the keys, in no set order. It answers at once, from memory. */
  keys(): string[]
  /** Promises a copy of what the key holds as of this call, committed or not. */
  get(key: string): Promise<Uint8Array | undefined>
  /**
   * Copies the bytes, returns at once, and writes them out in the background. A key may have 1,024 characters, and a
   * value 1 GiB.
   */
  put(key: string, bytes: Uint8Array): void
  /** Deletes a key, and returns whether it was there. */
  delete(key: string): boolean
  /**
   * Returns a `put` and a `delete` for keys that must be of the same moment as the saved game, as a stream's pages
   * must.
   */
  waitingKeys(name: string): WaitingKeys
  /** Waits until what has been put is out of memory. It commits nothing. */
  flush(): Promise<void>
  /** Makes the slot as of this call the save, atomically and durably. If it fails, nothing is dropped. */
  commit(): Promise<void>
  /** Waits for work under way, and lets another open the save. Changes since the last commit are given up. */
  close(): Promise<void>
}

class OpenSlot implements Slot {
  private readonly pages: Pages
  private readonly values: Values
  private readonly catalogue: Catalogue
  private current = new Map<string, Value>()
  /** Since `commit` was last called. The catalogue owns every other value. */
  private changes: Changes = new Map()
  /** They own the values that wait for a saved game. */
  private readonly parts = new Map<string, Moments>()
  private keyOfLastGame?: string
  /** Writes, commits and sweeps take turns. It never rejects. */
  private queue: Promise<void> = Promise.resolve()
  private readonly reads = new Set<Promise<unknown>>()
  private isWriteQueued = false
  private closing?: Promise<void>

  constructor(
    private readonly name: string,
    private readonly storage: OpenStorage,
    private readonly onError: (error: StorageError) => void,
    private readonly gameKey: string,
  ) {
    this.pages = new Pages(name, storage)
    this.values = new Values(this.pages)
    this.catalogue = new Catalogue(storage, this.pages, this.values)
  }

  async load(): Promise<void> {
    this.current = await this.catalogue.load(this.name)
    this.queue = this.pages.sweep()
  }

  get unwrittenBytes(): number {
    return this.values.unwrittenBytes
  }

  has(key: string): boolean {
    this.checkKey(key)
    return this.current.has(key)
  }

  keys(): string[] {
    this.checkOpen()
    return [...this.current.keys()]
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    this.checkKey(key)
    const value = this.current.get(key)
    if (!value) return undefined
    const read = this.values.read(value)
    this.reads.add(read)
    return read.finally(() => this.reads.delete(read))
  }

  put(key: string, bytes: Uint8Array): void {
    this.checkValue(key, bytes)
    this.releaseParts(key, bytes)
    this.change(key, this.add(key, bytes))
  }

  delete(key: string): boolean {
    const wasThere = this.has(key)
    // A part may have deleted it already, and be holding that back.
    if (wasThere || this.parts.size > 0) this.change(key, null)
    this.current.delete(key)
    // What waited for a game would otherwise come back in a slot that has been emptied.
    if (key === this.gameKey || key === this.keyOfLastGame) {
      const waiting = [...this.parts.values()].flatMap((part) => part.heldKeys)
      for (const other of waiting) if (!this.current.has(other)) this.change(other, null)
    }
    return wasThere
  }

  waitingKeys(name: string): WaitingKeys {
    this.checkOpen()
    const moments = this.parts.get(name) ?? new Moments(name, this.values)
    this.parts.set(name, moments)
    return {
      put: (key, bytes) => {
        this.checkValue(key, bytes)
        moments.hold(key, this.add(key, bytes))
      },
      delete: (key) => {
        if (this.has(key)) moments.hold(key, null)
        return this.current.delete(key)
      },
      save: () => moments.save(),
      prepareLoad: (moment) => moments.prepareLoad(moment),
    }
  }

  async flush(): Promise<void> {
    this.checkOpen()
    return this.enqueue('written', () => this.values.write())
  }

  async commit(): Promise<void> {
    this.checkOpen()
    const { changes } = this
    this.changes = new Map()
    return this.enqueue('committed', () => this.catalogue.commit(changes))
  }

  close(): Promise<void> {
    this.closing ??= Promise.allSettled([this.queue, ...this.reads])
      .then(() => this.storage.close())
      .catch((error) => Promise.reject(explain(this.name, 'closed', error)))
    return this.closing
  }

  private add(key: string, bytes: Uint8Array): Value {
    const value = this.values.add(bytes)
    this.current.set(key, value)
    if (this.isWriteQueued) return value
    this.isWriteQueued = true
    this.enqueue('written', () => {
      this.isWriteQueued = false
      return this.values.write()
    }).catch(this.onError)
    return value
  }

  private change(key: string, value: Value | null): void {
    for (const part of this.parts.values()) part.forget(key)
    this.values.replace(this.changes, key, value)
  }

  /** If the bytes are the saved game, the changes that it knows of go into the next commit with it. */
  private releaseParts(key: string, bytes: Uint8Array): void {
    const isGame = key === this.gameKey
    // Beside the game, a save under another key is only a copy.
    if (!isGame && this.current.has(this.gameKey)) return
    const found = [...this.parts.values()].flatMap((part) => {
      if (!part.isInUse) return []
      // A game that is compressed, or spread over several keys, doesn't show its moment.
      const moment = part.momentIn(bytes) ?? (isGame ? part.latestSaved : undefined)
      return moment === undefined ? [] : [{ part, moment }]
    })
    if (found.every(({ part, moment }) => part.has(moment))) {
      for (const { part, moment } of found) part.release(moment, this.changes)
      if (found.length > 0) this.keyOfLastGame = key
    } else if (isGame || key === this.keyOfLastGame) {
      throw new FarfieldError(
        `The game that was put in "${key}" is of another moment than the slot's pages. Put a new save.`,
      )
    }
  }

  private enqueue(action: string, job: () => Promise<void>): Promise<void> {
    const done = this.queue.then(job)
    const sweep = () => this.pages.sweep()
    this.queue = done.then(sweep, sweep)
    return done.catch((error) => Promise.reject(explain(this.name, action, error)))
  }

  private checkOpen(): void {
    if (this.closing) throw new FarfieldError(`The save "${this.name}" is closed. Open it again with openSlot.`)
  }

  private checkValue(key: string, bytes: Uint8Array): void {
    this.checkKey(key)
    if (bytes instanceof Uint8Array && bytes.length <= MAX_VALUE_BYTES) return
    const found = bytes instanceof Uint8Array ? `${bytes.length} bytes` : Object.prototype.toString.call(bytes)
    throw new FarfieldError(`The value of "${key}" must be a Uint8Array of up to 1 GiB, but is ${found}.`)
  }

  private checkKey(key: string): void {
    this.checkOpen()
    if (typeof key === 'string' && key.length <= MAX_KEY_LENGTH) return
    const found = typeof key === 'string' ? `${key.length} long` : `of type ${typeof key}`
    throw new FarfieldError(`A key must be text of up to ${MAX_KEY_LENGTH} characters, but is ${found}.`)
  }
}

const logError = (error: StorageError): void => console.error(error)

/** Opens a save as of its last commit, or starts an empty one. */
export async function openSlot({ storage, onError, gameKey = 'game' }: SlotOptions): Promise<Slot> {
  if (typeof storage?.open !== 'function') {
    throw new FarfieldError('openSlot needs a storage, as in openSlot({ storage: createMemoryStorage() }).')
  }
  const { name } = storage
  let open: OpenStorage | null = null
  try {
    open = await storage.open()
    if (!open)
      throw new StorageError('locked', `The save "${name}" is open in another tab, process or slot. Close that first.`)
    const slot = new OpenSlot(name, open, onError ?? logError, gameKey)
    await slot.load()
    return slot
  } catch (error) {
    await open?.close().catch(() => {})
    throw explain(name, 'opened', error)
  }
}
