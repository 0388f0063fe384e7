/// <reference types="node" />
import { mkdir, open, readdir, readFile, rm } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { FarfieldError } from '@farfield/base'
import stubborn from 'stubborn-fs'
import { codeOf, lockFolder } from './folder-lock'
import type { PageStorage } from './storage'

const PAGE_NAME = /^[1-9]\d{0,14}\.page$/

/** Syncs at once: a full disk may show only then, and the caller still has the bytes. */
async function writeDurably(path: string, bytes: Uint8Array): Promise<void> {
  const file = await open(path, 'w')
  try {
    await file.writeFile(bytes)
    await file.sync()
  } finally {
    await file.close()
  }
}

/** Makes the names in a folder durable. Windows has no way to. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = await open(path, 'r')
  try {
    await folder.sync()
  } finally {
    await folder.close()
  }
}

async function makeFolder(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true })
  if (!first) return
  for (let made = path; made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made))
}

async function readIfThere(path: string): Promise<Uint8Array | undefined> {
  try {
    return await readFile(path)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}

/** A save in a folder of its own, which is made if need be. */
export function createFileStorage(folder: string): PageStorage {
  if (typeof folder !== 'string' || !folder)
    throw new FarfieldError(`A save's folder must be a path, but is "${folder}".`)
  const path = resolve(folder)
  const [manifest, draft] = [join(path, 'manifest'), join(path, 'manifest.draft')]
  const pathOf = (page: number) => join(path, `${page}.page`)
  return {
    name: folder,
    async open() {
      await makeFolder(path)
      const release = await lockFolder(path)
      if (!release) return null
      try {
        // The last holder may have died just after its rename, which must be durable before older pages go.
        await syncFolder(path)
      } catch (error) {
        await release()
        throw error
      }
      return {
        list: async () => (await readdir(path)).filter((name) => PAGE_NAME.test(name)).map(Number.parseFloat),
        read: (page) => readIfThere(pathOf(page)),
        write: (page, bytes) => writeDurably(pathOf(page), bytes),
        remove: (page) => rm(pathOf(page), { force: true }),
        readManifest: () => readIfThere(manifest),
        async commit(bytes) {
          await writeDurably(draft, bytes)
          await syncFolder(path)
          // Windows refuses a rename while a virus scanner or an indexer has either file open.
          await stubborn.retry.rename({ timeout: 5000 })(draft, manifest)
          await syncFolder(path)
        },
        close: release,
      }
    },
  }
}
