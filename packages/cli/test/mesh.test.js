// Runs the built command.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadChain } from '@farfield/assets'
import { SphereGeometry } from 'three'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { gltfOf, modelBytes } from '../../assets/test/models.js'

const { attributes, index } = new SphereGeometry(2, 16, 8)

function folderWith(context) {
  const cwd = mkdtempSync(join(tmpdir(), 'farfield-mesh-'))
  context.onTestFinished(() => rmSync(cwd, { recursive: true }))
  const json = gltfOf({ POSITION: [3, attributes.position.array], indices: index.array })
  json.buffers[0].uri = 'ball%20data.bin'
  writeFileSync(join(cwd, 'ball.gltf'), JSON.stringify(json))
  writeFileSync(join(cwd, 'ball data.bin'), attributes.position.array)
  const mesh = (...args) =>
    spawnSync(process.execPath, [join(root, 'packages/cli/dist/farfield.js'), 'mesh', ...args], {
      cwd,
      encoding: 'utf8',
    })
  return { cwd, mesh }
}

test('--json writes no file, and reports the levels that a plain run writes', (context) => {
  const { cwd, mesh } = folderWith(context)
  const report = JSON.parse(mesh('ball.gltf', '--json', '--levels', '3').stdout)
  expect(readdirSync(cwd)).toHaveLength(2)
  expect(mesh('ball.gltf', '--levels', '3').stdout).toContain('Wrote ball.ffm')
  const { levels } = loadChain(readFileSync(join(cwd, 'ball.ffm')))
  expect(levels).toHaveLength(3)
  expect(report).toEqual({
    triangles: index.count / 3,
    bounds: { min: [-2, -2, -2], max: [2, 2, 2] },
    levels: levels.map(({ indices, error }) => ({ triangles: indices.length / 3, error })),
  })
})

test('a rigged model is baked with one rig for all its levels, and its bones and clips are reported', (context) => {
  const { cwd, mesh } = folderWith(context)
  writeFileSync(join(cwd, 'fox.glb'), modelBytes(context, 'Fox.glb'))
  const { bones, clips } = JSON.parse(mesh('fox.glb', '--json', '--levels', '2', '--out', 'fox.ffm').stdout)
  expect(clips.map(({ name }) => name)).toEqual(['Survey', 'Walk', 'Run'])
  const [fine, coarse] = loadChain(readFileSync(join(cwd, 'fox.ffm'))).levels
  expect(fine.skin.rig.bones).toHaveLength(bones)
  expect(coarse.skin.rig).toBe(fine.skin.rig)
  expect(fine.skin.rig.clips.map(({ name, seconds, steps }) => ({ name, seconds, frames: steps + 1 }))).toEqual(clips)
})

test("the model's buffer is never written over, but an earlier bake is", (context) => {
  const { cwd, mesh } = folderWith(context)
  const before = readFileSync(join(cwd, 'ball data.bin'))
  const { status, stderr } = mesh('ball.gltf', '--out', 'ball data.bin')
  expect([status, readFileSync(join(cwd, 'ball data.bin'))]).toEqual([1, before])
  expect(stderr).toContain('it is a side file of ball.gltf')
  writeFileSync(join(cwd, 'ball.ffm'), 'old')
  expect(mesh('ball.gltf', '--levels', '1').stdout).toContain('Wrote ball.ffm')
})

test.for([
  ['a missing buffer', (cwd) => rmSync(join(cwd, 'ball data.bin')), [], /needs the file "ball data.bin"/],
  ['a cut buffer', (cwd) => writeFileSync(join(cwd, 'ball data.bin'), 'abc'), [], /data.bin", is cut off/],
  ['a missing model', (cwd) => rmSync(join(cwd, 'ball.gltf')), [], /no such file/],
  ['writing over the model', () => {}, ['--out', 'ball.gltf'], /it is the input/],
])('%s ends with one line, and writes nothing', ([, damage, args, message], context) => {
  const { cwd, mesh } = folderWith(context)
  damage(cwd)
  const before = readdirSync(cwd)
  const { status, stdout, stderr } = mesh('ball.gltf', ...args)
  expect([status, stdout, readdirSync(cwd)]).toEqual([1, '', before])
  expect(stderr).toMatch(/^ball.gltf: .*\n$/)
  expect(stderr).toMatch(message)
})
