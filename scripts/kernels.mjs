// Turns `import wasm from './name.as?wasm'` into the compiled `name.as.ts`, for tsup and for Vite. The same
// two plugins embed the decoders of compressed models.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, relative, resolve } from 'node:path'
import { DECODER_IMPORT, embedDecoder } from './decoders.mjs'
import { root } from './packages.mjs'

const KERNEL_IMPORT = /\.as\?wasm$/
const PREFIX = '\0kernel:'
const DECODER_PREFIX = '\0embedded-'
const OPTIONS = { optimizeLevel: 3, runtime: 'stub', importMemory: true, enable: ['simd'], noAssert: true }
const compilerVersion = createRequire(import.meta.url)('assemblyscript/package.json').version

/** @type {(specifier: string, importer: string) => string} */
const sourceOf = (specifier, importer) => resolve(dirname(importer), specifier.replace('?wasm', '.ts'))

/** @type {(file: string, source: string) => Promise<Uint8Array>} */
async function compile(file, source) {
  const { default: asc } = await import('assemblyscript/asc')
  const { error, stderr, binary, text } = await asc.compileString(source, OPTIONS)
  if (error || !binary) throw new Error(`${file} does not compile:\n${stderr}`)
  // Static data would be written over the arena's first columns.
  if (text?.includes('(data ')) throw new Error(`${file} has static data, such as a string, an array or a closure.`)
  return binary
}

/** @type {(file: string) => Promise<string>} */
async function embed(file) {
  const source = readFileSync(file, 'utf8')
  const key = createHash('sha256')
    .update(JSON.stringify([compilerVersion, OPTIONS, source]))
    .digest('hex')
  const cached = join(root, 'node_modules/.cache/kernels', `${key}.wasm`)
  if (!existsSync(cached)) {
    mkdirSync(dirname(cached), { recursive: true })
    // Packages build side by side, so nobody may see a half-written file.
    writeFileSync(`${cached}.${process.pid}`, await compile(file, source))
    renameSync(`${cached}.${process.pid}`, cached)
  }
  return `export default '${readFileSync(cached, 'base64')}'`
}

/** @type {NonNullable<import('tsup').Options['esbuildPlugins']>[number]} */
export const esbuildKernels = {
  name: 'farfield-kernels',
  setup(build) {
    // Relative, because the bundle quotes this path in a comment.
    build.onResolve({ filter: KERNEL_IMPORT }, ({ path, importer }) => ({
      path: relative(root, sourceOf(path, importer)),
      namespace: 'kernel',
    }))
    build.onLoad({ filter: /./, namespace: 'kernel' }, async ({ path }) => ({
      contents: await embed(join(root, path)),
    }))
    build.onResolve({ filter: DECODER_IMPORT }, ({ path }) => ({ path, namespace: 'embedded' }))
    build.onLoad({ filter: /./, namespace: 'embedded' }, ({ path }) => ({ contents: embedDecoder(path) }))
  },
}

/** @type {import('vite').Plugin} */
export const viteKernels = {
  name: 'farfield-kernels',
  enforce: 'pre',
  resolveId(specifier, importer) {
    if (DECODER_IMPORT.test(specifier)) return DECODER_PREFIX + specifier
    return importer && KERNEL_IMPORT.test(specifier) ? `${PREFIX}${sourceOf(specifier, importer)}.js` : null
  },
  load(id) {
    if (id.startsWith(DECODER_PREFIX)) return embedDecoder(id.slice(DECODER_PREFIX.length))
    return id.startsWith(PREFIX) ? embed(id.slice(PREFIX.length, -'.js'.length)) : null
  },
}
