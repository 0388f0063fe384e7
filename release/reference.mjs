// The API reference, as HTML.
import { join } from 'node:path'
import { Application, Converter, ReflectionKind } from 'typedoc'
import { root, sourcesByImport } from '../scripts/packages.mjs'

/** @type {(out: string) => Promise<void>} */
export async function writeReference(out) {
  const sources = Object.entries(sourcesByImport())
  const application = await Application.bootstrapWithPlugins({
    name: 'Farfield',
    entryPoints: sources.map(([, file]) => file.replaceAll('\\', '/')),
    tsconfig: join(root, 'release/tsconfig.reference.json'),
    readme: 'none',
    disableSources: true,
    excludePrivate: true,
    skipErrorChecking: true,
    logLevel: 'Error',
  })
  const names = new Map(sources.map(([name, file]) => [file.replaceAll('\\', '/'), name]))
  // A module is named as it is imported, rather than after its file.
  application.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.kindOf(ReflectionKind.Module)) return
    const file = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName
    reflection.name = names.get(file ?? '') ?? reflection.name
  })
  const project = await application.convert()
  if (!project) throw new Error('TypeDoc could not read the packages.')
  await application.generateDocs(project, out)
}
