import { expect, test } from 'vitest'
import { problemsIn } from '../../../test/support/types.js'

test('results are inferred, and misspelt keys, options and dependencies do not compile', () => {
  expect(problemsIn('packages/memento/test/guide-types.ts')).toEqual([])
})
