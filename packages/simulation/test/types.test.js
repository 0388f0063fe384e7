import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'

test('parts are typed by the options, and misspelt options, phases, tables and axes do not compile', () => {
  const { compilerOptions } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile).config
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, root)
  const program = ts.createProgram(
    ['packages/simulation/test/usage.ts', 'scripts/kernels.d.ts'].map((file) => join(root, file)),
    options,
  )
  const problems = ts.getPreEmitDiagnostics(program)
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))).toEqual([])
})
