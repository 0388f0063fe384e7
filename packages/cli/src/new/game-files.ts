import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { FarfieldError } from '@farfield/base'
import { findPackages, type Installed, type Manifest, readPackage, SCOPE, UMBRELLA } from './installation'
import { escapeText, packageNameOf } from './names'

/** What the template calls itself. */
const TITLE = 'My game'
const TEMPLATE_IN_UMBRELLA = 'packages/cli/template'

type File = [path: string, content: string | Uint8Array]

const jsonOf = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
const vendorOf = (name: string): string => `vendor/${name.replace(SCOPE, `${UMBRELLA}-`)}`

/** The files at or below a path in a folder. */
function filesAt(folder: string, path: string): File[] {
  const whole = join(folder, path)
  if (!existsSync(whole)) return []
  if (!statSync(whole).isDirectory()) return [[path, readFileSync(whole)]]
  return readdirSync(whole).flatMap((name) => filesAt(folder, join(path, name)))
}

/**
 * What npm would pack, less what would run by mistake: npm would build the package, and the game's Vite and vitest would
 * take the template's page and test for the game's.
 */
function copyOf({ folder, manifest }: Installed): File[] {
  const files: File[] = [...manifest.files, 'LICENSE']
    .filter((path) => path !== TEMPLATE_IN_UMBRELLA)
    .flatMap((path) => filesAt(folder, path))
  files.push(['package.json', jsonOf({ ...manifest, scripts: undefined, devDependencies: undefined })])
  return files.map(([path, content]) => [join(vendorOf(manifest.name), path), content])
}

/** Every file of a new game. With `isVendored` it has its own copy of Farfield, and otherwise names this version. */
export function filesOfGame(own: Installed, title: string, isVendored: boolean): File[] {
  const isUmbrella = own.manifest.name === UMBRELLA
  const folder = join(own.folder, isUmbrella ? TEMPLATE_IN_UMBRELLA : 'template')
  if (!existsSync(folder))
    throw new FarfieldError(
      `${own.folder}: A game's copy of Farfield has no template. Use the Farfield that it came from.`,
    )
  const template = readPackage(folder)
  const { dependencies, devDependencies } = template.manifest
  const names = Object.keys({ ...dependencies, ...devDependencies })
  const copied = isVendored
    ? findPackages(
        own,
        names.filter((name) => name.startsWith(SCOPE)),
      )
    : []

  if (isUmbrella) {
    for (const name of names.filter((name) => name.startsWith(SCOPE))) {
      delete dependencies[name]
      delete devDependencies[name]
    }
    dependencies[UMBRELLA] = '*'
  }
  for (const section of [dependencies, devDependencies])
    for (const name in section) if (section[name] === '*') section[name] = `^${own.manifest.version}`
  for (const {
    manifest: { name },
  } of copied)
    (name in devDependencies ? devDependencies : dependencies)[name] = `file:${vendorOf(name)}`
  const manifest: Manifest = { ...template.manifest, name: packageNameOf(title, [UMBRELLA, ...names]) }

  const written = filesAt(folder, '').map(([path, content]): File => {
    if (path === 'package.json') return [path, jsonOf(manifest)]
    const text = String(content).replaceAll(SCOPE, isUmbrella ? `${UMBRELLA}/` : SCOPE)
    // npm leaves a .gitignore out of a tarball.
    return [path === 'gitignore' ? '.gitignore' : path, text.replaceAll(TITLE, () => escapeText(title))]
  })
  return [...written, ...copied.flatMap(copyOf)]
}
