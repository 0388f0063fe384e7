// Reads Tiled's maps, for the tests of their objects and of their tiles.
import { fileURLToPath } from 'node:url'
import { showProblem } from '@farfield/actors'
import { Problems, parseDocument, readSource, resolveDocuments } from '@farfield/actors/files'
import { readDocuments } from '@farfield/actors/node'
import { parseTiled } from '@farfield/actors/tiled'

export const fixtures = fileURLToPath(new URL('fixtures/tiled/', import.meta.url))

function resultOf(documents, problems) {
  const library = resolveDocuments(documents, problems)
  const actors = library.layouts[0]?.actors.map(({ id, components }) => ({
    id,
    components: Object.fromEntries(
      components.map(({ name, attributes }) => [
        name,
        Object.fromEntries(attributes.map((one) => [one.name, one.value])),
      ]),
    ),
  }))
  return { library, actors, problems: problems.list().map(showProblem) }
}

export async function fromDisk(...paths) {
  const problems = new Problems()
  return resultOf(await readDocuments(paths, problems), problems)
}

/** The first file is the map. */
export async function fromMemory(files, templates) {
  const problems = new Problems()
  const [[file, content]] = Object.entries(files)
  const read = (path) => files[path] ?? Promise.reject(new Error('no such file'))
  const source = readSource(file, content, problems)
  const map = source && (await parseTiled(source, problems, { read }))
  const others = templates ? [parseDocument(readSource('t.xml', templates, problems), problems)] : []
  return resultOf([...(map ? [map] : []), ...others], problems)
}
