import { format, parse } from 'node:path'
import { type Pvs, parsePrt } from '@farfield/spatial'
import { bakePvsOnThreads } from '@farfield/spatial/node'
import { Command } from 'commander'
import { wholeNumber } from '../arguments'
import { checkWritable, readText, writeBytes } from '../files'
import { withProgress } from '../progress'

interface Options {
  out?: string
  threads?: number
  json?: boolean
}

const MAX_BYTES = 64_000_000

/** Row i has bit j, lowest first in each byte, if cell i may see cell j. */
function rowsOf(pvs: Pvs): string[] {
  const seen = new Uint32Array(pvs.cellCount)
  return Array.from({ length: pvs.cellCount }, (_, cell) => {
    const row = Buffer.alloc((pvs.cellCount + 7) >> 3)
    for (const other of seen.subarray(0, pvs.visibleFrom(cell, seen))) row[other >> 3] |= 1 << (other & 7)
    return row.toString('base64')
  })
}

function summarise(pvs: Pvs, file: string, bytes: number): string {
  const none = new Uint32Array(0)
  let pairs = 0
  for (let cell = 0; cell < pvs.cellCount; cell++) pairs += pvs.visibleFrom(cell, none)
  return `Wrote ${file}: ${bytes} bytes. On average a cell sees ${(pairs / pvs.cellCount).toFixed(1)} of ${pvs.cellCount}.`
}

async function bake(file: string, { out, threads, json }: Options): Promise<void> {
  const layout = parsePrt(await readText(file, MAX_BYTES), { file })
  const { dir, name } = parse(file)
  const target = out ?? (json ? undefined : format({ dir, name, ext: '.pvs' }))
  if (target !== undefined) await checkWritable(target, file)
  const pvs = await withProgress((onProgress) => bakePvsOnThreads(layout, { threads, onProgress }))
  if (target !== undefined) {
    const bytes = pvs.save()
    await writeBytes(target, bytes)
    if (!json) console.log(summarise(pvs, target, bytes.length))
  }
  if (json) console.log(JSON.stringify({ cells: pvs.cellCount, rows: rowsOf(pvs) }))
}

export const pvsCommand = (): Command =>
  new Command('pvs')
    .description('Bakes which cells of a level can see which.')
    .argument('<level.prt>', 'a PRT1, PRT1-AM or PRT2 portal file')
    .option('-o, --out <file>', 'where to write the sets (default: beside the level, as .pvs)')
    .option('--threads <n>', 'how many threads bake (default: one for each core)', wholeNumber(1, 64))
    .option('--json', 'print the sets as JSON, and write no file unless --out is given')
    .action(bake)
