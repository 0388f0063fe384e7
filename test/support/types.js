import { join } from 'node:path'
import ts from 'typescript'
import { inject } from 'vitest'
import { root, sourcesByImport } from '../../scripts/packages.mjs'

/** The file with the types of each import. `npm test` has declarations, which are far less for tsc to read than the source. */
export function typesByImport() {
  if (!inject('isBuilt')) return sourcesByImport()
  return Object.fromEntries(
    Object.keys(sourcesByImport()).map((name) => {
      const [, folder, entry = 'index'] = name.split('/')
      return [name, join(root, 'packages', folder, 'dist', `${entry}.d.ts`)]
    }),
  )
}

/** What tsc says of one file. `npm run check` covers the source that it imports. */
export function problemsIn(file) {
  const { compilerOptions } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile).config
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, root)
  options.paths = Object.fromEntries(Object.entries(typesByImport()).map(([name, types]) => [name, [types]]))
  const program = ts.createProgram([join(root, file), join(root, 'scripts/kernels.d.ts')], options)
  const problems = ts.getPreEmitDiagnostics(program, program.getSourceFile(join(root, file)))
  return problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
}
