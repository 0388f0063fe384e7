import { expect, test } from 'vitest'
import { Packer } from '../src/packer.ts'

const ROWS = 1000
const zeros = new Float64Array(ROWS)
const instances = { position: { x: zeros, y: zeros, z: zeros } }

/** The rows that are drawn at each of three levels. */
function rowsByLevel(packer, list) {
  packer.pack(instances, list, 2, 0, { x: 0, y: 0, z: 0 }, [])
  const rows = Array.from({ length: packer.count }, (_, i) => packer.words[i * packer.stride])
  return [0, 1, 2].map((level) => rows.slice(packer.ends[2 * level - 1] ?? 0, packer.ends[2 * level]))
}

test.for([3, 300])('%d listed rows take their own levels, and level 0 in the next list, which has none', (count) => {
  const packer = new Packer()
  const levels = Uint8Array.from(zeros, (_, row) => row % 3)
  const ids = Array.from({ length: count }, (_, i) => ROWS - 1 - 2 * i)
  const expected = [0, 1, 2].map((level) => ids.filter((row) => levels[row] === level))
  expect(rowsByLevel(packer, { ids, count, levels })).toEqual(expected)
  expect(rowsByLevel(packer, { ids, count })).toEqual([ids, [], []])
})
