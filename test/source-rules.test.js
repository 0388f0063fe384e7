import { expect, test } from 'vitest'
import { circlesIn, problemsIn } from '../scripts/source-rules.mjs'

test.each([
  ['packages/lod/src/a.ts', "import { x } from '@farfield/spatial'", 'spatial is not below it'],
  ['packages/base/src/a.ts', "export type { X } from '@farfield/soa/plugin'", 'soa is not below it'],
  ['packages/lod/src/a.ts', "await import('@farfield/soa')", 'imports only base'],
  ['packages/lod/src/index.ts', "export * from './plugin'", 'only the plugin entry'],
  ['packages/lod/src/a.ts', "import '../../spatial/src/grid'", 'outside its package'],
  ['packages/collective/src/a.ts', "import 'bitecs'", 'only soa/src/bitecs.ts'],
  ['examples/game/sim/a.ts', "import '../view/main'", 'must not import the view'],
  ['examples/game/sim/a.ts', '\nconst y = Math.sin(1)', 'a.ts:2: Math.sin'],
  ['packages/lod/src/a.ts', 'const { floor, hypot: length } = Math', 'Math.hypot'],
  ['packages/lod/src/a.ts', 'const alias = Math', 'Math.[…]'],
  ['packages/lod/src/a.ts', 'y **= 2', '** differs'],
  ['packages/lod/src/a.ts', 'Math.random()', 'Math.random'],
])('%s may not say: %s', (path, text, message) => {
  expect(problemsIn(path, text)).toEqual([expect.stringContaining(message)])
})

test.each([
  ['packages/lod/src/plugin.ts', "import '@farfield/soa'"],
  ['packages/lod/src/a.ts', '/** Math.sin */ Math.sqrt(Math.PI)'],
  ['packages/webgl2/src/a.ts', 'Math.sin(2 ** 3)'],
])('%s may say: %s', (path, text) => {
  expect(problemsIn(path, text)).toEqual([])
})

const filesOf = (texts) => new Map(Object.entries(texts).map(([file, text]) => [`packages/lod/src/${file}`, text]))

test.each([
  "import { a } from '../a'",
  "import type { A } from '../a'",
  "import { type A } from '../a.js'",
  "export type { A } from '../a'",
  "export type * from '../a'",
  "export * as a from '../a'",
  "type A = import('../a').A",
  "await import('../a')",
])('a circle that is closed by %s is printed', (text) => {
  const files = filesOf({
    'index.ts': "import './a'",
    'a.ts': "import './b'",
    'b/index.ts': "import './c'",
    'b/c.ts': text,
  })
  expect(circlesIn(files)).toEqual([
    'packages/lod/src/a.ts: it is in the import circle a.ts → b/index.ts → b/c.ts → a.ts.',
  ])
})

test('a circle through a component is found too', () => {
  expect(circlesIn(filesOf({ 'a.ts': "import './b'", 'b.tsx': "import './a'" }))).toHaveLength(1)
})

test('two ways to one file are no circle, and nor is an import in a comment', () => {
  const files = filesOf({ 'a.ts': "import './b'\nimport './c'", 'b.ts': "import './c'", 'c.ts': "// import './a'" })
  expect(circlesIn(files)).toEqual([])
})
