// The pages link as files of a repository do. This turns their links into the site's.
import { isPicture, linkFrom, packageOfReport, pageOf, targetOf } from './places.mjs'

/** Anchors are made as GitHub makes them, so that one link serves both. @type {(heading: string) => string} */
export const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

/**
 * `placeOfExport` gives the place in the reference for a link to a package's report.
 * @type {(markdown: import('vitepress').MarkdownRenderer, placeOfExport: (packageName: string, text: string) => string) => void}
 */
export function rewriteLinks(markdown, placeOfExport) {
  markdown.core.ruler.push('repository-links', ({ tokens, env }) => {
    const origin = env.frontmatter?.origin
    if (!origin) return
    const inline = tokens.flatMap(({ children }) => children ?? [])
    inline.forEach((token, at) => {
      // Vue would read double braces in code as its own.
      if (token.type === 'code_inline') token.attrSet('v-pre', '')
      const target = targetOf(origin, token.attrGet('href') ?? token.attrGet('src') ?? '')
      if (!target) return
      /** A link with a `target` is left to the browser, as one to anything but a page of VitePress must be. */
      const leaveFor = (/** @type {string} */ place) => {
        token.attrSet('href', linkFrom(pageOf(origin), place))
        token.attrSet('target', '_self')
      }
      const packageName = packageOfReport(target.file)
      if (token.type === 'image') token.attrSet('src', `/${target.file}`)
      else if (packageName) leaveFor(`api/${placeOfExport(packageName, inline[at + 1].content)}`)
      else if (isPicture(target.file)) leaveFor(target.file)
      else token.attrSet('href', linkFrom(pageOf(origin), pageOf(target.file)) + target.anchor)
    })
  })
}
