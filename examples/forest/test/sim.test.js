import { FROM_NOTHING, TO_NOTHING } from '@farfield/base'
import { expect, test } from 'vitest'
import { createForest } from '../sim'

const STILL = { ahead: 0, right: 0, up: 0, yaw: 0, pitch: 0 }

/** The sums over eight headings. The page makes one draw for each proxy, and one for each level in use of each kind. */
async function costOf(size) {
  const { walk, lists, fly, look } = await createForest({ size })
  const cost = { draws: 0, considered: 0 }
  for (let heading = 0; heading < 8; heading++) {
    fly(0, { ...STILL, yaw: Math.PI / 4 })
    look(heading)
    cost.considered += walk.considered
    cost.draws += walk.proxies.count
    for (const { ids, count, levels } of lists)
      cost.draws += new Set(ids.subarray(0, count).map((row) => levels[row])).size
  }
  return cost
}

test('ten times the forest takes at most twice the draws and the things considered', async () => {
  const [small, large] = [await costOf(100_000), await costOf(1_000_000)]
  expect(large.draws).toBeLessThanOrEqual(2 * small.draws)
  expect(large.considered).toBeLessThanOrEqual(2 * small.considered)
})

test('a tree fades when its level changes in view, and not when it comes into view', async () => {
  const { lists, fly, look } = await createForest({ size: 3000 })
  const fading = (now) =>
    lists.flatMap((list) => [...list.ids.subarray(0, list.count)].filter((row) => list.fadeOf(row, now) < 1)).length
  look(0)
  fly(0, { ...STILL, yaw: 0.5 })
  look(1)
  expect(fading(1)).toBe(0)
  fly(0.5, { ...STILL, ahead: 1 })
  look(2)
  expect(fading(2.1)).toBeGreaterThan(0)
  expect(fading(3)).toBe(0)
})

test('trees and their proxy trade places in one fade', async () => {
  const { lists, walk, settings, look } = await createForest({ size: 3000 })
  const fadesOf = ({ ids, count, fades }) =>
    [...ids.subarray(0, count)].map((id) => [fades.previousOf(id), fades.fadeOf(id, 1.1).toFixed(2)].join())
  look(0)
  settings.error = 1
  look(1)
  look(1.1)
  expect(fadesOf(walk.proxies)).toContain(`${FROM_NOTHING},0.25`)
  expect(lists.flatMap(fadesOf)).toContain(`${TO_NOTHING},0.25`)
})

test('the smallest forests are planted, and sizes out of range are refused', async () => {
  for (const seed of [0, 1, 2, 3])
    expect((await createForest({ seed, size: 1 })).proxies.tree.things.row).toHaveLength(1)
  for (const size of [0, 1.5, Number.NaN, 1e9]) await expect(createForest({ size })).rejects.toThrow(/The size/)
})
