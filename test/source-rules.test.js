import { expect, test } from 'vitest'
import { problemsIn } from '../scripts/source-rules.mjs'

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
