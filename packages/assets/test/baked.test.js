import { readFileSync } from 'node:fs'
import { FarfieldError, hashBytes } from '@farfield/base'
import { expect, test } from 'vitest'
import { loadChain, saveChain } from '../src/index'
import { chain } from './sample-chain.js'

const fixture = new Uint8Array(readFileSync(new URL('chain-1.ffm', import.meta.url)))

test('a version 1 file loads, from a buffer or from unaligned bytes, and saves as it was', () => {
  for (const source of [fixture.buffer, Uint8Array.of(0, ...fixture).subarray(1)])
    expect(loadChain(source)).toEqual(chain)
  expect(saveChain(chain)).toEqual(fixture)
})

test('levels share their materials, and their arrays are not copied', () => {
  const [fine, coarse] = loadChain(fixture).levels
  expect(coarse.parts[0].material).toBe(fine.parts[0].material)
  expect(fine.positions.buffer).toBe(fixture.buffer)
})

test('a file that is cut or changed at any byte is refused', () => {
  for (let at = 0; at < fixture.length; at++) {
    expect(() => loadChain(fixture.subarray(0, at), { file: 'a.ffm' })).toThrow('a.ffm: This is cut off')
    expect(() => loadChain(fixture.with(at, fixture[at] ^ 1))).toThrow(FarfieldError)
  }
  expect(() => loadChain(fixture.with(4, 2))).toThrow('version 2')
})

test('wrong contents under a right checksum are refused', () => {
  const bytes = Buffer.from(Buffer.from(fixture).toString('latin1').replace('"material":1', '"material":7'), 'latin1')
  bytes.writeUInt32LE(hashBytes(bytes.subarray(12)), 8)
  expect(() => loadChain(bytes)).toThrow('A material must be a whole number from 0 to 1, but is 7')
})
