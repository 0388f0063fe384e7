import { FarfieldError } from '@farfield/base'
import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import { StorageError } from './errors'
import { damaged } from './format'
import type { PageStorage } from './storage'

const MANIFEST = 'manifest'
const LOCK_TRIES = 5
const LOCK_PAUSE_MS = 100

interface Schema extends DBSchema {
  pages: { key: number | typeof MANIFEST; value: Uint8Array }
}

type Database = IDBPDatabase<Schema>

/** The options of `createIndexedDbStorage`. */
export interface IndexedDbOptions {
  /** Whether the first write asks the browser never to evict the site's data, which may prompt. Default true. */
  persist?: boolean
}

type Release = () => Promise<void>

function tryLock(name: string): Promise<Release | null> {
  return new Promise((resolve, reject) => {
    const held: Promise<unknown> = navigator.locks.request(name, { ifAvailable: true }, (lock) => {
      if (!lock) return resolve(null)
      return new Promise<void>((release) =>
        resolve(async () => {
          release()
          await held
        }),
      )
    })
    held.catch(reject)
  })
}

/** Tries for a moment, since a tab that is being closed or reloaded lets go a little late. */
async function lock(name: string): Promise<Release | null> {
  for (let tries = 1; ; tries++) {
    const release = await tryLock(name)
    if (release || tries === LOCK_TRIES) return release
    await new Promise((resume) => setTimeout(resume, LOCK_PAUSE_MS))
  }
}

/** A full quota shows only when the transaction ends, after its request has succeeded. */
async function store(database: Database, key: Schema['pages']['key'], bytes: Uint8Array): Promise<void> {
  const transaction = database.transaction('pages', 'readwrite', { durability: 'strict' })
  await Promise.all([transaction.store.put(bytes, key), transaction.done])
}

/** What browsers throw on a connection that they have closed, and into the transactions that it had under way. */
const LOST: unknown[] = ['InvalidStateError', 'UnknownError', 'AbortError']

/** A database that is opened again when the browser closes it, as iOS does to a page in the background. */
class Connection {
  private database: Promise<Database> | undefined
  private hasOpened = false
  private isClosed = false

  constructor(
    private readonly name: string,
    private readonly fullName: string,
  ) {}

  /** A job may run twice, so it must be safe to repeat. */
  async use<T>(job: (database: Database) => Promise<T>, isRetry = false): Promise<T> {
    if (this.isClosed) throw new Error('it is closed.')
    this.database ??= this.open()
    const opening = this.database
    let database: Database | undefined
    try {
      database = await opening
      return await job(database)
    } catch (error) {
      const isLost = LOST.includes(Object(error).name)
      if ((isLost || !database) && this.database === opening) {
        this.database = undefined
        database?.close()
      }
      if (!isLost || isRetry) throw error
      return this.use(job, true)
    }
  }

  async close(): Promise<void> {
    this.isClosed = true
    const database = await this.database?.catch(() => undefined)
    database?.close()
  }

  private async open(): Promise<Database> {
    let isGone = false
    try {
      const database = await openDB<Schema>(this.fullName, 1, {
        upgrade: (made, _from, _to, transaction) => {
          isGone = this.hasOpened
          if (!isGone) return void made.createObjectStore('pages')
          // A commit into a new, empty database would name pages that no longer exist.
          transaction.done.catch(() => {})
          transaction.abort()
        },
      })
      this.hasOpened = true
      return database
    } catch (error) {
      if (isGone) throw damaged(`The save "${this.name}"`, 'its database was deleted while it was open')
      if (!(error instanceof DOMException && error.name === 'VersionError')) throw error
      throw new StorageError('newer', `The database of the save "${this.name}" is from a newer Farfield. Upgrade it.`)
    }
  }
}

/** Nothing waits for this, since a browser may ask the player, and a save works whatever the answer. */
async function askToPersist(): Promise<void> {
  await navigator.storage?.persist?.()
}

/** A save in the browser's database `farfield:<name>`. */
export function createIndexedDbStorage(name: string, { persist = true }: IndexedDbOptions = {}): PageStorage {
  if (typeof name !== 'string' || !name) throw new FarfieldError(`A save's name must be some text, but is "${name}".`)
  const fullName = `farfield:${name}`
  let mustAsk = persist
  return {
    name,
    async open() {
      if (!globalThis.indexedDB || !globalThis.navigator?.locks) {
        throw new Error('it needs IndexedDB and Web Locks, which browsers give to pages on HTTPS or localhost.')
      }
      const release = await lock(fullName)
      if (!release) return null
      const connection = new Connection(name, fullName)
      try {
        await connection.use(async () => {})
      } catch (error) {
        await release()
        throw error
      }
      return {
        async list() {
          const keys = await connection.use((database) => database.getAllKeys('pages'))
          return keys.filter((key) => typeof key === 'number')
        },
        read: (page) => connection.use((database) => database.get('pages', page)),
        write(page, bytes) {
          if (mustAsk) askToPersist().catch(() => {})
          mustAsk = false
          return connection.use((database) => store(database, page, bytes))
        },
        remove: (page) => connection.use((database) => database.delete('pages', page)),
        readManifest: () => connection.use((database) => database.get('pages', MANIFEST)),
        commit: (manifest) => connection.use((database) => store(database, MANIFEST, manifest)),
        close: () => connection.close().then(release),
      }
    },
  }
}
