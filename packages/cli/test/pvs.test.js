// Runs the built command.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bakePvs, parsePrt } from '@farfield/spatial'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { readData } from '../../../test/support/data.js'

const SMALL = 'PRT1\n3\n1\n3 0 2 (0 0 0) (0 1 0) (0 0 1)\n'

function folderWith(context, text) {
  const cwd = mkdtempSync(join(tmpdir(), 'farfield-pvs-'))
  context.onTestFinished(() => rmSync(cwd, { recursive: true }))
  writeFileSync(join(cwd, 'level.prt'), text)
  const pvs = (...args) =>
    spawnSync(process.execPath, [join(root, 'packages/cli/dist/farfield.js'), 'pvs', ...args], {
      cwd,
      encoding: 'utf8',
    })
  return { cwd, pvs }
}

test('any number of threads writes the bytes of the plain bake', (context) => {
  const text = readData(context, 'portals/lqdm1.prt')
  const { cwd, pvs } = folderWith(context, text)
  const expected = Buffer.from(bakePvs(parsePrt(text)).save())
  expect(pvs('level.prt', '--threads', '1').stdout).toContain(`Wrote level.pvs: ${expected.length} bytes`)
  pvs('level.prt', '--threads', '3', '--out', 'three.pvs')
  for (const file of ['level.pvs', 'three.pvs']) expect(readFileSync(join(cwd, file)).equals(expected)).toBe(true)
})

test('--json prints rows of bits, and writes no file', (context) => {
  const { cwd, pvs } = folderWith(context, `\uFEFF${SMALL.replaceAll('\n', '\r\n\r\n')}`)
  const rows = [0b101, 0b010, 0b101].map((bits) => Buffer.from([bits]).toString('base64'))
  expect([JSON.parse(pvs('level.prt', '--json').stdout), readdirSync(cwd)]).toEqual([{ cells: 3, rows }, ['level.prt']])
})

test.for([
  [SMALL.replace('0 2', '0 7'), ['level.prt'], 'level.prt:4:5: The second cell must be'],
  [SMALL, ['missing.prt'], "missing.prt: This can't be read"],
  [SMALL, ['level.prt', '--out', 'level.prt'], 'it is the input'],
  [SMALL, ['level.prt', '--out', 'nowhere/level.pvs'], "nowhere/level.pvs: This can't be written"],
  [SMALL, ['level.prt', '--threads', '0'], 'from 1 to 64'],
])('%j with %j is refused, and nothing is written', ([text, args, message], context) => {
  const { cwd, pvs } = folderWith(context, text)
  const { status, stderr } = pvs(...args)
  expect([status, stderr.includes('    at '), readdirSync(cwd)]).toEqual([1, false, ['level.prt']])
  expect([stderr, readFileSync(join(cwd, 'level.prt'), 'utf8')]).toEqual([expect.stringContaining(message), text])
})
