// A kill leaves the kernel's cache intact, so it can't show a missing fsync. This watches the calls instead.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readText, writeBytes } from '../src/files'

const { calls, refusals } = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs')
  const [calls, refusals, { rename }] = [[], [], fs]
  fs.rename = (from, to, done) => {
    calls.push('rename')
    if (refusals.length > 0) done(Object.assign(new Error('Refused'), { code: refusals.shift() }))
    else rename(from, to, done)
  }
  return { calls, refusals }
})
vi.mock('node:fs/promises', async (original) => {
  const fs = await original()
  const writeFile = (...args) =>
    fs.writeFile(...args).then(() => calls.push(args[2]?.flush ? 'write and sync' : 'write'))
  return { ...fs, writeFile }
})

test('a file is synced before its rename, which is retried only while it is busy', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-files-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'level.pvs')
  refusals.push('EPERM', 'EBUSY')
  await writeBytes(file, Uint8Array.of(1))
  expect(calls).toEqual(['write and sync', 'rename', 'rename', 'rename'])
  refusals.push('EIO')
  await expect(writeBytes(file, Uint8Array.of(2))).rejects.toThrow("level.pvs: This can't be written")
  expect([readdirSync(folder), [...readFileSync(file)]]).toEqual([['level.pvs'], [1]])
})

test('text reads the same in each encoding that a byte order mark names, and other bytes are refused', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-files-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const [file, text] = [join(folder, 'town.json'), '{\r\n"coupé": "城"}']
  const read = (bytes) => writeFileSync(file, bytes) ?? readText(file, 1000)
  const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le')
  for (const bytes of [text, `\uFEFF${text}`, utf16(), utf16().swap16()]) expect(await read(bytes)).toBe(text)
  await expect(read(Buffer.from(text, 'latin1'))).rejects.toThrow("town.json:2:6: This isn't UTF-8")
  await expect(read(utf16().subarray(0, 7))).rejects.toThrow("town.json:2:1: This isn't UTF-16LE")
})
