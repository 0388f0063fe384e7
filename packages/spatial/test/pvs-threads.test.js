import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import config from '../../../vitest.config.ts'

const cwd = mkdtempSync(join(tmpdir(), 'farfield-threads-'))
const polygon = [0, 1, 2].map((i) => ({ x: i & 1, y: i >> 1, z: 0 }))
const layout = JSON.stringify({ cellCount: 2, portals: [{ from: 0, to: 1, polygon }] })
const BAKE = `console.log((await bakePvsOnThreads(${layout}, { threads: 1 })).canSee(0, 1))`
const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8', timeout: 60_000 })

/** As if a bundler had put the program in the same file as the library. */
function runBundled(program) {
  writeFileSync(join(cwd, 'program.mjs'), `${readFileSync(join(cwd, 'library.mjs'))}\n${program}`)
  return node('program.mjs')
}

beforeAll(async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: config.plugins,
    resolve: config.resolve,
    build: {
      write: false,
      minify: false,
      lib: { entry: join(root, 'packages/spatial/src/node.ts'), formats: ['es'] },
      rollupOptions: { external: /^node:/ },
    },
  })
  writeFileSync(join(cwd, 'library.mjs'), output[0].code)
})
afterAll(() => rmSync(cwd, { recursive: true }))

test('threads start from a script that Node is given as text', () => {
  const script = `import { bakePvsOnThreads } from './library.mjs'\n${BAKE}`
  expect(node('--input-type=module', '-e', script).stdout).toBe('true\n')
})

test('a program that is bundled with the bake does not start threads from its threads', () => {
  expect(runBundled(BAKE).stderr).toContain('Keep @farfield/spatial out of the bundle')
})

test('a thread that exits fails the bake', () => {
  expect(runBundled(`if (workerData) process.exit(3)\n${BAKE}`).stderr).toContain('stopped early, with the code 3')
})
