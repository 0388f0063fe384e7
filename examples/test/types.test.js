import { expect, test } from 'vitest'
import { problemsIn } from '../../test/support/types.js'

test('misspelt fields, phases, kept names, axes and events do not compile', () => {
  expect(problemsIn('examples/test/misspellings.ts')).toEqual([])
})
