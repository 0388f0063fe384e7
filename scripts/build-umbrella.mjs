// Builds the root package, in which `farfield/lod` is `@farfield/lod`. npm installs only the root of a git URL.
import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { entriesOf, packageNames, root, sourcesByImport } from './packages.mjs'

const stamp = join(root, 'dist/.built')

/** @type {(file: string) => number} */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0

const isFresh = () =>
  packageNames()
    .map((name) => join(root, 'packages', name, 'src'))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)))
    .every((file) => changedAt(file) < changedAt(stamp))

// pnpm runs `prepare` on every workspace install, and runs `prepack` when it needs the build. npm runs only `prepare`,
// and does so twice for a git URL.
const skip = process.argv.includes('--prepare') && (process.env.npm_config_user_agent?.startsWith('pnpm') || isFresh())

if (!skip) {
  const { bundleCode } = await import('./bundle.mjs')
  const { writeDeclarations } = await import('./declarations.mjs')
  const sources = sourcesByImport()
  const modules = Object.entries(sources).map(([name, file]) => [name.replace('@farfield/', ''), file])
  const { commands } = entriesOf(join(root, 'packages/cli'))
  await bundleCode({ ...Object.fromEntries(modules), ...commands }, sources)
  writeDeclarations({
    folderOf: (name) => join(root, 'dist/types', name),
    entryOf: (specifier) => join(root, 'dist', `${specifier.replace('@farfield/', '')}.d.ts`),
    scope: 'farfield/',
  })
  writeFileSync(stamp, '')
}
