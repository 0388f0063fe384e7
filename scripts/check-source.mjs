import { readFileSync } from 'node:fs'
import { relative, sep } from 'node:path'
import ts from 'typescript'
import { root } from './packages.mjs'
import { problemsIn } from './source-rules.mjs'

const files = ts.sys.readDirectory(root, ['.ts'], [], ['packages/*/src', 'examples/*/sim'])
const problems = files.flatMap((file) =>
  problemsIn(relative(root, file).replaceAll(sep, '/'), readFileSync(file, 'utf8')),
)

for (const problem of problems) console.error(problem)
console.log(`Import floors and deterministic maths: ${problems.length} problems in ${files.length} files.`)
if (problems.length > 0 || files.length === 0) process.exit(1)
