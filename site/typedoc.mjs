// The API reference, as HTML.
import { join } from 'node:path'
import { Application, Comment, Converter, JSX, ReflectionKind } from 'typedoc'
import { root } from '../scripts/packages.mjs'
import { publicEntries } from './reference.mjs'

/** @type {(project: import('typedoc').ProjectReflection, router: import('typedoc').Router) => import('./reference.mjs').Export[]} */
const listExports = (project, router) =>
  (project.children ?? []).flatMap((entry) =>
    (entry.children ?? []).map((child) => {
      // What two entries both export is described in only one of them.
      const described = /** @type {typeof child} */ (child.isReference() ? child.getTargetReflectionDeep() : child)
      const members = (described.children ?? []).filter((member) => router.hasUrl(member))
      return {
        entry: entry.name,
        name: child.name,
        place: router.getFullUrl(described),
        summary: Comment.combineDisplayParts((described.comment ?? described.signatures?.[0].comment)?.summary),
        members: Object.fromEntries(members.map((member) => [member.name, router.getFullUrl(member)])),
      }
    }),
  )

/**
 * Each page links back to the `manual`, if there is one, whose address is relative to `out`. Returns the exports.
 * @type {(out: string, options?: { manual?: string }) => Promise<import('./reference.mjs').Export[]>}
 */
export async function writeReference(out, { manual } = {}) {
  const sources = Object.entries(publicEntries())
  const application = await Application.bootstrapWithPlugins({
    name: 'Farfield',
    entryPoints: sources.map(([, file]) => file.replaceAll('\\', '/')),
    tsconfig: join(root, 'site/tsconfig.reference.json'),
    readme: 'none',
    disableSources: true,
    excludePrivate: true,
    skipErrorChecking: true,
    hideGenerator: true,
    includeHierarchySummary: false,
    highlightLanguages: ['typescript'],
    logLevel: 'Error',
  })
  const names = new Map(sources.map(([name, file]) => [file.replaceAll('\\', '/'), name]))
  // A module is named as it is imported, rather than after its file.
  application.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.kindOf(ReflectionKind.Module)) return
    const file = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName
    reflection.name = names.get(file ?? '') ?? reflection.name
  })
  if (manual)
    application.renderer.hooks.on('content.begin', ({ relativeURL }) =>
      JSX.createElement(
        'p',
        null,
        JSX.createElement('a', { href: relativeURL(`${manual}index.html`) }, '← The manual'),
      ),
    )
  // The renderer knows where things lie only while it runs.
  /** @type {import('./reference.mjs').Export[]} */
  let exports = []
  application.renderer.postRenderAsyncJobs.push(async ({ project }) => {
    const { router } = application.renderer
    if (router) exports = listExports(project, router)
  })
  const project = await application.convert()
  if (!project) throw new Error('TypeDoc could not read the packages.')
  await application.generateDocs(project, out)
  return exports
}
