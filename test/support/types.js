import { join } from 'node:path'
import ts from 'typescript'
import { root } from '../../scripts/packages.mjs'

/** What tsc says of one file. `npm run check` covers the source that it imports. */
export function problemsIn(file) {
  const { compilerOptions } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile).config
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, root)
  const program = ts.createProgram([join(root, file), join(root, 'scripts/kernels.d.ts')], options)
  const problems = ts.getPreEmitDiagnostics(program, program.getSourceFile(join(root, file)))
  return problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
}
