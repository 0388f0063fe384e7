import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'

test('results are inferred, and misspelt keys, options and dependencies do not compile', () => {
  const { compilerOptions } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile).config
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, root)
  const files = ['packages/memento/test/guide-types.ts', 'scripts/kernels.d.ts'].map((file) => join(root, file))
  const problems = ts.getPreEmitDiagnostics(ts.createProgram(files, options))
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))).toEqual([])
})
