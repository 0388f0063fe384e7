import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { packageNames, root } from '../../scripts/packages.mjs'
import { run } from './project.js'

const listed = await run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard', '*.md')
const files = listed.split('\n').filter((file) => existsSync(join(root, file)))
const pages = new Map(files.map((file) => [join(file), readPage(readFileSync(join(root, file), 'utf8'))]))

/** Anchors are made as GitHub makes them. */
function readPage(text) {
  const tokens = new MarkdownIt().parse(text, {})
  const anchors = new Set()
  for (const { children } of tokens.filter((_, i) => tokens[i - 1]?.type === 'heading_open')) {
    const heading = children.map(({ content }) => content.toLowerCase()).join('')
    const slug = heading.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-')
    let anchor = slug
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`
    anchors.add(anchor)
  }
  const inline = tokens.flatMap(({ children }) => children ?? [])
  const targets = inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
  return { anchors, links: targets.filter((target) => !/^\w+:/.test(target)).map(decodeURI) }
}

test('every relative link and anchor in the Markdown files resolves', () => {
  const links = [...pages].flatMap(([file, page]) => page.links.map((link) => [file, link]))
  const broken = links.filter(([file, link]) => {
    const [path, anchor] = link.split('#')
    const target = path ? join(dirname(file), path) : file
    return anchor ? !pages.get(target)?.anchors.has(anchor) : !existsSync(join(root, target))
  })
  expect(broken).toEqual([])
  expect(links.length).toBeGreaterThan(100)
})

test('the README leads to an index of every page of the manual, and there is a page for each package', () => {
  const titles = { cli: 'commands', crowd: 'crowds', rapier: 'physics' }
  const manual = files.filter((file) => file.startsWith('docs/'))
  const index = 'docs/README.md'
  expect(pages.get('README.md').links).toContain(index)
  const listed = [index, ...pages.get(join(index)).links.map((link) => `docs/${link}`)]
  const missing = manual.filter((file) => !listed.includes(file))
  expect(missing, 'After adding a page, run npm run contents').toEqual([])
  const hasPage = (name) => manual.some((file) => file.endsWith(`/${titles[name] ?? name}.md`))
  expect(packageNames().filter((name) => !hasPage(name))).toEqual([])
})
