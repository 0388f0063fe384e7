import { Command } from 'commander'
import { jobs as timedJobs } from './jobs'
import { crowdJob } from './jobs/crowd'
import { netCounts } from './jobs/net'
import { cellsJob } from './jobs/occlusion-cells'
import { sightJob } from './jobs/occlusion-sight'
import { pvsJob } from './jobs/pvs'
import { renderJob } from './jobs/render'
import { streamJob } from './jobs/stream'
import { measure, type Result, toResult } from './measure'

const jobs = [...timedJobs, ...netCounts, renderJob, crowdJob, pvsJob, sightJob, cellsJob, streamJob]

/** It writes a picture into the docs, so it runs only when it is named. */
const PLOTS = 'plots'

const command = new Command('npm run bench --')
  .description('Times Farfield beside its peers.')
  .argument(
    '[jobs...]',
    'names or prefixes, such as lod.change or soa, or plots to draw the scaling charts. Default: all jobs',
  )
  .option('--json', 'end with one line of JSON')
  .parse()

const matches = (name: string, wanted: string): boolean =>
  jobs.some((job) => job.name === wanted) ? name === wanted : name.startsWith(wanted.replace(/\*$/, ''))

const wantedJobs = command.args.filter((wanted) => wanted !== PLOTS)
for (const wanted of wantedJobs) {
  if (jobs.some(({ name }) => matches(name, wanted))) continue
  command.error(`error: no job starts with "${wanted}". The jobs are ${jobs.map(({ name }) => name).join(', ')}.`)
}

const results: Result[] = []
const failed: string[] = []
const secondsSince = (start: number): string => `${((performance.now() - start) / 1000).toFixed(1)} s`

async function run(job: (typeof jobs)[number]): Promise<void> {
  const start = performance.now()
  try {
    const times = 'ours' in job ? (job.skip ?? (await measure(job))) : await job.run()
    if (typeof times === 'string') return console.error(`${job.name} is skipped: ${times}`)
    const result = toResult(job, times)
    results.push(result)
    const { ours, theirs, unit, peer, ratio, target, notes } = result
    const figures = `${`${ratio}×`.padStart(7)} (target ${target}): ${ours} ${unit} against ${theirs} for ${peer}`
    console.log(`${job.name.padEnd(26)} ${figures} [took ${secondsSince(start)}]`)
    if (notes) console.log(`  ${JSON.stringify(notes)}`)
  } catch (error) {
    failed.push(job.name)
    console.error(`${job.name} failed after ${secondsSince(start)}:`, error)
  }
}

for (const job of jobs) {
  if (command.args.length === 0 || wantedJobs.some((wanted) => matches(job.name, wanted))) await run(job)
}
if (command.args.includes(PLOTS)) await (await import('./plots')).writePlots()
console.error(`That took ${secondsSince(0)}.${failed.length > 0 ? ` These jobs failed: ${failed.join(', ')}.` : ''}`)
if (command.opts().json) console.log(JSON.stringify(results))
if (failed.length > 0) process.exitCode = 1
