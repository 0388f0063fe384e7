// For `npm test`, which has just built the packages. Node loads and runs those faster than their source through Vite.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { configDefaults, defineConfig } from 'vitest/config'
import { packageNames, root, sourcesByImport } from './scripts/packages.mjs'
import source from './vitest.config.ts'

/** The tests that reach into their package or mock what it imports, by themselves or through a helper. */
const needSource = packageNames().flatMap((name) => {
  const folder = `packages/${name}/test`
  const files = readdirSync(join(root, folder))
    .filter((file) => /\.[jt]s$/.test(file))
    .filter((file) => /from '\.\.\/src|vi\.mock\(/.test(readFileSync(join(root, folder, file), 'utf8')))
  const hasHelper = files.some((file) => !file.includes('.test.'))
  return (hasHelper ? ['*.test.{js,ts}'] : files).map((file) => `${folder}/${file}`)
})

const alias = Object.keys(sourcesByImport()).map((name) => {
  const [, folder, entry = 'index'] = name.split('/')
  return { find: RegExp(`^${name}$`), replacement: join(root, 'packages', folder, 'dist', `${entry}.js`) }
})

const { reporters, ...test } = source.test ?? {}
const exclude = [...configDefaults.exclude, ...needSource]
const server = { deps: { external: [/\/packages\/[^/]+\/dist\//] } }

export default defineConfig({
  test: {
    reporters,
    maxWorkers: test.maxWorkers,
    projects: [
      { ...source, resolve: { alias }, test: { ...test, name: 'built', exclude, server } },
      { ...source, test: { ...test, name: 'source', include: needSource } },
    ],
  },
})
