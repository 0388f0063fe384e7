import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { openPage } from '../../../test/support/chromium.js'
import { openSite } from '../../../test/support/site.js'

const read = (...path) => readFileSync(join(root, ...path), 'utf8')
const names = readdirSync(join(root, 'examples')).filter(
  (name) => name !== 'gallery' && existsSync(join(root, 'examples', name, 'index.html')),
)

test.for(names)('%s links to the gallery, and its README says what to read', (name) => {
  expect(read('examples', name, 'index.html')).toContain('href="../gallery/"')
  expect(read('examples', name, 'README.md')).toMatch(/\bRead\b/)
})

test("the gallery pictures every example in the README's order, and opens them by key and by touch", async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 375, height: 667 }, hasTouch: true })
  const { url, close } = await openSite()
  context.onTestFinished(close)
  for (const name of names) {
    const { status, url: reached } = await fetch(`${url}${name}?size=9`, { method: 'HEAD' })
    expect([status, reached]).toEqual([200, `${url}${name}/?size=9`])
  }
  await page.goto(`${url}gallery`)
  const cards = await page.$$eval('li a', (links) =>
    links.map((link) => [link.pathname.replaceAll('/', ''), link.querySelector('img').naturalWidth]),
  )
  const inReadme = [...read('README.md').matchAll(/^\| \[.*?\]\(examples\/(.*?)\)/gm)].map(([, name]) => name)
  expect(cards).toEqual(inReadme.map((name) => [name, 640]))
  expect(inReadme.toSorted()).toEqual(names.toSorted())
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375)

  await page.keyboard.press('Tab')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await page.waitForURL(`${url}${inReadme[1]}/`)
  await page.getByText('All examples').tap()
  await page.waitForURL(`${url}gallery/`)
  expect(errors).toEqual([])
})
