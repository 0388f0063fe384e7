import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { root } from '../../scripts/packages.mjs'

test('misspelt fields, phases, kept names, axes and events do not compile', () => {
  const { compilerOptions } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile).config
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, root)
  const program = ts.createProgram(
    ['examples/test/misspellings.ts', 'scripts/kernels.d.ts'].map((file) => join(root, file)),
    options,
  )
  const problems = ts.getPreEmitDiagnostics(program)
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))).toEqual([])
})
