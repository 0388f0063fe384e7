import { join } from 'node:path'
import { build } from 'vite'
import { root } from '../../scripts/packages.mjs'
import config from '../../vitest.config.ts'

/** Puts the exports of a source file, whose path is from the root, on a page as `window[name]`. */
export async function addModule(page, name, path) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: config.plugins,
    resolve: config.resolve,
    build: { write: false, lib: { entry: join(root, path), name, formats: ['iife'] } },
  })
  await page.addScriptTag({ content: output[0].code })
}
