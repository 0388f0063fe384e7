// For `npm test`, which has just built the packages. Node loads and runs those faster than their source through Vite.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { root, sourcesByImport } from './scripts/packages.mjs'
import source from './vitest.config.ts'

/** Every test under a folder. */
const testsIn = (folder: string): string[] =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name
    if (entry.isDirectory()) return /^(\.|(node_modules|dist)$)/.test(entry.name) ? [] : testsIn(`${path}/`)
    return /(^|\/)test\/.*\.test\.[jt]s$/.test(path) ? path : []
  })

/** A test's text, with that of the helpers that it imports. */
function textOf(test: string): string {
  const files = new Set([join(root, test)])
  let all = ''
  for (const file of files) {
    const text = readFileSync(file, 'utf8')
    for (const [, path] of text.matchAll(/^(?:import|export|\}).* from '(\.[^']*\.(?:m?js|ts))'/gm)) {
      const helper = join(dirname(file), path)
      if (!path.includes('/src/') && existsSync(helper)) files.add(helper)
    }
    all += text
  }
  return all
}

/** A test belongs to the first project whose sign it shows. */
const SIGNS = {
  // They change or weigh their process.
  alone: /\bvi\.(mock|hoisted|stubGlobal|useFakeTimers)|from '@farfield\/colyseus|memoryUsage|WeakRef|heapBytes/,
  // They reach into their package.
  source: /from '\.\.\/src/,
  // Each new arena may cost a full collection, which takes as long as the heap is large. So the tests that load large
  // tools keep together, and those that play hundreds of games have a heap that nothing else has filled.
  tooled: /from '(vite|playwright|typescript|typedoc)'/,
  stories: /\bcheck(Laws|Subsets|Convergence)\(/,
  built: /^/,
}
const tests = testsIn('').map((file) => ({ file, text: textOf(file) }))

const projectOf = (name: keyof typeof SIGNS) => ({
  name,
  include: tests
    .filter(({ text }) => Object.values(SIGNS).find((sign) => sign.test(text)) === SIGNS[name])
    .map(({ file }) => file),
})

const alias = Object.keys(sourcesByImport()).map((name) => {
  const [, folder, entry = 'index'] = name.split('/')
  return { find: RegExp(`^${name}$`), replacement: join(root, 'packages', folder, 'dist', `${entry}.js`) }
})

const { reporters, ...shared } = source.test ?? {}
// Every core has a worker already, so the collector's own threads would only get in the way.
const test = { ...shared, execArgv: ['--single-threaded-gc'] }
// Files share a process, and so its browser and the code that V8 has optimised.
const sharing = { ...test, isolate: false }
const built = { ...sharing, provide: { isBuilt: true }, server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } } }
const globalSetup = join(root, 'test/support/serve-site.js')

export default defineConfig({
  test: {
    reporters,
    maxWorkers: test.maxWorkers,
    projects: [
      { ...source, resolve: { alias }, test: { ...built, ...projectOf('built') } },
      { ...source, resolve: { alias }, test: { ...built, ...projectOf('stories') } },
      { ...source, resolve: { alias }, test: { ...built, ...projectOf('tooled'), globalSetup } },
      { ...source, test: { ...sharing, ...projectOf('source') } },
      { ...source, test: { ...test, ...projectOf('alone') } },
    ],
  },
})
