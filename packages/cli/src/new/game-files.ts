import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { findPackages, type Installed, type Manifest, readPackage, SCOPE, UMBRELLA } from './installation'
import { escapeText, packageNameOf } from './names'

/** What the template calls itself. */
const TITLE = 'My game'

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

/** What npm would pack. npm treats a folder as being in development, so what builds the package is left out. */
function copyOf({ folder, manifest }: Installed): File[] {
  const files: File[] = [...manifest.files, 'LICENSE'].flatMap((path) => filesAt(folder, path))
  files.push(['package.json', jsonOf({ ...manifest, scripts: undefined, devDependencies: undefined })])
  return files.map(([path, content]) => [join(vendorOf(manifest.name), path), content])
}

/** Every file of a new game. With `isVendored` it has its own copy of Farfield, and otherwise names this version. */
export function filesOfGame(own: Installed, title: string, isVendored: boolean): File[] {
  const isUmbrella = own.manifest.name === UMBRELLA
  const template = readPackage(join(own.folder, isUmbrella ? 'packages/cli/template' : 'template'))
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

  const written = filesAt(template.folder, '').map(([path, content]): File => {
    if (path === 'package.json') return [path, jsonOf(manifest)]
    const text = String(content).replaceAll(SCOPE, isUmbrella ? `${UMBRELLA}/` : SCOPE)
    // npm leaves a .gitignore out of a tarball.
    return [path === 'gitignore' ? '.gitignore' : path, text.replaceAll(TITLE, () => escapeText(title))]
  })
  return [...written, ...copied.flatMap(copyOf)]
}
