// A kill leaves the kernel's cache intact, so it can't show a missing fsync. This watches the calls instead.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { createFileStorage } from '@farfield/stream/node'
import { openSlot } from '@farfield/stream/storage'
import { expect, onTestFinished, test, vi } from 'vitest'

const { calls, refusals } = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs')
  const [calls, refusals, { rename }] = [[], [], fs]
  fs.rename = (from, to, done) => {
    if (refusals.length > 0) return done(Object.assign(new Error('Refused'), { code: refusals.shift() }))
    rename(from, to, (error) => calls.push(`rename ${basename(from)}`) && done(error))
  }
  return { calls, refusals }
})
vi.mock('node:fs/promises', async (original) => {
  const fs = await original()
  const note = (name, path) => calls.push(`${name} ${basename(path)}`)
  return {
    ...fs,
    rm: (path, options) => note('remove', path) && fs.rm(path, options),
    async open(path, flags) {
      const file = await fs.open(path, flags)
      const sync = file.sync.bind(file)
      return Object.assign(file, { sync: () => sync().then(() => note('sync', path)) })
    },
  }
})

test('pages and their names are synced before the rename, and the rename, retried if refused, before old pages go', async () => {
  const parent = mkdtempSync(join(tmpdir(), 'farfield-storage-'))
  onTestFinished(() => rmSync(parent, { recursive: true }))
  const slot = await openSlot({ storage: createFileStorage(join(parent, 'save')) })
  expect(calls[0]).toBe(`sync ${basename(parent)}`)
  for (const round of [1, 2]) {
    calls.length = 0
    refusals.push('EPERM', 'EBUSY', 'EACCES')
    slot.put('car', Uint8Array.of(round))
    await slot.commit()
  }
  await slot.close()
  expect(calls.slice(0, -2)).toEqual([
    'sync 3.page',
    'sync 4.page',
    'sync manifest.draft',
    'sync save',
    'rename manifest.draft',
    'sync save',
  ])
  expect(calls.slice(-2).sort()).toEqual(['remove 1.page', 'remove 2.page'])
})
