// The process of one side of one job. It runs a round each time that it is asked.
import type { Contender, Job } from './job'
import { jobs } from './jobs'

const [name, side] = process.argv.slice(2) as [string, 'ours' | 'theirs']
const job = jobs.find((candidate) => candidate.name === name) as Job

function runRound(contender: Contender): number {
  const runs = contender.runsPerRound ?? job.runsPerRound
  let total = 0
  for (let i = 0; i < runs; i++) {
    contender.prepare?.()
    const start = performance.now()
    contender.run()
    total += performance.now() - start
  }
  return total / runs
}

const contender = await job[side]()
// With one instance, V8 folds constants that it could not in a real game.
const decoy = side === 'ours' || job.peer === 'itself' ? await job[side]() : null

process.on('message', async (request) => {
  if (request === 'warm up' && decoy) runRound(decoy)
  process.send?.({ value: request === 'answer' ? await contender.answer() : runRound(contender) })
})
process.send?.({ value: 'ready' })
