// The Farfield that this command came with: the umbrella, or single packages that lie side by side.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { FarfieldError } from '@farfield/base'

export interface Manifest {
  name: string
  version: string
  files: string[]
  dependencies: Record<string, string>
  devDependencies: Record<string, string>
  peerDependencies?: Record<string, string>
  peerDependenciesMeta?: Record<string, unknown>
}

export interface Installed {
  readonly folder: string
  readonly manifest: Manifest
}

export const UMBRELLA = 'farfield'
export const SCOPE = '@farfield/'

export const readPackage = (folder: string): Installed => ({
  folder,
  manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')),
})

/** The named packages, and the peers that they can't do without. */
export function findPackages(own: Installed, names: readonly string[]): Installed[] {
  if (own.manifest.name === UMBRELLA) return [own]
  const wanted = new Set(names)
  const found: Installed[] = []
  for (const name of wanted) {
    const folder = join(own.folder, '..', name.slice(SCOPE.length))
    if (!existsSync(join(folder, 'dist/index.d.ts'))) {
      throw new FarfieldError(
        `${folder}: The game needs a copy of ${name}, but it isn't built here. In a checkout, run npm run build. Otherwise install it beside ${own.manifest.name}.`,
      )
    }
    const sibling = readPackage(folder)
    const { peerDependencies = {}, peerDependenciesMeta = {} } = sibling.manifest
    for (const peer of Object.keys(peerDependencies))
      if (peer.startsWith(SCOPE) && !peerDependenciesMeta[peer]) wanted.add(peer)
    found.push(sibling)
  }
  return found
}
