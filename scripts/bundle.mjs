import { join } from 'node:path'
import { build } from 'tsup'
import { esbuildKernels } from './kernels.mjs'
import { root } from './packages.mjs'

/**
 * Writes `dist` in the current folder. `paths` names packages that are compiled in from source.
 * @type {(entries: ReturnType<typeof import('./packages.mjs').entriesOf>, paths?: Record<string, string>) => Promise<void>}
 */
export const bundle = ({ modules, commands }, paths = {}) =>
  build({
    config: false,
    entry: { ...modules, ...commands },
    tsconfig: join(root, 'tsconfig.base.json'),
    format: 'esm',
    platform: 'neutral',
    external: [/^node:/],
    splitting: true,
    sourcemap: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    esbuildPlugins: [esbuildKernels],
    esbuildOptions(options) {
      options.alias = paths
    },
    dts: {
      entry: modules,
      compilerOptions: { paths: Object.fromEntries(Object.entries(paths).map(([name, file]) => [name, [file]])) },
    },
  })
