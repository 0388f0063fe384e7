import { join } from 'node:path'
import { build } from 'esbuild'
import { esbuildKernels } from '../../scripts/kernels.mjs'
import { root, sourcesByImport } from '../../scripts/packages.mjs'

const bundles = new Map()

async function bundle(name, path) {
  const { outputFiles } = await build({
    entryPoints: [join(root, path)],
    tsconfig: join(root, 'tsconfig.base.json'),
    alias: sourcesByImport(),
    external: ['node:*'],
    plugins: [esbuildKernels],
    bundle: true,
    format: 'iife',
    globalName: name,
    logLevel: 'error',
    write: false,
  })
  return outputFiles[0].text
}

/** Puts the exports of a source file, whose path is from the root, on a page as `window[name]`. */
export async function addModule(page, name, path) {
  const key = `${name} ${path}`
  if (!bundles.has(key)) bundles.set(key, bundle(name, path))
  await page.addScriptTag({ content: await bundles.get(key) })
}
