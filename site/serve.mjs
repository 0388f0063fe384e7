// Serves the examples, and the manual beside them. The examples never wait for the manual, and outlive its faults.
import { join } from 'node:path'
import { serveExamples } from '../scripts/examples-site.mjs'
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
const beside = {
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

const { url } = await serveExamples({ port: Number(process.env.PORT || 5173), beside })
console.log(`The examples are at ${url}`)
console.log(`That opens frontier. The gallery of them all is at ${url}gallery/`)
console.log(`The manual is at ${url}manual/`)
