// What the build and the checks know about the workspace.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

export const SOURCE_CONDITION = '@farfield/source'

export const packageNames = () => readdirSync(join(root, 'packages')).sort()

/**
 * A package's entry points, as output name and source file.
 * @type {(folder: string) => { modules: Record<string, string>, commands: Record<string, string> }}
 */
export function entriesOf(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const modules = Object.entries(manifest.exports)
    .filter(([, target]) => target[SOURCE_CONDITION])
    .map(([path, target]) => [path === '.' ? 'index' : path.slice(2), join(folder, target[SOURCE_CONDITION])])
  const commands = Object.keys(manifest.bin ?? {}).map((name) => [name, join(folder, 'src', `${name}.ts`)])
  return { modules: Object.fromEntries(modules), commands: Object.fromEntries(commands) }
}

/**
 * The source file behind each import, such as `@farfield/lod/plugin`.
 * @type {() => Record<string, string>}
 */
export const sourcesByImport = () =>
  Object.fromEntries(
    packageNames().flatMap((name) =>
      Object.entries(entriesOf(join(root, 'packages', name)).modules).map(([entry, file]) => [
        entry === 'index' ? `@farfield/${name}` : `@farfield/${name}/${entry}`,
        file,
      ]),
    ),
  )
