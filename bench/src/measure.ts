import { deepStrictEqual } from 'node:assert'
import { fork } from 'node:child_process'
import type { Job, OwnJob, Times } from './job'

export interface Result {
  job: string
  peer: string
  ours: number
  theirs: number
  unit: Times['unit']
  /** Above 1 is in our favour. */
  ratio: number
  target: number
  notes?: Record<string, unknown>
}

function start(job: Job, side: 'ours' | 'theirs') {
  const child = fork(new URL('contender.js', import.meta.url), [job.name, side], {
    execArgv: ['--max-old-space-size=6144', ...process.execArgv],
    serialization: 'advanced',
  })
  const reply = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const onExit = (status: number | null): void =>
        reject(new Error(`${job.name}: ${side} ended with status ${status}.`))
      child.once('exit', onExit).once('message', ({ value }: { value: unknown }) => {
        child.off('exit', onExit)
        resolve(value)
      })
    })
  return {
    ready: reply(),
    ask(request: 'warm up' | 'time' | 'answer'): Promise<unknown> {
      child.send(request)
      return reply()
    },
    stop: () => child.connected && child.disconnect(),
  }
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]
const rounded = (value: number): number => Number(value.toPrecision(3))

export function toResult({ name, peer, target }: Job | OwnJob, { ours, theirs, unit = 'ms', notes }: Times): Result {
  return {
    job: name,
    peer,
    ours: rounded(ours),
    theirs: rounded(theirs),
    unit,
    ratio: rounded(theirs / ours),
    target,
    notes,
  }
}

/** Each side has its own process, and their rounds take turns, so that a busy moment slows both. */
export async function measure(job: Job): Promise<Times> {
  const { rounds = 15, warmUps = 3, compare = deepStrictEqual } = job
  const sides = [start(job, 'ours'), start(job, 'theirs')]
  try {
    await Promise.all(sides.map(({ ready }) => ready))
    const times: number[][] = [[], []]
    // What isn't timed may run on both sides at once.
    const askBoth = (request: 'warm up' | 'answer') => Promise.all(sides.map((side) => side.ask(request)))
    for (let round = 0; round < warmUps; round++) await askBoth('warm up')
    for (let round = 0; round < rounds; round++) {
      for (const [i, side] of sides.entries()) times[i].push((await side.ask('time')) as number)
    }
    const [ourAnswer, theirAnswer] = await askBoth('answer')
    const notes = compare(ourAnswer, theirAnswer) ?? undefined
    const [ours, theirs] = times.map(median)
    return { ours, theirs, notes }
  } finally {
    for (const side of sides) side.stop()
  }
}
