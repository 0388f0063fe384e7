import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Parser } from 'htmlparser2'

function readPage(html) {
  const page = { ids: new Set(), links: [] }
  let open
  const handlers = {
    onopentag(tag, { id, href, src }) {
      if (id) page.ids.add(id)
      if (tag === 'code' && open) open.isCode = true
      if ((href ?? src) === undefined) return
      const link = { tag, address: href ?? src, text: '' }
      page.links.push(link)
      if (tag === 'a') open = link
    },
    ontext(text) {
      if (open) open.text += text
    },
    onclosetag(tag) {
      if (tag === 'a') open = undefined
    },
  }
  new Parser(handlers).end(html)
  return page
}

/** Every link, picture, script and frame in a folder's pages, and the fault of each that has one. */
export function checkLinks(folder) {
  const files = new Set(readdirSync(folder, { recursive: true }).map((file) => file.replaceAll('\\', '/')))
  const pages = new Map()
  for (const file of files)
    if (/\.(html|svg)$/.test(file)) pages.set(file, readPage(readFileSync(join(folder, file), 'utf8')))

  // The site may be put under any path, so a link from the host's root is dead too.
  const BASE = 'http://site.invalid/base/'
  function faultOf(file, { tag, address, text, isCode }) {
    const { href, pathname, hash, protocol, host } = new URL(address, BASE + file)
    if (protocol === 'data:') return undefined
    if (host !== 'site.invalid') return tag === 'a' ? undefined : 'is fetched from elsewhere'
    const target = decodeURI(pathname).replace(/\/$/, '/index.html').slice('/base/'.length)
    if (!href.startsWith(BASE) || !files.has(target)) return 'leads to no file'
    if (hash && !pages.get(target)?.ids.has(decodeURIComponent(hash.slice(1)))) return 'leads to no anchor'
    // A name that its package doesn't export has been sent to the package's own page.
    const [, packageName] = target.match(/^manual\/api\/modules\/_farfield_(.*)\.html$/) ?? []
    if (packageName && isCode && /^\w+([.(<]|$)/.test(text) && text !== packageName && !file.startsWith('manual/api/'))
      return `names ${text}, which is not an export`
  }

  const links = [...pages].flatMap(([file, page]) =>
    page.links.map((link) => ({ file, ...link, fault: faultOf(file, link) })),
  )
  const faults = links.filter(({ fault }) => fault).map(({ file, address, fault }) => `${file}: ${address} ${fault}`)
  return { files, links, faults }
}
