// One pass of tsc writes the declarations of every package, which is many times faster than bundling each one's.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import ts from 'typescript'
import { root, sourcesByImport } from './packages.mjs'

/** @type {(from: string, to: string) => string} */
const specifierOf = (from, to) =>
  `./${relative(dirname(from), to)
    .replaceAll(sep, '/')
    .replace(/(\.d)?\.ts$/, '.js')}`

/** @type {(file: string, text: string) => void} */
function write(file, text) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
}

/** @type {(source: string) => string[]} */
const packageAndPathOf = (source) => {
  const [name, , ...path] = relative(join(root, 'packages'), source).split(sep)
  return [name, join(...path).replace(/\.ts$/, '.d.ts')]
}

/**
 * `folderOf` gives where a package's declarations go, and `entryOf` the file that an import such as `@farfield/lod`
 * leads to. `scope` replaces `@farfield/` in imports.
 * @type {(options: { folderOf(name: string): string, entryOf(specifier: string): string, scope: string }) => void}
 */
export function writeDeclarations({ folderOf, entryOf, scope }) {
  const sources = sourcesByImport()
  const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile)
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root)
  const program = ts.createProgram([...fileNames, ...Object.values(sources)], {
    ...options,
    paths: Object.fromEntries(Object.entries(sources).map(([name, file]) => [name, [file]])),
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
  })
  /** @type {Set<string>} */
  const reached = new Set(Object.values(sources))
  /** @type {(source: string) => string} */
  const targetOf = (source) => {
    const [name, path] = packageAndPathOf(source)
    return join(folderOf(name), path)
  }

  /** Node's resolution needs whole file names. @type {(source: string, specifier: string) => string} */
  function rewrite(source, specifier) {
    if (!specifier.startsWith('.')) return specifier.replace('@farfield/', scope)
    const path = resolve(dirname(source), specifier)
    const other = existsSync(`${path}.ts`) ? `${path}.ts` : join(path, 'index.ts')
    if (packageAndPathOf(other)[0] !== packageAndPathOf(source)[0])
      throw new Error(`The types of ${source} need ${other}, which its package doesn't export.`)
    reached.add(other)
    return specifierOf(source, other).replace('./../', '../')
  }

  // The set grows as it is read, so only what an entry's types lead to is written.
  for (const source of reached) {
    const { diagnostics } = program.emit(program.getSourceFile(source), (_, text) => {
      const imports = /^((?:import|export|\}) ?[^'"\n]*from )['"]([^'"]+)['"]|(\bimport\()['"]([^'"]+)['"]/gm
      write(
        targetOf(source),
        text.replace(imports, (_, from, first, call, second) => `${from ?? call}'${rewrite(source, first ?? second)}'`),
      )
    })
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)))
  }
  for (const [specifier, source] of Object.entries(sources))
    write(entryOf(specifier), `export * from '${specifierOf(entryOf(specifier), targetOf(source))}'\n`)
}
