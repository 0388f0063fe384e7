// Writes `dist` in the current folder. `sources` names the packages that are compiled in rather than imported.
import { join } from 'node:path'
import { build } from 'tsup'
import { esbuildKernels } from './kernels.mjs'
import { root } from './packages.mjs'

/**
 * Chunks have no side effects, and a user's esbuild would warn of each that is imported for none. The lines stay, so
 * that the source maps hold.
 * @type {NonNullable<import('tsup').Options['plugins']>[number]}
 */
const dropBareChunks = {
  name: 'drop-bare-chunks',
  renderChunk: (code) => ({ code: code.replace(/^import "[./]+chunk-\w+\.js";$/gm, '') }),
}

/** @type {(entry: Record<string, string>, sources?: Record<string, string>) => Promise<void>} */
export const bundleCode = (entry, sources = {}) =>
  build({
    entry,
    config: false,
    tsconfig: join(root, 'tsconfig.base.json'),
    format: 'esm',
    silent: true,
    platform: 'neutral',
    external: [/^node:/],
    removeNodeProtocol: false,
    splitting: true,
    sourcemap: true,
    clean: true,
    plugins: [dropBareChunks],
    esbuildPlugins: [esbuildKernels],
    esbuildOptions(options) {
      options.alias = sources
    },
  })
