// Runs the built command.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readWalls } from '@farfield/assets/gltf'
import { bakeLevel } from '@farfield/spatial/occlusion'
import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { squaresOf } from '../../assets/test/level-files.js'
import { cottage } from '../../spatial/test/cottage.js'
import { drawPlans } from '../src/plans/draw-plans.ts'
import { findCuts } from '../src/plans/storeys.ts'

/** A wall at z = 0, with a door in it from x = 1 to 2. */
const GATE = [
  { scale: [1, 3, 1] },
  { translation: [2, 0, 0], scale: [1, 3, 1] },
  { name: 'Door', translation: [1, 0, 0], scale: [1, 3, 1] },
]
const BOUNDS = ['--bounds', '0.5,0.5,-2,2.5,2.5,2']

function folderWith(context, bytes) {
  const cwd = mkdtempSync(join(tmpdir(), 'farfield-level-'))
  context.onTestFinished(() => rmSync(cwd, { recursive: true }))
  writeFileSync(join(cwd, 'gate.gltf'), bytes)
  const command = [join(root, 'packages/cli/dist/farfield.js'), 'level', 'gate.gltf']
  return { cwd, level: (...args) => spawnSync(process.execPath, [...command, ...args], { cwd, encoding: 'utf8' }) }
}

test('it writes the bytes of bakeLevel and a picture, and --check notices a changed level', async (context) => {
  const { cwd, level } = folderWith(context, squaresOf(GATE))
  const bounds = { min: { x: 0.5, y: 0.5, z: -2 }, max: { x: 2.5, y: 2.5, z: 2 } }
  const expected = bakeLevel(await readWalls(squaresOf(GATE)), { bounds }).save()
  const { stdout, stderr } = level(...BOUNDS)
  expect([stdout, stderr]).toEqual([expect.stringContaining('Door 1: "Door"'), ''])
  expect(readdirSync(cwd)).toEqual(['gate.cells.png', 'gate.ffl', 'gate.gltf'])
  expect(new Uint8Array(readFileSync(join(cwd, 'gate.ffl')))).toEqual(expected)
  expect(level('--check').stdout).toBe('gate.ffl matches gate.gltf.\n')
  writeFileSync(join(cwd, 'gate.gltf'), squaresOf(GATE.slice(1)))
  expect(level('--check')).toMatchObject({ status: 1, stderr: expect.stringMatching(/^gate.ffl: .* Bake it again/) })
})

test('--json prints a report, and writes no file', (context) => {
  const { cwd, level } = folderWith(context, squaresOf(GATE))
  const report = JSON.parse(level(...BOUNDS, '--json', '--no-pvs', '--voxel', '0.5').stdout)
  expect(report).toMatchObject({ triangles: 4, voxelSize: 0.5, doors: [{ name: 'Door' }], meanVisible: null })
  expect([report.doors[0].portals > 0, readdirSync(cwd)]).toEqual([true, ['gate.gltf']])
})

test.for([
  ['--out', 'gate data.bin'],
  ['--picture', 'wall.png'],
  ['--picture', 'here/wall.png'],
])('%s %s is refused, since the level names that file, even if its walls have no need of it', (args, context) => {
  const json = JSON.parse(Buffer.from(squaresOf(GATE)))
  const data = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64')
  json.buffers[0].uri = 'gate%20data.bin'
  const { cwd, level } = folderWith(context, JSON.stringify({ ...json, images: [{ uri: './wall.png' }] }))
  for (const name of ['gate data.bin', 'wall.png']) writeFileSync(join(cwd, name), data)
  symlinkSync(cwd, join(cwd, 'here'), 'junction')
  const { status, stderr } = level(...BOUNDS, ...args)
  expect([status, readFileSync(join(cwd, args[1])), readdirSync(cwd).length]).toEqual([1, data, 4])
  expect(stderr).toBe(`${args[1]}: This can't be written: it is a side file of gate.gltf.\n`)
})

test.for([
  [[{ of: null }], [], 'gate.gltf: The default scene has no triangles.'],
  [[{ scale: [1e8, 1e8, 1] }], [], 'gate.gltf: '],
  [GATE, ['--picture', './gate.gltf'], 'it is the input'],
  [GATE, ['--picture', './gate.ffl'], "can't be one file"],
  [GATE, ['--bounds', '0,0,0,1,0,1'], 'Give the least x,y,z'],
])('bad input is refused, and nothing is written: %#', ([nodes, args, message], context) => {
  const { cwd, level } = folderWith(context, squaresOf(nodes))
  const { status, stderr } = level(...args)
  expect([status, stderr.includes('    at '), readdirSync(cwd)]).toEqual([1, false, ['gate.gltf']])
  expect(stderr).toContain(message)
})

test('plans are cut over each floor, and not over the roof', () => {
  const { positions, indices } = cottage()
  const upstairs = positions.map((value, at) => (at % 3 === 1 ? value + 3.25 : value))
  const roof = [0, 6.5, 0, 0, 6.5, 4, 12, 6.5, 4]
  const corners = positions.length / 3
  const house = {
    positions: [...positions, ...upstairs, ...roof],
    indices: [...indices, ...indices.map((corner) => corner + corners), ...[0, 1, 2].map((k) => 2 * corners + k)],
  }
  const bounds = { min: { x: -4, y: -4, z: -4 }, max: { x: 16, y: 12, z: 8 } }
  expect(findCuts(house, bounds)).toEqual([1.3, 4.55])
  expect(findCuts({ positions: [], indices: [] }, bounds)).toEqual([4])
})

test('a plan has walls, doors and cells where the level has them', () => {
  const { width, data } = decode(drawPlans(bakeLevel(cottage(), { pvs: false }), [1.3]))
  // The plan shows 2 m around the walls, at 60 pixels to a metre, under its title.
  const colorAt = (x, z) => [...data.slice(3 * ((39 + 60 * (z + 2)) * width + 16 + 60 * (x + 2))).subarray(0, 3)]
  const [ink, red] = [
    [20, 20, 26],
    [225, 20, 30],
  ]
  expect([colorAt(2, 0), colorAt(4, 1), colorAt(4, 2), colorAt(8, 2)]).toEqual([ink, ink, red, red])
  expect(colorAt(3.2, 1.1)).not.toEqual(colorAt(4.8, 1.1))
  expect([Math.min(...colorAt(2.1, 1.1)) < 150, Math.min(...colorAt(2.1, -1.1)) > 220]).toEqual([true, true])
})
