// For `npm test`, which has just built the packages. Node loads and runs those faster than their source through Vite.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { configDefaults, defineConfig } from 'vitest/config'
import { root, sourcesByImport } from './scripts/packages.mjs'
import source from './vitest.config.ts'

/** The tests that match, by themselves or through a helper in their folder. */
const testsWith = (pattern: RegExp): string[] =>
  ['packages', 'examples']
    .flatMap((parent) => readdirSync(join(root, parent)).map((name) => `${parent}/${name}/test`))
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => {
      const files = readdirSync(join(root, folder)).filter(
        (file) => /\.[jt]s$/.test(file) && pattern.test(readFileSync(join(root, folder, file), 'utf8')),
      )
      const hasHelper = files.some((file) => !file.includes('.test.'))
      return (hasHelper ? ['*.test.{js,ts}'] : files).map((file) => `${folder}/${file}`)
    })

/** They reach into their package, or change or weigh their process. */
const apart = testsWith(/from '\.\.\/src|\bvi\.|@farfield\/colyseus|memoryUsage|WeakRef|heapBytes/)

/**
 * Each new arena may cost a full collection, which takes as long as the heap is large. So the tests that load Vite, Playwright or
 * TypeScript have processes of their own, and the rest make their hundreds of games in a small heap.
 */
const tooled = [
  '{release,examples}/test/**/*.test.js',
  'test/**/*.test.js',
  ...testsWith(/from '(vite|playwright|typescript|.*\/(chromium|bundle|site|types|pages)\.m?js)'/),
]

const alias = Object.keys(sourcesByImport()).map((name) => {
  const [, folder, entry = 'index'] = name.split('/')
  return { find: RegExp(`^${name}$`), replacement: join(root, 'packages', folder, 'dist', `${entry}.js`) }
})

const { reporters, ...shared } = source.test ?? {}
// Every core has a worker already, so the collector's own threads would only get in the way.
const test = { ...shared, execArgv: ['--single-threaded-gc'] }
const built = {
  ...test,
  // Files share a process, and so the code that V8 has optimised.
  isolate: false,
  server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
}
const exclude = [...configDefaults.exclude, ...apart]

export default defineConfig({
  test: {
    reporters,
    maxWorkers: test.maxWorkers,
    projects: [
      { ...source, resolve: { alias }, test: { ...built, name: 'built', exclude: [...exclude, ...tooled] } },
      { ...source, resolve: { alias }, test: { ...built, name: 'tooled', include: tooled, exclude } },
      { ...source, test: { ...test, name: 'source', include: apart } },
    ],
  },
})
