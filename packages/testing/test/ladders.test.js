import { allOf, anyOf, createSingleLevel, defineLadder } from '@farfield/lod'
import { cameraPaths, checkLaws, frameTimes } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const near = defineLadder({ axis: 'distance', finer: 'below', thresholds: [100, 400], dwell: 2 })
const attended = defineLadder({ axis: 'attention', finer: 'above', thresholds: [0.5] })
const score = defineLadder({
  axis: { attention: { weight: 1 }, distance: { weight: 2, from: 500, to: 0 } },
  finer: 'above',
  thresholds: [1.5, 0.5],
})

test.each([
  ['one axis', near],
  ['any', anyOf(near, attended)],
  ['all', allOf(near, attended)],
  ['a score', anyOf(score, allOf(near, attended))],
])('a ladder on %s keeps its laws', async (_, ladder) => {
  const { situations } = await checkLaws(ladder)
  expect(Object.keys(situations['no flicker']).sort()).toEqual([
    'a band held a level',
    'a dwell held a level',
    'a level was returned to',
  ])
})

test('a ladder whose band is too narrow flickers, unless that much jitter is ruled out', async () => {
  const narrow = defineLadder({ finer: 'below', thresholds: [100], band: 0.001 })
  await expect(checkLaws(narrow)).rejects.toThrow(/Law 5 .* only jittered/)
  await checkLaws(narrow, { jitter: 0.0005 })
})

test('a save that leaves something out is caught', async () => {
  const gameThat = (savesLevel) => () => {
    const level = createSingleLevel(attended)
    let attention = 0
    return {
      level,
      step(_, value) {
        attention = value ?? attention
        level.choose(attention)
      },
      save: () => ({ attention, level: level.save() }),
      load(saved) {
        attention = saved.attention
        if (savesLevel) level.load(saved.level)
      },
    }
  }
  const commands = fc.constantFrom(0, 0.5, 1)
  expect((await checkLaws(gameThat(true), { commands })).summary).toContain('saved and loaded')
  await expect(checkLaws(gameThat(false), { commands })).rejects.toThrow(
    /Law 9 .* it is 0, but 1 in a game that was saved/,
  )
})

test('camera paths stay in reach, and walk, jump, spin, zoom and jitter across a threshold', () => {
  const centre = { x: 1000, y: 5, z: 0 }
  const met = new Set()
  for (const path of fc.sample(cameraPaths({ centre, reach: 200, thresholds: [100] }), 60)) {
    const distances = path.map(({ x, z }) => Math.hypot(x - centre.x, z))
    expect(Math.max(...distances)).toBeLessThan(200.001)
    for (let i = 2; i < path.length; i++) {
      const [a, b, c] = distances.slice(i - 2, i + 1)
      if (a === c && a < 100 && b > 100 && b - a < 1) met.add('jitter')
      if (a === b && Math.abs(c - b) > 50) met.add('jump')
      if (a < b && b < c && c - a < 20) met.add('walk')
      if (b === c && path[i].yaw !== path[i - 1].yaw) met.add('spin')
      if (path[i].zoom > path[i - 1].zoom) met.add('zoom')
    }
  }
  expect([...met].sort()).toEqual(['jitter', 'jump', 'spin', 'walk', 'zoom'])
})

test('frame times run from nothing to a long hitch', () => {
  const times = fc.sample(frameTimes(), 200).flat()
  expect([Math.min(...times), Math.max(...times) > 0.5]).toEqual([0, true])
})
