import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { faults, testOf } from '../scripts/faults/faults.mjs'
import { root } from '../scripts/packages.mjs'

// `npm run faults` takes minutes, so this only keeps it from falling behind the source.
test.for(faults)('there is one place to plant that $name', ({ file, sound, caughtBy }) => {
  expect(readFileSync(join(root, 'packages', file), 'utf8').split(sound)).toHaveLength(2)
  expect(caughtBy.filter((example) => !existsSync(join(root, testOf(example))))).toEqual([])
})
