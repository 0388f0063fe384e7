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

const command = new Command('npm run bench --')
  .description('Times Farfield beside its peers.')
  .argument('[jobs...]', 'names or prefixes, such as lod.change or soa. Default: all')
  .option('--json', 'end with one line of JSON')
  .parse()

const matches = (name: string, wanted: string): boolean =>
  jobs.some((job) => job.name === wanted) ? name === wanted : name.startsWith(wanted.replace(/\*$/, ''))

for (const wanted of command.args) {
  if (jobs.some(({ name }) => matches(name, wanted))) continue
  command.error(`error: no job starts with "${wanted}". The jobs are ${jobs.map(({ name }) => name).join(', ')}.`)
}

const results: Result[] = []
for (const job of jobs) {
  if (command.args.length > 0 && !command.args.some((wanted) => matches(job.name, wanted))) continue
  const times = 'ours' in job ? (job.skip ?? (await measure(job))) : await job.run()
  if (typeof times === 'string') {
    console.error(`${job.name} is skipped: ${times}`)
    continue
  }
  const result = toResult(job, times)
  results.push(result)
  const { ours, theirs, unit, peer, ratio, target, notes } = result
  console.log(
    `${job.name.padEnd(26)} ${`${ratio}×`.padStart(7)} (target ${target}): ${ours} ${unit} against ${theirs} for ${peer}`,
  )
  if (notes) console.log(`  ${JSON.stringify(notes)}`)
}
if (command.opts().json) console.log(JSON.stringify(results))
