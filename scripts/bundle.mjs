// Writes `dist` in the current folder. `sources` names the packages that are compiled in rather than imported.
import { join } from 'node:path'
import { build } from 'tsup'
import { esbuildKernels } from './kernels.mjs'
import { root } from './packages.mjs'

/** @typedef {(entry: Record<string, string>, sources?: Record<string, string>) => Promise<void>} Bundler */

/** @type {import('tsup').Options} */
const common = { config: false, tsconfig: join(root, 'tsconfig.base.json'), format: 'esm', silent: true }

/** @type {Bundler} */
export const bundleCode = (entry, sources = {}) =>
  build({
    ...common,
    entry,
    platform: 'neutral',
    external: [/^node:/],
    removeNodeProtocol: false,
    splitting: true,
    sourcemap: true,
    clean: true,
    esbuildPlugins: [esbuildKernels],
    esbuildOptions(options) {
      options.alias = sources
    },
  })

/** @type {Bundler} */
export function bundleTypes(entry, sources = {}) {
  const paths = Object.fromEntries(Object.entries(sources).map(([name, file]) => [name, [file]]))
  return build({ ...common, entry, dts: { only: true, compilerOptions: { paths, types: [] } } })
}
