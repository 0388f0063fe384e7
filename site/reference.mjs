// The generated reference. TypeDoc is slow, so it runs on a thread of its own, and only when the source has changed.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { packageNames, root, sourcesByImport } from '../scripts/packages.mjs'
import { placeOfEntry } from './places.mjs'

/** @typedef {{ entry: string, name: string, place: string, summary: string, members: Record<string, string> }} Export */
/** @typedef {{ folder: string, exports: Export[] }} Reference */

const CACHE = join(root, 'node_modules/.cache/reference')
const DAY = 24 * 60 * 60 * 1000

/** The source file of each entry, less those that only sibling packages import. */
export const publicEntries = () =>
  Object.fromEntries(Object.entries(sourcesByImport()).filter(([entry]) => !entry.endsWith('/internal')))

function hashOfInputs() {
  const sources = packageNames().flatMap((name) =>
    readdirSync(join(root, 'packages', name, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => `packages/${name}/src/${file}`),
  )
  const hash = createHash('sha256').update(JSON.stringify(publicEntries()))
  for (const file of [...sources.sort(), 'site/typedoc.mjs', 'pnpm-lock.yaml'])
    hash.update(file).update(readFileSync(join(root, file)))
  return hash.digest('hex').slice(0, 16)
}

/** @type {() => Promise<Reference>} */
export async function loadReference() {
  const cached = join(CACHE, hashOfInputs())
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true })
    // A younger one may still be in use by another server.
    for (const old of readdirSync(CACHE).map((name) => join(CACHE, name)))
      if (statSync(old).mtimeMs < Date.now() - DAY) rmSync(old, { recursive: true })
    const draft = mkdtempSync(`${cached}-`)
    await once(new Worker(join(root, 'site/reference-worker.mjs'), { workerData: draft }), 'exit')
    if (!existsSync(cached)) renameSync(draft, cached)
  }
  return { folder: join(cached, 'pages'), exports: JSON.parse(readFileSync(join(cached, 'exports.json'), 'utf8')) }
}

/**
 * The place for a link to a package's report, by the link's text: an export such as `createWorld` or `createWorld()`, a
 * member such as `WorldOptions.capacity`, or an entry. Any other text leads to the package.
 * @type {(exports: Export[], packageName: string, text: string) => string}
 */
export function placeOfExport(exports, packageName, text) {
  if (text in publicEntries()) return placeOfEntry(text)
  const [, name, member] = text.match(/^(\w+)(?:\.(\w+))?(?:[(<].*)?$/) ?? []
  const found = exports.find((each) => each.name === name && each.entry.split('/')[1] === packageName)
  return found?.members[member] ?? found?.place ?? placeOfEntry(`@farfield/${packageName}`)
}
