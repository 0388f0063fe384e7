// Declarations are not needed to run, so they are built apart from the code.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeDeclarations } from './declarations.mjs'
import { packageNames, root } from './packages.mjs'

/** @type {(name: string) => string} */
const folderOf = (name) => join(root, 'packages', name, 'dist/types')

for (const name of packageNames()) rmSync(folderOf(name), { recursive: true, force: true })
writeDeclarations({
  folderOf,
  entryOf(specifier) {
    const [, name, entry = 'index'] = specifier.split('/')
    return join(root, 'packages', name, 'dist', `${entry}.d.ts`)
  },
  scope: '@farfield/',
})
