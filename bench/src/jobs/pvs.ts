// No peer runs on Node, so this compares with the CPU time that a native tool was recorded as taking.
import { ok } from 'node:assert'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bakePvs, parsePrt } from '@farfield/spatial'
import type { OwnJob } from '../job'
import { checkSightlines, countBits, countPairs } from '../sightlines'

const SIGHTLINES = process.env.FARFIELD_SOAK ? 500_000 : 100_000

const rounded = (value: number): number => Number(value.toPrecision(3))

function bakeLevel(file: string) {
  const reference: { rows: string[]; toolSeconds: number } = JSON.parse(
    readFileSync(file.replace(/prt$/, 'pvs.json'), 'utf8'),
  )
  const before = process.cpuUsage()
  const layout = parsePrt(readFileSync(file, 'utf8'), { file })
  const pvs = bakePvs(layout)
  const { user, system } = process.cpuUsage(before)
  const [pairs, theirPairs] = [countPairs(pvs), countBits(reference.rows)]
  const sampled = checkSightlines(layout, pvs, SIGHTLINES)
  ok(pairs <= theirPairs, `${file} has ${pairs} visible pairs, against the reference's ${theirPairs}.`)
  ok(sampled.missed.length === 0, `${file} lacks the visible pairs ${JSON.stringify(sampled.missed)}.`)
  const ms = rounded((user + system) / 1000)
  return {
    cells: pvs.cellCount,
    ms,
    theirMs: rounded(reference.toolSeconds * 1000),
    ratio: rounded((reference.toolSeconds * 1000) / ms),
    pairs,
    theirPairs,
    sampledPairs: sampled.pairs,
    bytes: pvs.save().length,
  }
}

export const pvsJob: OwnJob = {
  name: 'pvs.bake',
  peer: 'ericw-tools vis, as recorded, on the level with the median ratio',
  target: 2,
  run() {
    const data = process.env.FARFIELD_DATA
    if (!data) return 'it needs outside data. Set FARFIELD_DATA to its folder.'
    const folder = join(data, 'portals')
    const levels = readdirSync(folder)
      .filter((name) => name.endsWith('.prt'))
      .map((name) => ({ name, ...bakeLevel(join(folder, name)) }))
    // One level takes most of the time, so a ratio of totals would speak for that level alone.
    const ranked = levels.toSorted((a, b) => a.ratio - b.ratio)
    const median = ranked[(ranked.length - 1) >> 1]
    const range = [ranked[0].ratio, ranked[ranked.length - 1].ratio]
    return { ours: median.ms, theirs: median.theirMs, notes: { median: median.name, range, levels } }
  },
}
