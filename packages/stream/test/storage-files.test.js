import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { createFileStorage } from '@farfield/stream/node'
import { openSlot } from '@farfield/stream/storage'
import fc from 'fast-check'
import { build } from 'vite'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import config from '../../../vitest.config.ts'
import { createTown, listLeaves } from '../../collective/test/saved-town.js'
import { bytesOf, contentsOf } from './storage-compare.js'
import { checkContract, checkManyKeys, checkModel, checkRound, KEYS } from './storage-stories.js'

const scratch = mkdtempSync(join(tmpdir(), 'farfield-storage-'))
afterAll(() => rmSync(scratch, { recursive: true }))
const newFolder = () => mkdtempSync(join(scratch, 'save-'))
const here = (path) => fileURLToPath(new URL(path, import.meta.url))

test('files keep the contract', () => checkContract(createFileStorage(join(newFolder(), 'not/yet made'))))
test('a slot in files acts as a Map with snapshots', () =>
  checkModel(() => createFileStorage(newFolder()), 15, fc.readConfigureGlobal().seed))
test('100,000 keys come back from files', () => checkManyKeys(createFileStorage(newFolder()), 100_000))

test('keys never become paths, and other files are left alone', async () => {
  const parent = newFolder()
  const slot = await openSlot({ storage: createFileStorage(join(parent, 'save')) })
  writeFileSync(join(parent, 'save/9.png'), '')
  for (const key of KEYS) slot.put(key, bytesOf(1, 1))
  await Promise.all([slot.commit(), slot.close()])
  await (await openSlot({ storage: createFileStorage(join(parent, 'save')) })).close()
  const names = readdirSync(parent, { recursive: true }).filter((name) => name !== 'save/lock')
  expect(names.sort()).toEqual(['save', 'save/1.page', 'save/2.page', 'save/9.png', 'save/manifest'])
})

test('a folder is locked under any name, and a file is no folder', async () => {
  const folder = newFolder()
  const slot = await openSlot({ storage: createFileStorage(folder) })
  symlinkSync(folder, `${folder}-link`)
  await expect(openSlot({ storage: createFileStorage(`${folder}-link`) })).rejects.toMatchObject({ fault: 'locked' })
  await expect(openSlot({ storage: createFileStorage(join(folder, 'manifest')) })).rejects.toThrow(
    /manifest" could not be opened/,
  )
  await slot.close()
})

test('a process killed at 200 random points never loses a completed save, nor leaves it locked', async () => {
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: config.resolve,
    ssr: { noExternal: true },
    build: {
      ssr: here('storage-child.js'),
      outDir: join(scratch, 'child'),
      rollupOptions: { output: { format: 'cjs', entryFileNames: 'child.cjs' } },
    },
  })
  const folder = newFolder()
  const storage = createFileStorage(folder)
  const start = () =>
    spawn(process.execPath, [join(scratch, 'child/child.cjs'), folder], { env: {}, stdio: ['pipe', 'pipe', 'inherit'] })
  const children = [start(), start()]
  onTestFinished(() => children.map((child) => child.kill('SIGKILL')))
  let [completed, withOrphans] = [0, 0]
  for (const [kill, delay] of fc.sample(fc.noBias(fc.nat(12)), 200).entries()) {
    const [child] = children
    const ended = once(child, 'close')
    let printed = ''
    child.stdout.on('data', (text) => {
      printed += text
    })
    child.stdin.write('\n')
    // Most die after their first commit, and the rest while they open the save and collect the last one's orphans.
    if (kill % 4 < 3) await Promise.race([once(child.stdout, 'data'), ended])
    if (kill === 0) await expect(openSlot({ storage })).rejects.toThrow('is open in another tab, process or slot')
    await setTimeout(delay)
    child.kill('SIGKILL')
    expect(await ended).toEqual([null, 'SIGKILL'])
    children.shift()
    children.push(start())
    completed = Math.max(completed, ...printed.split('\n').map(Number))

    // Checking collects orphans, so it gets a copy when the next child is to die doing that.
    const checked = kill % 4 === 2 ? newFolder() : folder
    if (checked !== folder) cpSync(folder, checked, { recursive: true })
    const files = readdirSync(checked).length
    const round = await checkRound(createFileStorage(checked))
    expect(round - completed).toBeOneOf([0, 1])
    completed = round
    if (readdirSync(checked).length < files) withOrphans++
    expect(readdirSync(checked).length).toBeLessThan(15)
  }
  expect(withOrphans).toBeGreaterThan(20)
})

test("a whole game's save comes back", async () => {
  const storage = createFileStorage(newFolder())
  const [first, second] = [createTown({ streets: [9] }), createTown({ streets: [9] })]
  first.load(await readFile(here('../../collective/test/fixtures/town-v1.save')))
  first.play(1)
  const slot = await openSlot({ storage })
  slot.put('game', first.save())
  await Promise.all([slot.commit(), slot.close()])
  const again = await openSlot({ storage })
  second.load(await again.get('game'))
  await again.close()
  expect(listLeaves(second).length).toBeGreaterThan(20)
  const stateOf = (town) => [
    town.player,
    listLeaves(town).map(([address, { status, entity, position, kept }]) => [address, status, entity, position, kept]),
  ]
  expect(stateOf(second)).toEqual(stateOf(first))
})

// slot-v1 was written in format version 1. Never write it again: it must open for ever.
test('a version 1 slot opens in full', async () => {
  const folder = newFolder()
  cpSync(here('fixtures/slot-v1'), folder, { recursive: true })
  const expected = new Map(Array.from({ length: 300 }, (_, i) => [`chunk ${i}`, Uint8Array.of(i, i >> 8)]))
  expected
    .set('chunk 7', Uint8Array.of(1, 2, 3))
    .set('é🚗', Uint8Array.of())
    .delete('chunk 8')
  const slot = await openSlot({ storage: createFileStorage(folder) })
  expect(await contentsOf(slot)).toEqual(await contentsOf(expected))
  await slot.close()
})
