import { expect, test } from 'vitest'
import { problemsIn } from '../../../test/support/types.js'

test('parts are typed by the options, and misspelt options, phases, tables and axes do not compile', () => {
  expect(problemsIn('packages/simulation/test/usage.ts')).toEqual([])
})
