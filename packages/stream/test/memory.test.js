import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { bundle } from './bundle.js'

/** Runs in a process of its own, whose heap holds nothing else. */
function measure({ createStream }, { getHeapStatistics }) {
  const ignore = () => {}
  const stream = createStream({
    size: 100,
    rings: [{ reach: 1 }, { radius: 200 }],
    load: () => new Array(100).fill(0),
    logic: { join: ignore, leave: ignore },
    display: { prepare: ignore, show: ignore, hide: ignore },
  })
  const views = [{ x: 1e7 + 0.5, y: 0.5, z: -1e7 + 50.5, vx: 60.5, vz: 0.5 }]
  let frames = 0
  const play = (count, stride, sway) => {
    for (let i = 0; i < count; i++) {
      views[0].x += stride + (i % 2 ? sway : -sway)
      stream.update(views, frames++)
      stream.step(4)
      stream.present()
    }
  }
  const heap = () => getHeapStatistics().used_heap_size
  const collected = () => globalThis.gc() ?? heap()
  play(2000, 25, 0)
  play(3000, 0, 1)
  const early = collected()
  play(4000, 25, 0)
  play(3000, 0, 1)
  const late = collected()
  const perFrame = [0, 1, 2].map(() => {
    const before = collected()
    play(20_000, 0, 1)
    return (heap() - before) / 20_000
  })
  console.log(JSON.stringify({ growth: late - early, perFrame: Math.min(...perFrame) }))
}

test('100 km more leave the heap flat, and a steady frame allocates nothing', async () => {
  const input = `${await bundle('library', 'packages/stream/src/index.ts')}; (${measure})(library, require('node:v8'))`
  const flags = ['--expose-gc', '--min-semi-space-size=64', '--single-threaded', '-']
  const { growth, perFrame } = JSON.parse(execFileSync(process.execPath, flags, { input, encoding: 'utf8' }))
  // Over 8,000 chunks pass, the smallest object is 12 bytes, and measuring costs about 20 kB.
  expect(growth).toBeLessThan(100_000)
  expect(Math.abs(perFrame)).toBeLessThan(4)
})
