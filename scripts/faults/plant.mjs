// Plants faults in the packages, one at a time, and shows that the examples' law tests catch each. No file is changed.
import { startVitest } from 'vitest/node'
import { root } from '../packages.mjs'
import { faults, testOf } from './faults.mjs'

// A rare fault may take more stories to find than CI plays.
process.env.FARFIELD_SOAK ??= '2'

/** A shorter story would only take time here. */
const NO_SHRINKING = { file: 'testing/src/progress.ts', sound: 'shrinkSeconds = 20', broken: 'shrinkSeconds = 0' }

/** @type {(changes: Pick<import('./faults.mjs').Fault, 'file' | 'sound' | 'broken'>[]) => import('vite').Plugin} */
const planting = (changes) => ({
  name: 'plant a fault',
  enforce: 'pre',
  transform(code, id) {
    const change = changes.find(({ file }) => id.endsWith(`/packages/${file}`))
    return change && code.replace(change.sound, change.broken)
  },
})

/**
 * The first line of what a law said, or null if none was broken. A crash doesn't count.
 * @type {(fault: import('./faults.mjs').Fault, example: string) => Promise<string | null>}
 */
async function verdictOf(fault, example) {
  const vitest = await startVitest(
    'test',
    [testOf(example)],
    { root, watch: false, silent: true, reporters: [{}] },
    { plugins: [planting([fault, NO_SHRINKING])] },
  )
  const tests = vitest.state.getTestModules().flatMap((file) => [...file.children.allTests()])
  const messages = tests.flatMap((test) => test.result().errors ?? []).map(({ message }) => message.split('\n')[0])
  await vitest.close()
  const verdicts = messages.filter((message) => message.includes(' is broken by '))
  return (
    verdicts.find((each) => !each.includes('"no errors"') || (fault.orReports && each.includes(fault.orReports))) ??
    null
  )
}

const words = process.argv.slice(2)
const chosen = faults.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)))
let missed = 0
for (const fault of chosen) {
  console.log(`If ${fault.name}:`)
  for (const example of fault.caughtBy) {
    const verdict = await verdictOf(fault, example)
    console.log(`  ${example}: ${verdict ?? 'NO LAW WAS BROKEN.'}`)
    if (!verdict) missed++
  }
}
if (chosen.length === 0)
  console.error(`No fault has that in its name. They are:\n${faults.map(({ name }) => name).join('\n')}`)
process.exit(missed > 0 || chosen.length === 0 ? 1 : 0)
