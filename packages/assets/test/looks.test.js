import { join } from 'node:path'
import { bakeRig } from '@farfield/base/rig'
import { CylinderGeometry, PlaneGeometry, SphereGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, test } from 'vitest'
import { readModelFile } from '../src/node'
import { buildChain } from '../src/simplify'
import { sizeOf, wrongShare } from './pictures.js'

const LARGEST = 64

const meshOf = ({ attributes, index }) => ({
  positions: attributes.position.array,
  normals: attributes.normal.array,
  indices: index.array,
})

/** The numbers that `make` gives for each vertex's x, y and z. */
const perVertex = ({ positions }, make) =>
  Array.from({ length: positions.length / 3 }, (_, i) => make(...positions.subarray(3 * i, 3 * i + 3))).flat()

/** A flat floor, 2 across, which any level can match in shape. */
function floorWith(name, make, squares = 16) {
  const floor = meshOf(new PlaneGeometry(2, 2, squares, squares).rotateX(-Math.PI / 2))
  return { ...floor, [name]: Float32Array.from(perVertex(floor, make)) }
}

const swirl = (x, _, z) => [x + 0.2 * Math.sin(3 * z), z + 0.2 * Math.sin(3 * x)]

function ripple(x) {
  const tilt = 0.8 * Math.sin(5 * x)
  return [Math.sin(tilt), Math.cos(tilt), 0]
}

/** A patch that floats just above a ball, and sinks into it if it loses its curve. */
function labelled() {
  const ball = new SphereGeometry(1, 24, 12)
  const label = new SphereGeometry(1.002, 4, 4, (5 * Math.PI) / 6, Math.PI / 3, Math.PI / 4, Math.PI / 3)
  const both = mergeGeometries([ball, label], true)
  const parts = both.groups.map(({ start, count }, color) => ({ first: start, count, material: { color } }))
  return { ...meshOf(both), parts }
}

/** Each level's share of wrong pixels, at the size where the ladder takes it or at `LARGEST`. */
const sharesOf = ([finest, ...coarser], frame) =>
  coarser.map((level) => wrongShare(finest, level, Math.min(LARGEST, sizeOf(finest, level)), frame))

test.for([
  ['paint', () => floorWith('colors', (x, _, z) => (Math.hypot(x, z) < 0.45 ? [1, 0, 0] : [0, 1, 0]))],
  ['a texture', () => floorWith('uvs', swirl)],
  ['a second texture', () => floorWith('uvs2', swirl)],
  ['shading', () => floorWith('normals', ripple)],
  ['a label', labelled],
])('%s stays where it was, and the coarsest level is still used far away', async ([, make]) => {
  const { levels } = await buildChain(make(), { triangles: 4 })
  const [finest, coarsest] = [levels[0], levels.at(-1)]
  expect(Math.max(...sharesOf(levels))).toBeLessThan(0.002)
  expect(coarsest.indices.length).toBeLessThanOrEqual(3 * 32)
  expect(sizeOf(finest, coarsest)).toBeGreaterThan(2)
  // The pictures can tell, and the error is not far above what they show.
  expect(wrongShare(finest, coarsest, 8 * sizeOf(finest, coarsest))).toBeGreaterThan(0.002)
})

test('a texture that is laid on evenly costs nothing', async () => {
  const { levels } = await buildChain(floorWith('uvs', (x, _, z) => [3 * x + z, 0.5 * z]))
  expect(levels).toHaveLength(2)
  expect(sizeOf(levels[0], levels[1])).toBeGreaterThan(10_000)
})

test('fine stripes keep their mean colour for as long as their triangles can be seen', async () => {
  const striped = floorWith('colors', (x) => Array(3).fill(Math.round(24 * x) & 1), 48)
  const { levels } = await buildChain(striped)
  const meanOf = ({ positions: p, colors, indices }) => {
    let sum = 0
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [...indices.subarray(at, at + 3)].map((vertex) => 3 * vertex)
      const area = Math.abs((p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2])) / 2
      sum += (area * (colors[a] + colors[b] + colors[c])) / 3
    }
    return sum / 4
  }
  expect(levels.length).toBeGreaterThan(2)
  for (const level of levels.slice(1)) {
    if (sizeOf(striped, level) > 32) expect(Math.abs(meanOf(level) - 0.5)).toBeLessThan(0.15)
  }
})

test('normals that point away from their faces, as those of grass do, are kept', async () => {
  const blade = meshOf(new PlaneGeometry(1, 1, 8, 8))
  const { levels } = await buildChain({ ...blade, normals: Float32Array.from(perVertex(blade, () => [0, 1, 0])) })
  expect(levels).toHaveLength(2)
  expect(levels[1].normals.every((value, i) => value === (i % 3 === 1 ? 1 : 0))).toBe(true)
})

const NODES = [{ name: 'thigh' }, { name: 'shin', parent: 0 }]
const kick = {
  name: 'kick',
  seconds: 1,
  rate: 4,
  pose: (time, local) => local.set([0, 0, Math.sin(0.8 * time), Math.cos(0.8 * time)], 13),
}

test.for([
  ['a clip that bends it', [kick]],
  ['no clips, for a game to bend', []],
])('a straight leg keeps its knee, with %s', async ([, clips]) => {
  const leg = meshOf(new CylinderGeometry(0.12, 0.12, 2, 8, 40))
  const shareOf = (y) => Math.min(1, Math.max(0, 0.5 - 5 * y))
  const skinWith = (clips) => ({
    rig: bakeRig({ nodes: NODES, clips }),
    joints: Uint16Array.from(perVertex(leg, () => [0, 1, 0, 0])),
    weights: Float32Array.from(perVertex(leg, (_, y) => [1 - shareOf(y), shareOf(y), 0, 0])),
  })
  const skin = skinWith(clips)
  const { levels } = await buildChain({ ...leg, skin })
  for (const level of levels) {
    expect(level.skin.rig).toBe(skin.rig)
    const shares = level.skin.weights.filter((_, i) => i % 4 === 1)
    expect(shares).toEqual(Float32Array.from(perVertex(level, (_, y) => shareOf(y))))
  }
  const { rig } = skinWith([kick])
  const kicking = levels.map((level) => ({ ...level, skin: { ...level.skin, rig } }))
  expect(Math.max(...sharesOf(kicking, 5))).toBeLessThan(0.002)
  const light = levels.find(({ indices }) => indices.length <= 3 * 100)
  expect(sizeOf(leg, light)).toBeGreaterThan(30)
})

// Each has the most triangles that it may need at some sizes.
test.for([
  ['models/Fox.glb', { 24: 288, 12: 144 }],
  ['models/KnightCharacter.glb', { 48: 478, 24: 239, 12: 120 }],
  ['gltf/SheenChair/SheenChair.gltf', { 300: 10_000, 64: 2500, 16: 320 }],
])(
  '%s has useful levels, and each looks right where it is used',
  { timeout: 60_000 },
  async ([path, most], context) => {
    const folder = process.env.FARFIELD_DATA
    context.skip(!folder, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
    const { mesh } = await readModelFile(join(folder, path))
    const { levels } = await buildChain(mesh)
    const middles = mesh.skin?.rig.clips.slice(0, 3).map(({ first, steps }) => first + (steps >> 1)) ?? []
    for (const frame of [0, ...middles]) expect(Math.max(...sharesOf(levels, frame))).toBeLessThan(0.01)
    for (const [size, triangles] of Object.entries(most)) {
      const level = levels.findLast((level) => sizeOf(mesh, level) >= size)
      expect(level.indices.length / 3).toBeLessThanOrEqual(triangles)
    }
  },
)
