import { resolve } from 'node:path'
import { type Actor, type ActorGroup, type Library, type Problem, showProblem } from '@farfield/actors'
import { Problems, resolveDocuments } from '@farfield/actors/files'
import { readDocuments } from '@farfield/actors/node'
import { type TileMap, tileFieldOf } from '@farfield/actors/tiled'
import { FarfieldError } from '@farfield/base'
import { createTiling } from '@farfield/spatial'
import { Command } from 'commander'

interface Options {
  templates?: string[]
  tag?: string
  tiles?: boolean
  strict?: boolean
  json?: boolean
}

async function read(paths: readonly string[]): Promise<{ library: Library; problems: Problem[] }> {
  const found = new Problems()
  const library = resolveDocuments(await readDocuments(paths, found), found)
  const problems = found.list()
  for (const problem of problems) console.error(showProblem(problem))
  return { library, problems }
}

/** With `--templates` first, the option takes every file. */
function pathsOf(files: readonly string[], templates: readonly string[] = []): string[] {
  if (files.length + templates.length === 0) throw new FarfieldError('error: Name a file to read.')
  return [...templates, ...files]
}

function layoutAmong({ layouts }: Library, paths: readonly string[]): ActorGroup {
  const named = layouts.filter(({ file }) => paths.some((path) => resolve(path) === resolve(file)))
  if (named.length === 1) return named[0]
  if (named.length === 0) throw new FarfieldError(`${paths.at(-1)}:1:1: error: This is not a layout.`)
  throw new FarfieldError(`${named[1].file}:1:1: error: This is a second layout, after ${named[0].file}. Name one.`)
}

const isError = ({ severity }: Problem): boolean => severity === 'error'

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** What an actor has only by default is left out. */
const placementOf = ({ parent, position, rotation, scale }: Actor) => ({
  ...(parent === null ? {} : { parent }),
  ...(position.some(Boolean) ? { position } : {}),
  ...(rotation.some(Boolean) ? { rotation } : {}),
  ...(scale === 1 ? {} : { scale }),
})

const jsonOf = (actor: Actor) => ({
  id: actor.id,
  template: actor.template,
  ...placementOf(actor),
  components: Object.fromEntries(
    actor.components.map(({ name, attributes }) => [
      name,
      Object.fromEntries(attributes.map((attribute) => [attribute.name, attribute.value])),
    ]),
  ),
})

/** Each layer's tiles as rows over the whole map. */
function tilesOf(map: TileMap) {
  const tiling = createTiling({ shape: 'square', min: map.min, size: map.size })
  const { x: width, z: height } = map.size
  const rowsOf = (field: Uint32Array | Uint8Array): number[][] =>
    Array.from({ length: height }, (_, row) => [...field.subarray(row * width, (row + 1) * width)])
  const layers = map.layers.map((layer) => {
    const { gids, flips } = tileFieldOf(layer, tiling)
    return { ...layer, chunks: undefined, gids: rowsOf(gids), flips: rowsOf(flips) }
  })
  return { ...map, layers }
}

/** Escapes control characters, which a terminal would obey. */
const plain = (text: string): string => JSON.stringify(text).slice(1, -1)

const linesOf = (actor: Actor): string[] => [
  plain(
    [actor.id, ...(actor.template ? [`(${actor.template})`] : []), ...actor.tags.map((tag) => `#${tag}`)].join(' '),
  ),
  ...Object.entries(placementOf(actor)).map(([key, value]) => `  ${key} ${JSON.stringify(value)}`),
  ...actor.components.flatMap(({ name, attributes }) => [
    `  ${plain(name)}`,
    ...attributes.map(({ name, value, origin, template = '' }) => {
      return `    ${plain(name)} = ${JSON.stringify(value)} (${origin === 'template' ? plain(template) : origin})`
    }),
  ]),
]

const withTemplates = (command: Command): Command =>
  command
    .option('--templates <file...>', 'files or folders of templates and style guides')
    .option('--json', 'print one line of JSON')

export const checkCommand = (): Command =>
  withTemplates(new Command('check'))
    .description('Lists every problem in templates and layouts.')
    .argument('[file...]', 'files, or folders of them')
    .option('--strict', 'fail on warnings too')
    .action(async (files: string[], { templates, strict, json }: Options) => {
      const paths = pathsOf(files, templates)
      const { library, problems } = await read(paths)
      const errors = problems.filter(isError).length
      const counts = {
        template: library.templates.length,
        layout: library.layouts.length,
        actor: library.layouts.reduce((sum, { actors }) => sum + actors.length, 0),
        error: errors,
        warning: problems.length - errors,
      }
      if (problems.length === 0 && counts.template + counts.layout === 0) {
        console.error(`${paths.at(-1)}:1:1: warning: There are no templates or layouts here.`)
      }
      const listed = problems.map(({ severity, at: { file, line, column }, cause }) => ({
        severity,
        file,
        line,
        column,
        cause,
      }))
      const pairs = Object.entries(counts)
      console.log(
        json
          ? JSON.stringify({
              ...Object.fromEntries(pairs.map(([noun, count]) => [`${noun}s`, count])),
              problems: listed,
            })
          : pairs.map(([noun, count]) => counted(count, noun)).join(', '),
      )
      if (errors > 0 || (strict && problems.length > 0)) process.exitCode = 1
    })

export const resolveCommand = (): Command =>
  withTemplates(new Command('resolve'))
    .description("Prints a layout's actors, with their templates applied.")
    .argument('[file...]', 'one layout, and any files or folders of templates')
    .option('--tag <tag>', 'only the actors with this tag')
    .option('--tiles', "also a Tiled map's tile layers")
    .action(async (files: string[], { templates, tag, tiles, json }: Options) => {
      const paths = pathsOf(files, templates)
      const { library, problems } = await read(paths)
      if (problems.some(isError)) {
        process.exitCode = 1
        return
      }
      const layout = layoutAmong(library, files.length > 0 ? files : paths)
      const actors = layout.actors.filter(({ tags }) => tag === undefined || tags.includes(tag))
      if (tag !== undefined && actors.length === 0) {
        console.error(`${layout.file}:1:1: warning: No actor here has the tag ${JSON.stringify(tag)}.`)
      }
      const map = tiles && layout.map ? tilesOf(layout.map) : undefined
      const rows = map?.layers.flatMap(({ name, gids }) => [
        `Layer ${plain(name)}`,
        ...gids.map((row) => `  ${row.join(' ')}`),
      ])
      console.log(
        json
          ? JSON.stringify({ actors: actors.map(jsonOf), map })
          : [...actors.flatMap(linesOf), ...(rows ?? [])].join('\n'),
      )
    })
