// Serves the manual at /manual/, beside the examples. They never wait for it, and outlive its faults.
import { join } from 'node:path'
import { root } from '../scripts/packages.mjs'

/** VitePress renders a page only when it is asked for. @param {import('vite').HttpServer} server */
async function openManual(server) {
  const { createServer } = await import('vitepress')
  // Building the examples has set this to 'production'.
  process.env.NODE_ENV = 'development'
  const { middlewares } = await createServer(join(root, 'site'), { middlewareMode: true, ws: { server } })
  return middlewares
}

/** @type {import('vite').Plugin} */
export const manualServer = {
  name: 'manual',
  configurePreviewServer({ middlewares, httpServer }) {
    const opening = new Promise((resolve) => httpServer.once('listening', resolve)).then(() => openManual(httpServer))
    opening.catch((error) => console.error(`The manual could not be served: ${error.message}`))
    middlewares.use((request, response, next) => {
      if (request.url === '/manual') response.writeHead(302, { location: '/manual/' }).end()
      else if (request.url?.startsWith('/manual/')) opening.then((manual) => manual(request, response, next), next)
      else next()
    })
  },
}
