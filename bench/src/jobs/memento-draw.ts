import { deepStrictEqual, ok } from 'node:assert'
import { createArena, finishHash, mixHash } from '@farfield/base'
import { createDrawBatch } from '@farfield/memento'
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { defineJob, sumOf } from '../job'

const THINGS = 100_000
const WORLD_SEED = 7
const KEYS = ['width', 'height', 'depth', 'yaw', 'hue', 'wear', 'lean', 'age']
const MIN = 2
const MAX = 12

function summarize(seeds: Uint32Array, columns: Float64Array[]) {
  const shares = columns.map((column) => column.map((value) => (value - MIN) / (MAX - MIN)))
  return {
    seeds,
    means: shares.map((column) => sumOf(column) / THINGS),
    meanSquares: shares.map((column) => sumOf(column.map((share) => share * share)) / THINGS),
  }
}

const draw = defineJob<ReturnType<typeof summarize>>({
  name: 'memento.draw',
  peer: 'pure-rand, hashed seed',
  target: 4,
  runsPerRound: 20,
  ours() {
    const arena = createArena()
    const batch = createDrawBatch({ capacity: THINGS, arena })
    const seeds = arena.allocate(Uint32Array, THINGS)
    const columns = KEYS.map(() => arena.allocate(Float64Array, THINGS))
    const prefix = [WORLD_SEED]
    return {
      run() {
        batch.seedsFrom(prefix, 0, THINGS, seeds)
        for (let k = 0; k < KEYS.length; k++) batch.between(seeds, KEYS[k], MIN, MAX, THINGS, columns[k])
      },
      answer: () => summarize(seeds.slice(), columns),
    }
  },
  theirs() {
    const seeds = new Uint32Array(THINGS)
    const columns = KEYS.map(() => new Float64Array(THINGS))
    // The peer also hashes the prefix only once, and takes the cheaper of its two kinds of float.
    const prefix = [1, WORLD_SEED, 1].reduce(mixHash, 0)
    return {
      run() {
        for (let i = 0; i < THINGS; i++) {
          const seed = finishHash(mixHash(prefix, i), 4)
          const generator = xoroshiro128plus(seed)
          seeds[i] = seed
          for (let k = 0; k < columns.length; k++) columns[k][i] = MIN + (MAX - MIN) * uniformFloat32(generator)
        }
      },
      answer: () => summarize(seeds, columns),
    }
  },
  /** The generators differ, so the draws agree only in distribution. */
  compare(ours, theirs) {
    deepStrictEqual(ours.seeds, theirs.seeds)
    for (const moment of ['means', 'meanSquares'] as const) {
      const isClose = ours[moment].every((value, k) => Math.abs(value - theirs[moment][k]) < 0.006)
      ok(isClose, `The ${moment} differ: ${ours[moment]} against ${theirs[moment]}.`)
    }
    return undefined
  },
})

export const drawJobs = [draw]
