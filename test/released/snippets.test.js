// A program that follows the released manual keeps working.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import ts from 'typescript'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { needsBrowser, printedBy } from '../../release/test/project.js'
import { root } from '../../scripts/packages.mjs'
import { typesByImport } from '../support/types.js'
import { bundle, createFolder, readFixture, withUmbrella, writeFiles } from './released.js'

const folder = createFolder(afterAll)
const snippets = readFixture('text').snippets.map((each) => ({ ...each, file: each.name.replace(/\W/g, '-') }))
writeFiles(folder, Object.fromEntries(snippets.map(({ file, code }) => [`${file}.ts`, `${code}\nexport {}`])))

const forNode = snippets.filter(({ code }) => !needsBrowser(code))
const entries = forNode.map(({ file }) => `${file}.ts`)
beforeAll(() => bundle(folder, entries))

test.concurrent.for(forNode)('$name prints what it did', async ({ file, code }, { expect }) => {
  const { stdout } = await promisify(execFile)(process.execPath, [`out/${file}.js`], { cwd: folder })
  expect(stdout.trim(), code).toBe(printedBy(code))
})

test('every snippet still typechecks', () => {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile)
  const three = join(root, 'packages/three/node_modules/@types/three')
  const paths = Object.entries({
    ...withUmbrella(typesByImport()),
    three,
    'three/addons/*': join(three, 'examples/jsm/*'),
  })
  const options = {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, root).options,
    noUnusedLocals: false,
    noUnusedParameters: false,
    noImplicitReturns: false,
    typeRoots: [join(root, 'node_modules/@types')],
    paths: Object.fromEntries(paths.map(([name, file]) => [name, [file]])),
  }
  const files = snippets.map(({ file }) => join(folder, `${file}.ts`))
  const program = ts.createProgram(files, options)
  // Only the snippets, since the packages have a check of their own.
  const problems = files.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)))
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => folder, getNewLine: () => '\n' }
  expect(ts.formatDiagnostics(problems, host)).toBe('')
  expect(files.length).toBeGreaterThan(20)
})
