/** Lists the skipped tests with their reasons. With FARFIELD_FORBID_SKIPS set, a skip fails the run. */
export default class SkipReporter {
  onTestRunEnd(modules) {
    const tests = modules.flatMap((module) => [...module.children.allTests()])
    const inState = (state) => tests.filter((test) => test.result().state === state)
    const skipped = inState('skipped')
    const reasons = new Set(skipped.map((test) => test.result().note))
    for (const reason of [...reasons].filter(Boolean)) {
      console.log(`Skipped: ${reason}`)
      for (const test of skipped.filter((test) => test.result().note === reason)) console.log(`  ${test.fullName}`)
    }
    if (skipped.length && process.env.FARFIELD_FORBID_SKIPS) {
      console.log('FARFIELD_FORBID_SKIPS is set, so a skipped test fails the run.')
      process.exitCode = 1
    }
    console.log(`${inState('passed').length} passed, ${inState('failed').length} failed, ${skipped.length} skipped`)
  }
}
