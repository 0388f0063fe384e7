// No peer streams a city, so this compares the slow steps of a long drive with the time that a step may take.
import { getHeapCodeStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import { createTrip } from '../../../examples/endless-city/sim'
import type { OwnJob } from '../job'

const KILOMETRES = 100
const STEPS_PER_KILOMETRE = 500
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
    const { game, step, settle, faults } = await createTrip({ latency: 0.2, slot })
    const times = new Float32Array(KILOMETRES * STEPS_PER_KILOMETRE)
    for (let i = 1; i <= times.length; i++) {
      const start = performance.now()
      step()
      times[i - 1] = performance.now() - start
      await settle()
      if (i === 10 * STEPS_PER_KILOMETRE || i === times.length)
        weigh(`${i / STEPS_PER_KILOMETRE} km`, game.arena.usedBytes)
    }
    const stepMs = percentilesOf(times)
    const { mementoBytes } = game.population.census()
    const notes = { ...faults, stepMs, heapBytes, codeBytes, mementoBytes, pages: slot.keys().length }
    game.dispose()
    await slot.close()
    return { ours: stepMs.p99, theirs: ALLOWED_MILLISECONDS, notes }
  },
}
