import { join } from 'node:path'
import { build } from 'vite'
import { root } from '../../../scripts/packages.mjs'
import config from '../../../vitest.config.ts'

/** A script that puts a source file's exports in the variable `name`. `globals` names the imports that it leaves out. */
export async function bundle(name, path, globals = {}) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: config.plugins,
    resolve: config.resolve,
    build: {
      write: false,
      minify: false,
      lib: { entry: join(root, path), name, formats: ['iife'] },
      rollupOptions: { external: Object.keys(globals), output: { globals } },
    },
  })
  return output[0].code
}
