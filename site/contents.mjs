// The manual's sections and pages, in the order to learn them.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { root } from '../scripts/packages.mjs'

/** @typedef {{ title: string, pages: { file: string, title: string }[] }} Section */

/** A folder's title, and the pages that come first in it. Any other page or folder follows by its name. */
const SECTIONS = {
  'docs/tutorial': ['Tutorial', 'first-game'],
  'docs/guides': [
    'Guides',
    `choosing fold-your-game adopting three react 2d models crowds physics schedules saves paging living fair-battles
    calibration multiplayer occlusion baking-levels editor devtools hot-reload testing mistakes`,
  ],
  'docs/concepts': [
    'Concepts',
    'overview collective observers axes motion membership draws strays living-worlds encounters regions laws',
  ],
  examples: ['Examples', ''],
  'docs/reference': [
    'Reference',
    `commands simulation base scheduler soa lod memento style-guides spatial tiles tracks web portals found-cells pvs
    trees stream storage actors actor-files tiled assets proxies webgl2 net colyseus`,
  ],
  docs: ['The project', 'limits performance formats architecture development'],
}

/** Reads a file by its path in the repository. @type {(file: string) => string} */
export const read = (file) => readFileSync(join(root, file), 'utf8')

/** The folders of the examples that have a page to play, in the gallery's order. */
export const playableExamples = () =>
  [...read('examples/gallery/index.html').matchAll(/<li>\s*<a href="\.\.\/(.*?)\/"/g)].map(([, name]) => name)

/** @type {(file: string) => string} */
export const titleOf = (file) =>
  read(file)
    .match(/^# (.+)/m)?.[1]
    .replaceAll('`', '') ?? posix.basename(file, '.md')

/** @type {() => Section[]} */
export function contents() {
  const docs = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .map((file) => `docs/${file.replaceAll('\\', '/')}`)
    .filter((file) => file.endsWith('.md') && !['docs/index.md', 'docs/README.md'].includes(file))
    .sort()
  const readmes = playableExamples().map((name) => `examples/${name}/README.md`)

  return [...new Set([...Object.keys(SECTIONS), ...docs.map(posix.dirname)])].map((folder) => {
    const [title, first] = Reflect.get(SECTIONS, folder) ?? [posix.basename(folder), '']
    const inFolder = docs.filter((file) => posix.dirname(file) === folder)
    const leading = first.split(/\s+/).map((/** @type {string} */ name) => `${folder}/${name}.md`)
    const files = [...new Set(folder === 'examples' ? readmes : [...leading, ...inFolder])]
    const pages = files.filter((file) => existsSync(join(root, file))).map((file) => ({ file, title: titleOf(file) }))
    return { title, pages }
  })
}
