// Reads the fixtures, and bundles released code against some version of the packages.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib'
import { build } from 'esbuild'
import { esbuildKernels } from '../../scripts/kernels.mjs'
import { root, sourcesByImport } from '../../scripts/packages.mjs'

const fileOf = (name) => new URL(`fixtures/${name}.json.br`, import.meta.url)

export const readFixture = (name) => JSON.parse(brotliDecompressSync(readFileSync(fileOf(name))))
export const writeFixture = (name, data) => writeFileSync(fileOf(name), brotliCompressSync(JSON.stringify(data)))

export const toText = (bytes) => Buffer.from(bytes).toString('latin1')
export const toBytes = (text) => new Uint8Array(Buffer.from(text, 'latin1'))

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
}

/** A folder in which other people's packages can be imported. `onFinished` is given the function that removes it. */
export function createFolder(onFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-released-'))
  onFinished(() => rmSync(folder, { recursive: true }))
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction')
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  return folder
}

/** The file behind each import, under the packages' own names and under those of the umbrella package. */
export const withUmbrella = (sources = sourcesByImport()) =>
  Object.fromEntries(Object.entries(sources).flatMap((entry) => [entry, [entry[0].slice(1), entry[1]]]))

/** Writes each entry to `out` in the folder, with Farfield inside it. */
export function bundle(folder, entries, sources) {
  const files = withUmbrella(sources)
  const farfield = {
    name: 'farfield',
    setup(build) {
      build.onResolve({ filter: /^@?farfield\// }, ({ path }) =>
        files[path] ? { path: files[path], sideEffects: false } : { errors: [{ text: `${path} is gone.` }] },
      )
    },
  }
  return build({
    absWorkingDir: folder,
    entryPoints: entries,
    outdir: 'out',
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'es2022',
    logLevel: 'silent',
    plugins: [farfield, esbuildKernels],
  })
}

const GAMES = `
export * as bazaar from './examples/bazaar/sim/index'
export * as crowd from './examples/bazaar/sim/crowd'
export * as city from './examples/endless-city/sim/index'
export * as kinds from './examples/endless-city/sim/kinds'
export * as defender from './examples/base-defender/sim/index'
export * as armada from './examples/base-defender/sim/armada'
export * as rules from './examples/base-defender/sim/rules'
export * as town from './packages/collective/test/town.js'
export * as orders from './packages/collective/test/orders.js'
export * as coast from './packages/collective/test/coast.js'
export { columnsOf, despawn, storageOf } from '@farfield/soa'
export { openSlot } from '@farfield/stream/storage'
export { createFileStorage } from '@farfield/stream/node'
`

/** The released games, and the copy of Farfield that they run on. */
export async function importGames(folder, files, sources) {
  writeFiles(folder, { ...files, 'games.js': GAMES })
  await bundle(folder, ['games.js'], sources)
  return import(pathToFileURL(join(folder, 'out/games.js')).href)
}
