import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { FarfieldError } from '@farfield/base'
import { findPackages, type Installed, type Manifest, SCOPE, UMBRELLA } from './installation'
import { escapeText, packageNameOf } from './names'

/** What the template calls itself. */
const TITLE = 'My game'
const TEMPLATE_IN_UMBRELLA = 'packages/cli/template'

/** Each template is some folders, laid over one another. They share all but the drawing. */
const LAYERS = {
  webgl2: ['common', 'plain', 'webgl2'],
  three: ['common', 'plain', 'three'],
  react: ['common', 'react'],
}

export type Template = keyof typeof LAYERS
export const TEMPLATES = Object.keys(LAYERS) as Template[]

type File = [path: string, content: string | Uint8Array]

const jsonOf = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
const isManifest = ([path]: File): boolean => path === 'package.json'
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

/** The first of the manifests, with the dependencies of them all in the order that npm keeps. */
function mergeManifests(files: readonly File[]): Manifest {
  const all: Manifest[] = files.filter(isManifest).map(([, content]) => JSON.parse(String(content)))
  const merge = (section: 'dependencies' | 'devDependencies') =>
    Object.fromEntries(all.flatMap((each) => Object.entries(each[section] ?? {})).sort(([a], [b]) => (a < b ? -1 : 1)))
  return { ...all[0], dependencies: merge('dependencies'), devDependencies: merge('devDependencies') }
}

/** Every file of a new game. With `isVendored` it has its own copy of Farfield, and otherwise names this version. */
export function filesOfGame(own: Installed, title: string, isVendored: boolean, template: Template = 'webgl2'): File[] {
  const isUmbrella = own.manifest.name === UMBRELLA
  const folder = join(own.folder, isUmbrella ? TEMPLATE_IN_UMBRELLA : 'template')
  if (!existsSync(folder))
    throw new FarfieldError(
      `${own.folder}: A game's copy of Farfield has no template. Use the Farfield that it came from.`,
    )
  const files = LAYERS[template].flatMap((layer) => filesAt(join(folder, layer), ''))
  const manifest = mergeManifests(files)
  const { dependencies, devDependencies } = manifest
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
  manifest.name = packageNameOf(title, [UMBRELLA, ...names])

  const written = files
    .filter((file) => !isManifest(file))
    .map(([path, content]): File => {
      const text = String(content).replaceAll(SCOPE, isUmbrella ? `${UMBRELLA}/` : SCOPE)
      // npm leaves a .gitignore out of a tarball.
      return [path === 'gitignore' ? '.gitignore' : path, text.replaceAll(TITLE, () => escapeText(title))]
    })
  // Vite treats linked packages apart from installed ones, so a package that is added later would get peers of its own.
  if (isVendored) written.push(['.npmrc', 'install-links=true\n'])
  return [['package.json', jsonOf(manifest)], ...written, ...copied.flatMap(copyOf)]
}
