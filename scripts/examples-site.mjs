// Builds the examples' pages from the built packages, and serves them on loopback.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { build, preview } from 'vite'
import orcKeep from '../examples/orc-keep/vite.config.js'
import { root } from './packages.mjs'

const FIRST_PAGE = '/base-defender/'
const examples = join(root, 'examples')

/** @type {import('vite').Plugin} */
const openOnFirstPage = {
  name: 'open-on-first-page',
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, response, next) =>
      request.url?.split('?')[0] === '/' ? response.writeHead(302, { location: FIRST_PAGE }).end() : next(),
    )
  },
}

/**
 * Takes the next free port if `port` is taken.
 * @type {(options: { port: number, outDir?: string }) => Promise<{ url: string, close(): Promise<void> }>}
 */
export async function serveExamples({ port, outDir = join(root, 'node_modules/.cache/examples-site') }) {
  const names = readdirSync(examples).filter((name) => existsSync(join(examples, name, 'index.html')))
  /** @type {import('vite').InlineConfig} */
  const config = {
    configFile: false,
    root: examples,
    base: './',
    appType: 'mpa',
    logLevel: 'warn',
    plugins: [openOnFirstPage, ...orcKeep.plugins],
    build: {
      outDir,
      emptyOutDir: true,
      // three.js alone is over the default.
      chunkSizeWarningLimit: 1000,
      license: { fileName: 'licences.txt' },
      rolldownOptions: {
        input: names.map((name) => join(examples, name, 'index.html')),
        // glTF-Transform imports these only when it reads from a disk.
        external: ['node:fs', 'node:path'],
      },
    },
    preview: { host: '127.0.0.1', port },
  }
  await build(config)
  const server = await preview(config)
  const address = /** @type {import('node:net').AddressInfo} */ (server.httpServer.address())
  return { url: `http://localhost:${address.port}/`, close: () => server.close() }
}
