// Builds the examples' pages from the built packages, and serves them on loopback.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { build, preview } from 'vite'
import orcKeep from '../examples/orc-keep/vite.config.js'
import { root } from './packages.mjs'

const FIRST_PAGE = '/frontier/'
const examples = join(root, 'examples')
const pages = readdirSync(examples).filter((name) => existsSync(join(examples, name, 'index.html')))

/**
 * The root leads to the first page, and a page's address gets the slash that its relative links need.
 * @type {import('vite').Plugin}
 */
const redirects = {
  name: 'redirects',
  configurePreviewServer({ middlewares }) {
    middlewares.use(({ url = '' }, response, next) => {
      const [path] = url.split('?')
      const page = path === '/' ? FIRST_PAGE : pages.includes(path.slice(1)) && `${path}/`
      if (page) response.writeHead(302, { location: page + url.slice(path.length) }).end()
      else next()
    })
  },
}

/**
 * `names` are the folders to build, by default all. Returns Vite's configuration.
 * @type {(options: { outDir?: string, names?: string[] }) => Promise<import('vite').InlineConfig>}
 */
export async function buildExamples({ names = pages, outDir = join(root, 'node_modules/.cache/examples-site') }) {
  /** @type {import('vite').InlineConfig} */
  const config = {
    configFile: false,
    root: examples,
    base: './',
    appType: 'mpa',
    logLevel: 'warn',
    plugins: [redirects, ...orcKeep.plugins],
    build: {
      outDir,
      emptyOutDir: true,
      // three.js alone is over the default, and the harbour has Rapier's WebAssembly in its script.
      chunkSizeWarningLimit: 6400,
      license: { fileName: 'licences.txt' },
      rolldownOptions: {
        input: names.map((name) => join(examples, name, 'index.html')),
        // glTF-Transform imports these only when it reads from a disk.
        external: ['node:fs', 'node:path'],
      },
    },
  }
  await build(config)
  return config
}

/**
 * Takes the next free port if `port` is taken. A plugin may serve more, `beside` the examples.
 * @type {(options: { port: number, outDir?: string, names?: string[], beside?: import('vite').Plugin }) => Promise<{ url: string, close(): Promise<void> }>}
 */
export async function serveExamples({ port, beside, ...options }) {
  const config = await buildExamples(options)
  const server = await preview({ ...config, plugins: [config.plugins, beside], preview: { host: '127.0.0.1', port } })
  const address = /** @type {import('node:net').AddressInfo} */ (server.httpServer.address())
  return { url: `http://localhost:${address.port}/`, close: () => server.close() }
}
