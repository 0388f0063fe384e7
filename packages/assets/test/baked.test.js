import { readFileSync } from 'node:fs'
import { FarfieldError, hashBytes } from '@farfield/base'
import { expect, test } from 'vitest'
import { loadChain, saveChain } from '../src/index'
import { chain, riggedChain } from './sample-chain.js'

const [first, fixture] = [1, 2].map(
  (version) => new Uint8Array(readFileSync(new URL(`chain-${version}.ffm`, import.meta.url))),
)

test.for([
  [1, first, chain],
  [2, fixture, riggedChain],
])('a version %i file loads, from a buffer or from unaligned bytes, and survives saving', ([version, bytes, held]) => {
  expect(bytes[4]).toBe(version)
  for (const source of [bytes.buffer, Uint8Array.of(0, ...bytes).subarray(1), saveChain(loadChain(bytes))])
    expect(loadChain(source)).toEqual(held)
})

test('a chain saves as the version 2 file', () => {
  expect(saveChain(riggedChain)).toEqual(fixture)
})

test('a material that is not tinted stays so', () => {
  const parts = [{ first: 0, count: 3, material: { isTinted: false } }]
  expect(loadChain(saveChain({ levels: [{ ...chain.levels[2], parts }] })).levels[0].parts).toEqual(parts)
})

test('levels share their materials, images and rig, and their arrays are not copied', () => {
  const plain = loadChain(first).levels
  expect(plain[1].parts[0].material).toBe(plain[0].parts[0].material)
  const [fine, coarse] = loadChain(fixture).levels
  expect(coarse.skin.rig).toBe(fine.skin.rig)
  expect(coarse.parts[0].material.normalTexture.image).toBe(fine.parts[0].material.texture.image)
  for (const array of [fine.positions, fine.skin.rig.matrices]) expect(array.buffer).toBe(fixture.buffer)
})

test('a file that is cut or changed at any byte is refused', () => {
  for (let at = 0; at < fixture.length; at++) {
    expect(() => loadChain(fixture.subarray(0, at), { file: 'a.ffm' })).toThrow('a.ffm: This is cut off')
    expect(() => loadChain(fixture.with(at, fixture[at] ^ 1))).toThrow(FarfieldError)
  }
  expect(() => loadChain(fixture.with(4, 3))).toThrow('version 3')
})

test.for([
  ['"material":1', '"material":7', 'A material must be a whole number from 0 to 2, but is 7'],
  ['"rig":0', '"rig":1', 'A rig must be a whole number from 0 to 0, but is 1'],
  ['"steps":1', '"steps":2', 'has 3 frames, and a clip, "kick", of 2 steps from 1'],
  ['"parent":0', '"parent":1', `"knée", whose parent 1 doesn't come before it`],
  [',72]', ',60]', 'has 60 numbers of matrices for 3 frames of 2 bones'],
])('%s changed to %s under a right checksum is refused', ([from, to, message]) => {
  const bytes = Buffer.from(Buffer.from(fixture).toString('latin1').replace(from, to), 'latin1')
  bytes.writeUInt32LE(hashBytes(bytes.subarray(12)), 8)
  expect(() => loadChain(bytes)).toThrow(message)
})

test('a skin that names a bone which its rig lacks is not saved', () => {
  const [level] = riggedChain.levels
  const skin = { ...level.skin, joints: level.skin.joints.with(5, 2) }
  expect(() => saveChain({ levels: [{ ...level, skin }] })).toThrow('Level 0 uses bone 2, but its rig has only 2')
})
