// Each package's public interface as text, so that any change to it shows in a diff. It needs the packages built.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor'
import { entriesOf, packageNames, root } from '../scripts/packages.mjs'

/** @type {(name: string) => string} */
export const reportFileOf = (name) => join(root, 'release/api', `${name}.api.md`)

/** @type {(name: string) => string[]} */
const entriesIn = (name) => Object.keys(entriesOf(join(root, 'packages', name)).modules)

/** API Extractor reads one entry, so this one has the others as namespaces. @type {(name: string) => string} */
const wholeOf = (name) => join(root, 'packages', name, '.whole.d.ts')

/** @type {(entry: string) => string} */
const exportOf = (entry) =>
  entry === 'index'
    ? "export * from './dist/index.js'"
    : `export * as entry_${entry.replaceAll('-', '_')} from './dist/${entry}.js'`

/** @type {(name: string, folder: string) => ExtractorConfig} */
const configOf = (name, folder) =>
  ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'packages', name, 'package.json'),
    configObject: {
      projectFolder: join(root, 'packages', name),
      mainEntryPointFilePath: wholeOf(name),
      newlineKind: 'lf',
      compiler: {
        // It would otherwise check all of three.js's types and the DOM's, only for warnings that are dropped.
        overrideTsconfig: {
          compilerOptions: { strict: true, module: 'nodenext', types: [], skipLibCheck: true },
          files: [wholeOf(name)],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: folder,
        reportTempFolder: folder,
        includeForgottenExports: true,
      },
    },
  })

/** By package. @type {() => Record<string, string>} */
export function createReports() {
  const names = packageNames().filter((name) => entriesIn(name).length > 0)
  const folder = mkdtempSync(join(tmpdir(), 'farfield-api-'))
  try {
    for (const name of names) writeFileSync(wholeOf(name), entriesIn(name).map(exportOf).join('\n'))
    const compilerState = CompilerState.create(configOf(names[0], folder), {
      additionalEntryPoints: names.map(wholeOf),
    })
    return Object.fromEntries(
      names.map((name) => {
        Extractor.invoke(configOf(name, folder), {
          compilerState,
          localBuild: true,
          messageCallback(message) {
            if (message.logLevel === 'error') throw new Error(message.formatMessageWithLocation(root))
            message.handled = true
          },
        })
        // Whether something has a comment is no part of the interface.
        const report = readFileSync(join(folder, `${name}.api.md`), 'utf8')
        return [name, report.replace(/^ *\/\/ (@public|\(undocumented\)|\(No @packageDoc).*\n/gm, '')]
      }),
    )
  } finally {
    for (const path of [folder, ...names.map(wholeOf)]) rmSync(path, { recursive: true, force: true })
  }
}
