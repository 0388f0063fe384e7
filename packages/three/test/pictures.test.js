import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readModel } from '@farfield/assets/gltf'
import { afterAll, afterEach, beforeEach, describe, expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'

let shared
let close

beforeEach(async ({ skip }) => {
  if (shared) return
  const opened = await openPage({ skip, onTestFinished: (finish) => (close = finish) })
  await addModule(opened.page, 'pictures', 'packages/three/test/browser/index.js')
  shared = opened
})
afterEach(() => expect(shared?.errors.splice(0) ?? []).toEqual([]))
afterAll(() => close?.())

const run = (name, argument) => shared.page.evaluate(([name, argument]) => pictures[name](argument), [name, argument])

/** Each result has the pixels that a thing covers, and the share of them that differ from the reference's. */
function expectAlike(results, most = 0.01) {
  for (const [name, { covered, wrong }] of Object.entries(results)) {
    expect(covered, name).toBeGreaterThan(2000)
    expect(wrong, name).toBeLessThan(most)
  }
}

test('both painters draw what plain meshes do, far from the origin', async () => {
  const { covered, instanced, batched } = await run('paint', 1e9)
  expect(covered).toBeGreaterThan(5000)
  for (const { wrong, leaks } of [instanced, batched]) {
    expect(wrong).toBeLessThan(covered / 200)
    expect(leaks).toEqual([0, 0])
  }
})

test('rigged copies and their shadows are posed as on the CPU', async () => expectAlike(await run('poses')))

test('skeletons are steady a billion metres out', async () => expectAlike([await run('farSkeletons')]))

test('casters have shadows but are not seen', async () => expectAlike([await run('unseenCasters')]))

test("a game's shaders get posed vertices and its columns", async () => expectAlike(await run('ownShaders')))

test("a fade shares the pixels out, and leaves the game's material whole", async () => {
  expect(await run('fades')).toEqual({
    instanced: [0.75, 0.25],
    batched: [0.25, 0.75],
    over: [0, 1],
    swapped: [0.75, 0.25],
    gone: [0, 0],
    usedElsewhere: [1, 0],
  })
})

test('nothing of rigs, skeletons and fades is left on the GPU', async () => expect(await run('leaks')).toEqual([0, 0]))

test('impostors look like their meshes in two triangles, and meshes stand in when memory is short', async () => {
  const { still, animated, cramped, triangles } = await run('impostors')
  expectAlike([...still.results, ...animated.results], 0.1)
  for (const result of [...still.results, ...animated.results]) expect(result.triangles).toBe(9 * 2)
  expect(still.results[0].isHit).toBe(true)
  // Two of the three poses fit, and fewer frames of the clip are pictured.
  expectAlike(cramped.results, 0.2)
  for (const result of cramped.results) expect(result.triangles).toBe(6 * 2 + 3 * triangles)
  for (const { leaks } of [still, animated, cramped]) expect(leaks).toEqual([0, 0])
})

test('tiny impostors cover as much as their meshes', async () => {
  const { covered, triangles } = await run('tinyImpostors')
  expect(triangles).toBe(9 * 2)
  expect(Math.abs(covered[1] / covered[0] - 1)).toBeLessThan(0.2)
})

test('thin impostors do not vanish in the distance', async () => {
  const [meshes, billboards] = await run('thinImpostors')
  expect(meshes).toBeGreaterThan(200)
  expect(Math.abs(billboards / meshes - 1)).toBeLessThan(0.2)
})

test('impostors cast shadows, and are not darkened by their own', async () => {
  expectAlike([await run('impostorShadows')], 0.015)
})

describe("as three.js's own loader and SkinnedMesh draw it", () => {
  // A copy has plain byte arrays, which can be sent to a page.
  const compareModel = async (bytes, shots) =>
    run('model', { bytes, shots, mesh: structuredClone((await readModel(bytes)).mesh) })

  test('a material with every map', async () => {
    expectAlike(await compareModel(new TextEncoder().encode(await run('createBall')), [null]))
  })

  test.for([
    ['Fox.glb', 'Walk'],
    ['KnightCharacter.glb', 'Walking'],
  ])('%s, at rest and in two clips, as an instance and as a skeleton', async ([file, walk], { skip }) => {
    const folder = process.env.FARFIELD_DATA
    skip(!folder, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
    const bytes = new Uint8Array(readFileSync(join(folder, 'models', file)))
    expectAlike(await compareModel(bytes, [null, [walk, 0.37], ['Run', 0.81]]), 0.02)
  })
})
