import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { contents } from '../contents.mjs'
import { rewriteLinks, slugify } from '../links.mjs'
import { live, lookUpLater } from '../live.mjs'
import { EXPORTS_PAGE, pageOf } from '../places.mjs'
import { loadReference, placeOfExport } from '../reference.mjs'
import { STAGED, stage } from '../stage.mjs'

/** @type {(env: { command: string }) => Promise<import('vitepress').UserConfig<import('vitepress').DefaultTheme.Config>>} */
export default async ({ command }) => {
  const loading = loadReference()
  const reference = command === 'build' ? await loading : undefined
  stage()

  const sidebar = contents().map(({ title, pages }) => ({
    text: title,
    collapsed: pages.length > 1,
    items: [...(title === 'Reference' ? [{ title: 'Every export', file: 'release/api' }] : []), ...pages].map(
      (page) => ({ text: page.title, link: `/${pageOf(page.file)}` }),
    ),
  }))
  const nav = sidebar.slice(0, 5).map(({ text, items: [{ link }] }) => ({
    text,
    link,
    activeMatch: `^/${link.split('/')[1]}/`,
  }))

  /** A result's anchor is the export's place in the reference, to which the theme sends the reader on. */
  async function* exportsAsSections() {
    const { exports } = await loading.catch(() => ({ exports: [] }))
    for (const { entry, name, place, summary, members } of exports)
      yield { anchor: `api/${place}`, titles: [entry, name], text: [summary, ...Object.keys(members)].join(' ') }
  }

  return {
    title: 'Farfield',
    description: 'A data-oriented ECS framework that makes a frame cost what the player perceives',
    base: reference ? './' : '/manual/',
    srcDir: STAGED,
    head: [['link', { rel: 'icon', href: 'data:,' }]],
    // The site's test checks every link, with its anchor.
    ignoreDeadLinks: true,
    markdown: {
      // Only what a repository viewer also reads is Markdown here.
      attrs: false,
      emoji: false,
      anchor: { slugify },
      // On a busy machine, Shiki would give up on a line and leave it in one colour.
      codeTransformers: [{ preprocess: (_code, options) => void Object.assign(options, { tokenizeTimeLimit: 0 }) }],
      config: (markdown) =>
        rewriteLinks(markdown, reference ? (...link) => placeOfExport(reference.exports, ...link) : lookUpLater),
    },
    themeConfig: {
      nav,
      sidebar,
      search: {
        provider: 'local',
        options: {
          // The index needs the words of the code, and its colours are slow to find.
          async _render(source, env, markdown) {
            const html = await markdown.renderAsync(source.replace(/^(`{3,})\w.*/gm, '$1text'), env)
            return env.frontmatter?.search === false ? '' : html
          },
          miniSearch: {
            // @ts-expect-error VitePress splits a page itself when this returns nothing, which its types leave out.
            _splitIntoSections: (file) => (file === join(STAGED, EXPORTS_PAGE) ? exportsAsSections() : undefined),
          },
        },
      },
    },
    vite: { logLevel: 'warn', plugins: [live(loading)], build: { chunkSizeWarningLimit: 2000 } },
    buildEnd({ outDir }) {
      if (reference) cpSync(reference.folder, join(outDir, 'api'), { recursive: true })
    },
  }
}
