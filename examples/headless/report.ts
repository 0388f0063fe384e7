import type { Playthrough } from './playthrough'

/** Plays for `seconds` of simulated time. docs/reference/commands.md says what each figure means. */
export async function playAndReport(game: Playthrough, seconds: number) {
  const stepTimes = new Float32Array(Math.round(seconds * game.hertz))
  for (let i = 0; i < stepTimes.length; i++) {
    const start = performance.now()
    game.step()
    stepTimes[i] = performance.now() - start
    if (game.settle) await game.settle()
  }
  stepTimes.sort()
  const percentile = (share: number): number =>
    Number((stepTimes[Math.floor(stepTimes.length * share)] ?? 0).toFixed(4))
  const census = game.census()
  const { total, born = 0, retired = 0, implicit, live = 0, folded = 0, dead = 0 } = census
  const { peakLive = 0, folds = 0, unfolds = 0, mementoBytes = 0 } = census
  globalThis.gc?.()
  const { heapUsed, rss } = process.memoryUsage()
  return {
    total,
    born,
    retired,
    implicit,
    live,
    folded,
    dead,
    budget: game.budget,
    peakLive,
    folds,
    unfolds,
    mementoBytes,
    ...game.figures,
    stepMs: { p50: percentile(0.5), p99: percentile(0.99) },
    heapBytes: heapUsed + (game.arena?.usedBytes ?? 0) + (game.otherArenaBytes ?? 0),
    memoryBytes: rss,
    stateHash: game.hash().toString(16).padStart(8, '0'),
    kernels: game.arena?.kernels ?? 'scalar',
  }
}
