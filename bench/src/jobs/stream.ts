// No peer streams a city, so this compares the slow steps of a long drive with the time that a step may take.
import { ok } from 'node:assert'
import { getHeapCodeStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import { createTrip } from '../../../examples/endless-city/sim'
import { Car } from '../../../examples/endless-city/sim/kinds'
import { createAutopilot } from '../autopilot'
import type { OwnJob } from '../job'

const KILOMETRES = 100
/** At a mean of 10 m/s. A car that needs more is stuck. */
const MOST_STEPS = KILOMETRES * 3000
const ALLOWED_MILLISECONDS = 4

function percentilesOf(times: Float32Array) {
  times.sort()
  const [p50, p99, max] = [0.5, 0.99, 1].map((share) => Number(times[Math.ceil(times.length * share) - 1].toFixed(3)))
  return { p50, p99, max }
}

export const streamJob: OwnJob = {
  name: 'stream.drive',
  peer: 'the most that a step may take, at p99',
  target: 1,
  async run() {
    setFlagsFromString('--expose-gc')
    const collect: () => void = runInNewContext('gc')
    const heapBytes: Record<string, number> = {}
    const codeBytes: Record<string, number> = {}
    function weigh(when: string, arenaBytes: number): void {
      collect()
      heapBytes[when] = process.memoryUsage().heapUsed + arenaBytes
      codeBytes[when] = getHeapCodeStatistics().code_and_metadata_size
    }
    // The other jobs' peers are on the heap too, and so is compiled code. These figures let a reader take them out.
    weigh('before', 0)
    const slot = await openSlot({ storage: createMemoryStorage() })
    const { game, settle, faults } = await createTrip({ latency: 0.2, slot })
    const { dt } = game.scheduler.time
    const autopilot = createAutopilot(game)
    const times = new Float32Array(MOST_STEPS)
    let [steps, dents] = [0, 0]
    game.population.onEffect(({ kept: before }, after) => {
      if (after.Body.dents !== before.Body.dents) dents++
    }, Car)
    for (const kilometres of [10, KILOMETRES]) {
      while (autopilot.metres() < 1000 * kilometres) {
        ok(steps < MOST_STEPS, `The car is stuck after ${autopilot.metres()} m.`)
        const input = autopilot.steer()
        const start = performance.now()
        game.step(dt, input)
        times[steps++] = performance.now() - start
        await settle()
      }
      weigh(`${kilometres} km`, game.arena.usedBytes)
    }
    ok(dents > 0, 'The car hit nothing.')
    const stepMs = percentilesOf(times.subarray(0, steps))
    const drive = { steps, dents, meanSpeed: Math.round(autopilot.metres() / (steps * dt)) }
    const { mementoBytes } = game.population.census()
    const notes = { ...faults, ...drive, stepMs, heapBytes, codeBytes, mementoBytes, pages: slot.keys().length }
    game.dispose()
    await slot.close()
    return { ours: stepMs.p99, theirs: ALLOWED_MILLISECONDS, notes }
  },
}
