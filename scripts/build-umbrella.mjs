// Builds the root package, in which `farfield/lod` is `@farfield/lod`. npm installs only the root of a git URL.
import { join } from 'node:path'
import { entriesOf, root, sourcesByImport } from './packages.mjs'

// pnpm runs `prepare` on every workspace install, and runs `prepack` when it needs the build. npm runs only `prepare`.
const skip = process.argv.includes('--unless-pnpm') && process.env.npm_config_user_agent?.startsWith('pnpm')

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
}
