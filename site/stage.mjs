// Gathers the manual, the examples' READMEs and the files that they link to into the one folder that VitePress reads.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import MarkdownIt from 'markdown-it'
import { root } from '../scripts/packages.mjs'
import { contents, playableExamples, read } from './contents.mjs'
import {
  EXPORTS_PAGE,
  isFolder,
  isPicture,
  linkFrom,
  packageOfReport,
  pageOf,
  placeOfEntry,
  targetOf,
} from './places.mjs'
import { publicEntries } from './reference.mjs'

export const STAGED = join(root, 'site/.staged')

const parser = new MarkdownIt({ html: true })

/** @type {(page: string, example: string) => string} */
function playerOf(page, example) {
  const address = linkFrom(page, `../${example}/`)
  return `<figure class="player">
<iframe src="${address}" title="The example ${example}, running"></iframe>
<figcaption><a href="${address}" target="_self">Play in the whole window</a></figcaption>
</figure>`
}

/** An example runs under its README's title, and in place of any picture of its own line that links to it. */
function withPlayers(/** @type {string} */ file) {
  const page = pageOf(file)
  const playerFor = (/** @type {string | undefined} */ readme) => {
    const example = playableExamples().find((name) => readme === `examples/${name}/README.md`)
    return example && playerOf(page, example)
  }
  return read(file)
    .replace(/^\[!\[.*\]\(.*\)\]\((.*)\)$/gm, (line, href) => playerFor(targetOf(file, href)?.file) ?? line)
    .replace(/^# .*/, (title) => `${title}\n\n${playerFor(file) ?? ''}\n`)
}

/** @type {(file: string) => string} */
function markdownOf(file) {
  if (file === 'release/api') {
    const items = Object.keys(publicEntries()).map(
      (entry) => `- <a href="${linkFrom(EXPORTS_PAGE, `api/${placeOfEntry(entry)}`)}" target="_self">${entry}</a>`,
    )
    const opening = 'Each export has a page with its signature and options, and the search finds it by name.'
    return `# Every export\n\n${opening} These are the entries that you can import.\n\n${items.join('\n')}\n`
  }
  if (isFolder(file)) {
    const items = readdirSync(join(root, file), { withFileTypes: true })
      .filter(({ name }) => !/^(\.|node_modules$|dist$)/.test(name))
      .map((each) => (each.isFile() ? `- [${each.name}](${posix.basename(file)}/${each.name})` : `- ${each.name}/`))
    return `# ${file}\n\n${items.join('\n')}\n`
  }
  if (file.endsWith('.md')) return withPlayers(file)
  const fence = '`'.repeat(8)
  const language = file.match(/\.(m?js|tsx?|json|css|html|xml|ya?ml)$/)?.[1] ?? 'text'
  return `# ${file}\n\n${fence}${language}\n${read(file).trimEnd()}\n${fence}\n`
}

/** @type {(file: string) => object} */
function settingsOf(file) {
  if (file === 'docs/index.md')
    return { sidebar: false, aside: false, next: false, pageClass: 'first', titleTemplate: false }
  if (pageOf(file).startsWith('source/')) return { search: false, aside: false, prev: false, next: false }
  return pageOf(file).startsWith('examples/') ? { aside: false } : { search: file !== 'docs/README.md' }
}

/** It writes only what has changed, so that a running server reloads only that. */
export function stage() {
  /** @type {Map<string, Buffer>} */
  const staged = new Map()
  const listed = contents().flatMap(({ pages }) => pages.map(({ file }) => file))
  const files = new Set(['docs/index.md', 'release/api', ...listed])
  for (const file of files) {
    if (isPicture(file)) {
      staged.set(join(STAGED, 'public', file), readFileSync(join(root, file)))
      continue
    }
    const text = markdownOf(file)
    const settings = JSON.stringify({ origin: file, ...settingsOf(file) })
    staged.set(join(STAGED, pageOf(file)), Buffer.from(`---\n${settings}\n---\n${text}`))
    for (const token of parser.parse(text, {}).flatMap(({ children }) => children ?? [])) {
      const target = targetOf(file, token.attrGet('href') ?? token.attrGet('src') ?? '')
      if (target && !packageOfReport(target.file)) files.add(target.file)
    }
  }

  for (const [path, bytes] of staged) {
    mkdirSync(dirname(path), { recursive: true })
    if (!existsSync(path) || !bytes.equals(readFileSync(path))) writeFileSync(path, bytes)
  }
  for (const name of readdirSync(STAGED, { recursive: true, encoding: 'utf8' })) {
    const path = join(STAGED, name)
    if (!staged.has(path) && statSync(path).isFile()) rmSync(path)
  }
}
