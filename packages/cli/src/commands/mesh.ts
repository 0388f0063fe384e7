import { format, parse } from 'node:path'
import type { Mesh } from '@farfield/base'
import type { Rig } from '@farfield/base/rig'
import { Command } from 'commander'
import { wholeNumber } from '../arguments'
import { checkWritable, writeBytes } from '../files'

interface Options {
  out?: string
  levels?: number
  json?: boolean
}

interface Report {
  triangles: number
  bounds: { min: readonly number[]; max: readonly number[] }
  levels: { triangles: number; error: number }[]
  bones?: number
  clips?: { name: string; seconds: number; frames: number }[]
}

const rounded = (value: number): number => Number(value.toPrecision(4))

const reportOn = ({ indices = new Uint16Array(), error = 0 }: Mesh) => ({ triangles: indices.length / 3, error })

const reportOnRig = ({ bones, clips }: Rig): Pick<Report, 'bones' | 'clips'> => ({
  bones: bones.length,
  clips: clips.map(({ name, seconds, steps }) => ({ name, seconds, frames: steps + 1 })),
})

function summarise({ bounds, levels, bones, clips = [] }: Report, file: string, bytes: number): string {
  const row = (...cells: (string | number)[]): string => cells.map((cell, i) => `${cell}`.padStart(i ? 12 : 5)).join('')
  return [
    `Bounds: (${bounds.min.map(rounded).join(', ')}) to (${bounds.max.map(rounded).join(', ')})`,
    row('Level', 'Triangles', 'Error'),
    ...levels.map(({ triangles, error }, level) => row(level, triangles, rounded(error))),
    ...(bones === undefined ? [] : [`Bones: ${bones}`]),
    ...clips.map(
      ({ name, seconds, frames }) => `Clip ${JSON.stringify(name)}: ${rounded(seconds)} s, ${frames} frames`,
    ),
    `Wrote ${file}: ${bytes} bytes.`,
  ].join('\n')
}

async function bake(file: string, { out, levels, json }: Options): Promise<void> {
  // Other commands shouldn't wait for the reader and the simplifier to load.
  const { readModelFile } = await import('@farfield/assets/node')
  const { mesh, triangles, bounds, warnings, files } = await readModelFile(file)
  const { dir, name } = parse(file)
  const target = out ?? (json ? undefined : format({ dir, name, ext: '.ffm' }))
  if (target !== undefined) await checkWritable(target, file, files)
  for (const warning of warnings) console.error(`${file}: ${warning}`)
  const { buildChain } = await import('@farfield/assets/simplify')
  const chain = await buildChain(mesh, { levels })
  const report = { triangles, bounds, levels: chain.levels.map(reportOn), ...(mesh.skin && reportOnRig(mesh.skin.rig)) }
  if (target !== undefined) {
    const { saveChain } = await import('@farfield/assets')
    const bytes = saveChain(chain)
    await writeBytes(target, bytes)
    if (!json) console.log(summarise(report, target, bytes.length))
  }
  if (json) console.log(JSON.stringify(report))
}

export const meshCommand = (): Command =>
  new Command('mesh')
    .description('Bakes a model into levels of detail, each with its error, and its rig and clips.')
    .argument('<model>', 'a .gltf or .glb file')
    .option('-o, --out <file>', 'where to write the chain (default: beside the model, as .ffm)')
    .option('--levels <n>', 'the most levels, the model itself included (default: 16)', wholeNumber(1, 31))
    .option('--json', 'print the report as JSON, and write no file unless --out is given')
    .action(bake)
