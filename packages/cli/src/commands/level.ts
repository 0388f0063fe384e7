import { format, parse, resolve } from 'node:path'
import { FarfieldError } from '@farfield/base'
import type { BakedLevel, Bounds } from '@farfield/spatial/occlusion'
import { Command, Option } from 'commander'
import { box, numbers, positiveNumber } from '../arguments'
import { checkWritable, readBytes, writeFiles } from '../files'
import { withProgress } from '../progress'

interface Options {
  out?: string
  /** False for `--no-picture`. */
  picture?: string | false
  heights?: number[]
  bounds?: Bounds
  voxel?: number
  pvs: boolean
  check?: boolean
  json?: boolean
}

const MAX_BAKED_BYTES = 1_000_000_000
const TASKS = { cells: 'Finding cells', pvs: 'Baking sight ' }

const beside = (file: string, ext: string): string => format({ dir: parse(file).dir, name: parse(file).name, ext })

function reportOn({ cells, pvs, walls }: BakedLevel) {
  const none = new Uint32Array(0)
  let pairs = 0
  for (let cell = 0; pvs && cell < pvs.cellCount; cell++) pairs += pvs.visibleFrom(cell, none)
  const [min, max] = [cells.bounds.min, cells.bounds.max].map(({ x, y, z }) => [x, y, z])
  return {
    triangles: walls.indices.length / 3,
    bounds: { min, max },
    voxelSize: cells.voxelSize,
    cells: cells.cellCount,
    portals: cells.portalCount,
    doors: cells.doors.map((name) => ({ name, portals: cells.portalsOf(name).length })),
    meanVisible: pvs ? pairs / pvs.cellCount : null,
  }
}

function summarise({ triangles, bounds, cells, portals, doors, meanVisible }: ReturnType<typeof reportOn>): string[] {
  const [min, max] = [bounds.min, bounds.max].map((corner) =>
    corner.map((value) => Number(value.toFixed(2))).join(', '),
  )
  return [
    `Bounds: (${min}) to (${max})`,
    `Found ${cells} cells and ${portals} portals among ${triangles} triangles.`,
    ...doors.map(({ name }, i) => `Door ${i + 1}: ${JSON.stringify(name)}`),
    ...(meanVisible === null ? [] : [`On average a cell sees ${meanVisible.toFixed(1)} of ${cells}.`]),
  ]
}

async function readWalls(file: string) {
  // Other commands shouldn't wait for the reader to load.
  const { readWallsFile } = await import('@farfield/assets/node')
  const walls = await readWallsFile(file)
  for (const warning of walls.warnings) console.error(`${file}: ${warning}`)
  return walls
}

async function check(file: string, { out = beside(file, '.ffl'), json }: Options): Promise<void> {
  const { loadLevel } = await import('@farfield/spatial/occlusion')
  const level = loadLevel(await readBytes(out, MAX_BAKED_BYTES), { file: out })
  if (!level.matches(await readWalls(file)))
    throw new FarfieldError(`${out}: This was baked from other walls or doors than ${file} has. Bake it again.`)
  console.log(json ? JSON.stringify(reportOn(level)) : `${out} matches ${file}.`)
}

async function bake(file: string, { out, picture, heights, bounds, voxel, pvs, json }: Options): Promise<void> {
  const walls = await readWalls(file)
  const target = out ?? (json ? undefined : beside(file, '.ffl'))
  // A level's texture may well have its name, and end in .png.
  const plans = picture === false ? undefined : (picture ?? (target && beside(target, '.cells.png')))
  for (const each of [target, plans]) if (each !== undefined) await checkWritable(each, file, walls.files)
  if (target && plans && resolve(target) === resolve(plans))
    throw new FarfieldError(`${plans}: The baked level and its picture can't be one file.`)
  const { bakeLevel } = await import('@farfield/spatial/occlusion')
  const level = await withProgress((report) =>
    bakeLevel(walls, { bounds, voxelSize: voxel, pvs, onProgress: (share, stage) => report(share, TASKS[stage]) }),
  ).catch((error) => {
    throw error instanceof FarfieldError ? new FarfieldError(`${file}: ${error.message}`) : error
  })
  const report = reportOn(level)
  for (const { name } of report.doors.filter(({ portals }) => portals === 0))
    console.error(`${file}: The door ${JSON.stringify(name)} shuts no portal, so cells are seen through it.`)
  const files: [string, Uint8Array][] = target === undefined ? [] : [[target, level.save()]]
  if (plans !== undefined) {
    const [{ drawPlans }, { findCuts }] = await Promise.all([import('../plans/draw-plans'), import('../plans/storeys')])
    files.push([plans, drawPlans(level, heights ?? findCuts(level.walls, level.cells.bounds))])
  }
  await writeFiles(files)
  const written = files.map(([name, bytes]) => `Wrote ${name}: ${bytes.length} bytes.`)
  console.log(json ? JSON.stringify(report) : [...summarise(report), ...written].join('\n'))
}

export const levelCommand = (): Command =>
  new Command('level')
    .description("Finds a level's cells, portals and doors, bakes which cells can see which, and draws their plans.")
    .argument('<level>', 'a .gltf or .glb file, in metres')
    .option('-o, --out <file>', 'where to write the baked level (default: beside the level, as .ffl)')
    .option('--picture <file>', 'where to write the plans, as PNG (default: beside the baked level, as .cells.png)')
    .option('--no-picture', 'draw no plans')
    .option('--heights <y,…>', 'where to cut the plans (default: over each of the largest floors)', numbers(16))
    .option('--bounds <x,y,z,x,y,z>', 'the least and greatest corners of the space to divide (default: all of it)', box)
    .option('--voxel <metres>', 'a smaller voxel keeps smaller holes open (default: 0.25)', positiveNumber)
    .option('--no-pvs', 'leave out which cells can see which, which takes most of the time')
    .addOption(
      new Option('--check', "bake nothing, and fail unless the baked level has this level's walls and doors").conflicts(
        ['picture', 'heights', 'bounds', 'voxel', 'pvs'],
      ),
    )
    .option('--json', 'print the report as JSON, and write only the files that --out and --picture ask for')
    .action((file: string, options: Options) => (options.check ? check(file, options) : bake(file, options)))
