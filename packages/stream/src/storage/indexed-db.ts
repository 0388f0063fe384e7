import { FarfieldError } from '@farfield/base'
import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import { StorageError } from './errors'
import type { PageStorage } from './storage'

const MANIFEST = 'manifest'
const LOCK_TRIES = 5
const LOCK_PAUSE_MS = 100

interface Schema extends DBSchema {
  pages: { key: number | typeof MANIFEST; value: Uint8Array }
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
async function store(database: IDBPDatabase<Schema>, key: Schema['pages']['key'], bytes: Uint8Array): Promise<void> {
  const transaction = database.transaction('pages', 'readwrite', { durability: 'strict' })
  await Promise.all([transaction.store.put(bytes, key), transaction.done])
}

/** A save in the browser's database `farfield:<name>`. */
export function createIndexedDbStorage(name: string): PageStorage {
  if (typeof name !== 'string' || !name) throw new FarfieldError(`A save's name must be some text, but is "${name}".`)
  const fullName = `farfield:${name}`
  return {
    name,
    async open() {
      if (!globalThis.indexedDB || !globalThis.navigator?.locks) {
        throw new Error('it needs IndexedDB and Web Locks, which browsers give to pages on HTTPS or localhost.')
      }
      const release = await lock(fullName)
      if (!release) return null
      try {
        const database = await openDB<Schema>(fullName, 1, { upgrade: (made) => made.createObjectStore('pages') })
        return {
          list: async () => (await database.getAllKeys('pages')).filter((key) => typeof key === 'number'),
          read: (page) => database.get('pages', page),
          write: (page, bytes) => store(database, page, bytes),
          remove: (page) => database.delete('pages', page),
          readManifest: () => database.get('pages', MANIFEST),
          commit: (manifest) => store(database, MANIFEST, manifest),
          close() {
            database.close()
            return release()
          },
        }
      } catch (error) {
        await release()
        if (!(error instanceof DOMException && error.name === 'VersionError')) throw error
        throw new StorageError('newer', `The database of the save "${name}" is from a newer Farfield. Upgrade it.`)
      }
    },
  }
}
