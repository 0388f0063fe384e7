// One process keeps all its regions in one slot, whose lock refuses a second process.
import { randomBytes } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { FarfieldError } from '@farfield/base'
import type { RegionStore } from '@farfield/net'
import { createFileStorage } from '@farfield/stream/node'
import { openSlot, type Slot, StorageError } from '@farfield/stream/storage'
import { Journal } from './journal'

const VERSION = 1
const WORLD = 'world'

export interface Folder {
  readonly secretKey: string
  storeOf(region: string): RegionStore
  close(): Promise<void>
}

async function secretKeyOf(slot: Slot, path: string): Promise<string> {
  if (!slot.has(WORLD)) {
    if (slot.keys().length > 0) throw new FarfieldError(`The folder "${path}" holds a save that is no served world.`)
    slot.put(WORLD, Buffer.from(JSON.stringify({ version: VERSION, secretKey: randomBytes(32).toString('hex') })))
    await slot.commit()
  }
  const { version, secretKey } = JSON.parse(new TextDecoder().decode(await slot.get(WORLD)))
  if (version === VERSION) return secretKey
  throw new FarfieldError(
    `The world in "${path}" is of version ${version}, and this Farfield reads version ${VERSION}.`,
  )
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
    return {
      secretKey: await secretKeyOf(slot, path),
      storeOf: (region) => new Journal(slot, region),
      close: () => slot.close(),
    }
  } catch (error) {
    await slot.close()
    throw error
  }
}
