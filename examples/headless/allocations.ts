import type { HeapProfiler } from 'node:inspector'
import { Session } from 'node:inspector/promises'
import type { Playthrough } from './playthrough'

const SAMPLING = {
  samplingInterval: 16,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
}
const MOST_STEPS = 3000
const STEADY_STEPS = 200

/** What V8's own functions allocate belongs to their caller, and so does what an inlined function allocates. */
function bytesIn(node: HeapProfiler.SamplingHeapProfileNode, counts: RegExp, callerUrl = ''): number {
  const url = node.callFrame.url || callerUrl
  return node.children.reduce((sum, child) => sum + bytesIn(child, counts, url), counts.test(url) ? node.selfSize : 0)
}

function transitionsOf(game: Playthrough): number {
  const { folds = 0, unfolds = 0 } = game.census()
  return folds + unfolds
}

const medianOf = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1]

/** The bytes that the median step allocates, of those in which nothing folds or unfolds. */
export async function weighSteadyStep(game: Playthrough): Promise<{ packages: number; all: number }> {
  const session = new Session()
  const packages: number[] = []
  const all: number[] = []
  session.connect()
  for (let step = 0; step < MOST_STEPS && all.length < STEADY_STEPS; step++) {
    const before = transitionsOf(game)
    await session.post('HeapProfiler.startSampling', SAMPLING)
    game.step()
    const { profile } = await session.post('HeapProfiler.stopSampling')
    const isSteady = transitionsOf(game) === before
    await game.settle?.()
    if (!isSteady) continue
    packages.push(bytesIn(profile.head, /\/packages\//))
    // Leaves out what asking the profiler allocates.
    const calls = profile.head.children.flatMap(function stepsIn(node): HeapProfiler.SamplingHeapProfileNode[] {
      return node.callFrame.functionName === weighSteadyStep.name ? node.children : node.children.flatMap(stepsIn)
    })
    all.push(calls.reduce((sum, call) => sum + bytesIn(call, /^file:/), 0))
  }
  session.disconnect()
  return { packages: medianOf(packages), all: medianOf(all) }
}
