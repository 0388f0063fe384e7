import { readFileSync } from 'node:fs'
import { relative, sep } from 'node:path'
import ts from 'typescript'
import { root } from './packages.mjs'
import { circlesIn, problemsIn } from './source-rules.mjs'

const files = ts.sys.readDirectory(root, ['.ts', '.tsx'], [], ['packages/*/src', 'examples/*/sim'])
const texts = new Map(files.map((file) => [relative(root, file).replaceAll(sep, '/'), readFileSync(file, 'utf8')]))
const problems = [...[...texts].flatMap(([path, text]) => problemsIn(path, text)), ...circlesIn(texts)]

for (const problem of problems) console.error(problem)
console.log(
  `Import floors, import circles and deterministic maths: ${problems.length} problems in ${files.length} files.`,
)
if (problems.length > 0 || files.length === 0) process.exit(1)
