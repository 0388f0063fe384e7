// No peer streams a city, so this compares the slow steps of a long drive with the time that a step may take.
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { memoryStorage, openSlot } from '@farfield/stream/storage'
import { createTrip } from '../../../examples/endless-city/sim'
import type { OwnJob } from '../job'

const KILOMETRES = 100
const STEPS_PER_KILOMETRE = 500
const ALLOWED_MILLISECONDS = 4

export const streamJob: OwnJob = {
  name: 'stream.drive',
  peer: 'the most that a step may take, at p99',
  target: 1,
  async run() {
    setFlagsFromString('--expose-gc')
    const collect: () => void = runInNewContext('gc')
    const slot = await openSlot({ storage: memoryStorage() })
    const { game, step, settle, faults } = await createTrip({ latency: 0.2, slot })
    const times = new Float32Array(KILOMETRES * STEPS_PER_KILOMETRE)
    const heapBytes: Record<string, number> = {}
    for (let i = 1; i <= times.length; i++) {
      const start = performance.now()
      step()
      times[i - 1] = performance.now() - start
      await settle()
      if (i !== 10 * STEPS_PER_KILOMETRE && i !== times.length) continue
      collect()
      heapBytes[`${i / STEPS_PER_KILOMETRE} km`] = process.memoryUsage().heapUsed + game.arena.usedBytes
    }
    times.sort()
    const [p50, p99, max] = [0.5, 0.99, 1].map((share) => Number(times[Math.ceil(times.length * share) - 1].toFixed(3)))
    const { mementoBytes } = game.population.census()
    const notes = { ...faults, stepMs: { p50, p99, max }, heapBytes, mementoBytes, pages: slot.keys().length }
    game.dispose()
    await slot.close()
    return { ours: p99, theirs: ALLOWED_MILLISECONDS, notes }
  },
}
