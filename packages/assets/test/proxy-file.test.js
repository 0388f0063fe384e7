import { readFileSync } from 'node:fs'
import { bakeProxies, loadProxies, saveProxies } from '@farfield/assets/proxies'
import { FarfieldError, hashBytes } from '@farfield/base'
import { expect, test } from 'vitest'
import { createWood } from './sample-wood.js'

const fixture = new Uint8Array(readFileSync(new URL('wood-1.ffp', import.meta.url)))
const kinds = createWood()
const load = (bytes, given = kinds) => loadProxies(bytes, { kinds: given, file: 'wood.ffp' })
const meshesOf = (proxies) => [...proxies.tree.nodes.error.keys()].map((node) => proxies.proxyOf(node).levels[0])

test('a version 1 file gives the tree and the proxies that a bake does, wherever its bytes lie', async () => {
  const baked = await bakeProxies({ kinds, leafSize: 8 })
  const shifted = [1, 4].map((offset) => Uint8Array.of(...Array(offset), ...fixture).subarray(offset))
  for (const source of [fixture.buffer, ...shifted]) {
    const loaded = await load(source)
    expect(loaded.tree).toEqual(baked.tree)
    expect(meshesOf(loaded)).toEqual(meshesOf(baked))
    expect(saveProxies(loaded, { bytes: 8000 })).toEqual(fixture)
  }
})

test('the proxies with the most things are stored, as far as the bytes go', async () => {
  const baked = await bakeProxies({ kinds, leafSize: 8 })
  const storedWith = async (bytes) => {
    const file = saveProxies(baked, { bytes })
    return meshesOf(await load(file)).flatMap(({ positions }, node) => (positions.buffer === file.buffer ? node : []))
  }
  expect(await storedWith(0)).toEqual([])
  expect(await storedWith(8000)).toEqual([0])
  expect(await storedWith(Number.POSITIVE_INFINITY)).toHaveLength(baked.tree.nodes.error.length)
  expect(baked.bytes).toBe(0)
  expect((await loadProxies(saveProxies(await bakeProxies({ kinds: [] })), { kinds: [] })).tree.nodes.x).toHaveLength(0)
})

test.for([
  ['it has 2 kinds, and 1 were given', (wood) => wood.pop()],
  ['the count of kind 0', (wood) => wood[0].count--],
  ['the position of kind 0', (wood) => wood[0].instances.position.z[23]++],
  ['the scale of kind 1', (wood) => wood[1].instances.scale[0]++],
  ['the color of kind 1', (wood) => wood[1].instances.color[0]--],
  ['the mesh of kind 1', (wood) => wood[1].chain.levels[0].positions[0]++],
  ['the material of kind 1', (wood) => wood[1].chain.levels[0].parts[0].material.color++],
])('a stale file is refused: %s', async ([message, change]) => {
  const wood = createWood()
  change(wood)
  await expect(load(fixture, wood)).rejects.toThrow(`wood.ffp: This was baked from other things: ${message}`)
})

test('a file that is cut, changed or of another kind is refused', async () => {
  for (let at = 0; at < fixture.length; at += at < 24 ? 1 : 97) {
    await expect(load(fixture.subarray(0, at))).rejects.toThrow('wood.ffp: This is cut off')
    await expect(load(fixture.with(at, fixture[at] ^ 1))).rejects.toThrow(FarfieldError)
  }
  await expect(load(fixture.with(4, 2))).rejects.toThrow('version 2')
  await expect(load(readFileSync(new URL('chain-2.ffm', import.meta.url)))).rejects.toThrow("isn't a baked proxy tree")
})

test.for([
  ['A child of node 1', ({ nodes }) => nodes.firstChild.fill(0, 1, 2)],
  ['has two parents', ({ nodes }) => nodes.firstChild.copyWithin(2, 1, 2)],
  ["The end of a node's things", ({ nodes }) => nodes.thingCount[0]++],
  ['Thing 0 is row 99', ({ things }) => things.row.fill(99, 0, 1)],
])('a wrong tree under a right checksum is refused: %s', async ([message, damage]) => {
  const bytes = fixture.slice()
  damage((await load(bytes)).tree)
  new DataView(bytes.buffer).setUint32(8, hashBytes(bytes.subarray(12)), true)
  await expect(load(bytes)).rejects.toThrow(message)
})
