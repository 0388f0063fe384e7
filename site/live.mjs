// What a running server adds to VitePress: the reference once it is ready, and pages that follow their files.
import { join } from 'node:path'
import sirv from 'sirv'
import { root } from '../scripts/packages.mjs'
import { placeOfExport } from './reference.mjs'
import { stage } from './stage.mjs'

/** Pages don't wait for the reference, so a link to an export is looked up when it is followed. */
export const lookUpLater = (/** @type {string} */ packageName, /** @type {string} */ text) =>
  `find?${new URLSearchParams({ package: packageName, text })}`

/** @type {(loading: Promise<import('./reference.mjs').Reference>) => import('vitepress').Plugin} */
export const live = (loading) => ({
  name: 'live-manual',
  configureServer({ middlewares, watcher, config }) {
    loading.catch((error) => console.error(`The reference could not be generated: ${error.message}`))
    middlewares.use(`${config.base}api`, (request, response, next) => {
      loading
        .then(({ folder, exports }) => {
          const [path, query] = (request.url ?? '').split('?')
          if (path !== '/find') return sirv(folder, { dev: true })(request, response)
          const asked = new URLSearchParams(query)
          const place = placeOfExport(exports, asked.get('package') ?? '', asked.get('text') ?? '')
          response.writeHead(302, { location: encodeURI(place) }).end()
        })
        .catch(next)
    })

    const docs = join(root, 'docs')
    watcher.add(docs).on('change', (file) => {
      try {
        if (file.startsWith(docs)) stage()
      } catch (error) {
        console.error(`The manual could not follow a change to ${file}: ${error}`)
      }
    })
  },
})
