// Where each file of the repository lies in the manual's site. All paths use forward slashes.
import { existsSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { root } from '../scripts/packages.mjs'

/** The page that lists the entries, and stands for their exports in the search index. */
export const EXPORTS_PAGE = 'reference/exports.md'

/** @type {(file: string) => boolean} */
export const isPicture = (file) => /\.(png|jpe?g|gif|webp|svg)$/.test(file)

/** @type {(file: string) => boolean} */
export const isFolder = (file) => statSync(join(root, file)).isDirectory()

/** @type {(file: string) => string | undefined} */
export const packageOfReport = (file) => file.match(/^release\/api\/(.+)\.api\.md$/)?.[1]

/**
 * The file that a link in `origin` leads to, with its anchor. A folder stands for its README. A link within the page,
 * to another site or to nothing has no target, and is left as it was written.
 * @type {(origin: string, href: string) => { file: string, anchor: string } | undefined}
 */
export function targetOf(origin, href) {
  const [path] = href.split('#')
  if (!path || /^(\w+:|\/)/.test(path)) return undefined
  const named = posix.join(posix.dirname(origin), decodeURI(path)).replace(/\/$/, '')
  if (named.startsWith('..')) return undefined
  const file = [posix.join(named, 'README.md'), named].find((each) => existsSync(join(root, each)))
  return file ? { file, anchor: href.slice(path.length) } : undefined
}

/** The page that shows a file or a folder. @type {(file: string) => string} */
export function pageOf(file) {
  if (file === 'docs/README.md') return 'contents.md'
  if (file === 'release/api') return EXPORTS_PAGE
  if (/^docs\/.*\.md$/.test(file)) return file.slice('docs/'.length)
  const example = file.match(/^examples\/([^/]+)\/README\.md$/)?.[1]
  if (example) return `examples/${example}.md`
  // Static hosts and VitePress both pass over a name that starts with a dot.
  const visible = file.replace(/(^|\/)\./g, '$1_')
  return `source/${visible}${file.endsWith('.md') ? '' : '.md'}`
}

/** A link from a page, which holds wherever the site is put. @type {(page: string, place: string) => string} */
export const linkFrom = (page, place) => `./${'../'.repeat(page.split('/').length - 1)}${place}`

/** Where TypeDoc puts an entry, such as `@farfield/lod/plugin`. @type {(entry: string) => string} */
export const placeOfEntry = (entry) => `modules/${entry.replace(/[@/]/g, '_')}.html`
