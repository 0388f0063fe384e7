// One process keeps all its regions in one slot, whose lock refuses a second process.
import { randomBytes } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { FarfieldError } from '@farfield/base'
import type { RegionStore } from '@farfield/net'
import { createFileStorage } from '@farfield/stream/node'
import { openSlot, type Slot, StorageError } from '@farfield/stream/storage'

const SECRET_KEY = 'secretKey'

export interface Folder {
  readonly secretKey: string
  storeOf(region: string): RegionStore
  close(): Promise<void>
}

function storeIn(slot: Slot, region: string): RegionStore {
  const prefix = `${encodeURIComponent(region)}/`
  return {
    read() {
      const keys = slot.keys().filter((key) => key.startsWith(prefix))
      return Promise.all(
        keys.map(async (key) => [key.slice(prefix.length), (await slot.get(key)) as Uint8Array] as const),
      )
    },
    async commit(changes) {
      // This throws for a bad key before any is put, or another region's commit would take half of these along.
      for (const key of changes.keys()) slot.has(prefix + key)
      for (const [key, bytes] of changes) {
        if (bytes) slot.put(prefix + key, bytes)
        else slot.delete(prefix + key)
      }
      await slot.commit()
    },
  }
}

async function secretKeyOf(slot: Slot): Promise<string> {
  let key = await slot.get(SECRET_KEY)
  if (!key) {
    key = randomBytes(32)
    slot.put(SECRET_KEY, key)
    await slot.commit()
  }
  return Buffer.from(key).toString('hex')
}

export async function openFolder(path: string, onError: (error: unknown) => void): Promise<Folder> {
  const storage = createFileStorage(path)
  // It holds the secret key.
  await mkdir(path, { recursive: true, mode: 0o700 })
  const slot = await openSlot({ storage, onError }).catch((error) => {
    if (!(error instanceof StorageError && error.fault === 'locked')) throw error
    throw new FarfieldError(
      `Another process serves the folder "${path}". Stop it, or give them both redis and postgres to share the world.`,
    )
  })
  try {
    return { secretKey: await secretKeyOf(slot), storeOf: (region) => storeIn(slot, region), close: () => slot.close() }
  } catch (error) {
    await slot.close()
    throw error
  }
}
