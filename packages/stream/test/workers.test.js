import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { createWorkerPool as createWebPool } from '@farfield/stream'
import { createWorkerPool, serveJobs } from '@farfield/stream/node'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { openPage } from '../../../test/support/chromium.js'
import { bundle } from './bundle.js'
import { exercise } from './jobs.js'

const like = (pattern) => expect.stringMatching(pattern)
const expected = (crash) => ({
  doubled: '2,4',
  sentBytes: 0,
  thrown: 'RangeError: No such chunk',
  uncloneable: [like(/cloned/), like(/cloned/)],
  cancelled: ['Error: Not wanted', 'Error: Not wanted'],
  state: { jobs: 1, keptBytes: 0 },
  spawnedBeforeCrash: 1,
  crash: [like(crash), '8'],
  spin: ['Error: Not wanted', '10'],
  spawned: 3,
  disposed: Array(3).fill(like(/disposed/)),
  many: Array.from({ length: 20 }, (_, i) => 2 * i),
  spawnedForMany: 3,
  broken: Array(3).fill(like(/could not start/)),
})
const THROW = 'throw new Error("Boom")'
const jobs = await bundle('jobs', 'packages/stream/test/jobs.js')
const serving = (crash) => `${jobs}; stream.serveJobs(jobs.handlerWith(() => { ${crash} }))`

test.each([
  [THROW, /crashed: .*Boom/],
  ['process.exit(3)', /crashed: it exited with code 3/],
])('worker threads transfer, cancel, and are replaced after %s', async (crash, message) => {
  const library = await bundle('stream', 'packages/stream/src/workers/node.ts', { 'node:worker_threads': 'threads' })
  const script = `const threads = require('node:worker_threads'); ${library}; ${serving(crash)}`
  const spawnBroken = () => new Worker(join(root, 'no-such-worker.js'))
  const seen = await exercise(createWorkerPool, () => new Worker(script, { eval: true }), spawnBroken)
  expect(seen).toEqual(expected(message))
  expect(() => serveJobs(() => 0)).toThrow(/main thread/)
})

test('a worker that never serves fails every waiting job, and is ended', async () => {
  const exits = []
  function spawn() {
    const worker = new Worker('setInterval(() => {}, 1000)', { eval: true })
    exits.push(new Promise((resolve) => worker.on('exit', resolve)))
    return worker
  }
  const pool = createWorkerPool({ spawn, startMilliseconds: 50 })
  const messages = await Promise.all([1, 2, 3, 4, 5].map((job) => pool.run(job).catch(String)))
  expect(messages).toEqual(Array(5).fill(like(/did not call serveJobs within 50 ms/)))
  expect(await Promise.all(exits)).toHaveLength(2)
})

test('the pool of Web Workers, given a thread, names the right import', async () => {
  const pool = createWebPool({ spawn: () => new Worker('', { eval: true }) })
  await expect(pool.run(1)).rejects.toThrow('from @farfield/stream/node')
})

test('Web Workers transfer, cancel, and are replaced after a crash', async (context) => {
  const { page, errors } = await openPage(context)
  const library = await bundle('stream', 'packages/stream/src/index.ts')
  await page.addScriptTag({ content: `${library}; ${jobs}` })
  const seen = await page.evaluate(
    (scripts) => {
      const urls = scripts.map((script) => URL.createObjectURL(new Blob([script], { type: 'text/javascript' })))
      return window.jobs.exercise(window.stream.createWorkerPool, ...urls.map((url) => () => new window.Worker(url)))
    },
    [`${library}; ${serving(THROW)}`, 'not JavaScript'],
  )
  expect(seen).toEqual(expected(/crashed: .*Boom/))
  expect(errors).toEqual([])
})
