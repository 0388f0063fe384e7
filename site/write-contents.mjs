// Rewrites the index of the manual that readers of the repository see.
import { writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { root } from '../scripts/packages.mjs'
import { contents } from './contents.mjs'

const sections = contents().map(({ title, pages }) => {
  const items = pages.map((page) => `- [${page.title}](${posix.relative('docs', page.file)})\n`)
  return `## ${title}\n\n${items.join('')}`
})
const opening = `# The manual

These are all the pages, in the order to learn them, and [the first](index.md) says what Farfield is for. \`npm start\`
serves them as a site, with search, the examples to play, and a page for [every export](../release/api).
`
writeFileSync(join(root, 'docs/README.md'), [opening, ...sections].join('\n'))
