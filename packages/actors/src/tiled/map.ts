import type { ActorDocument, ActorEntry } from '../files/document'
import type { Source } from '../files/source'
import { LIMITS } from '../limits'
import type { Problems } from '../problems'
import { childrenOf, type Element, formatOf, numberAt, placeAt, readRoot } from './elements'
import { type Layer, layersOf, shiftOf } from './layers'
import { Links, type ReadFile } from './links'
import { type Detached, ObjectReader } from './objects'
import { PropertyReader } from './properties'
import { tileMapOf } from './tiles'
import { Tilesets } from './tilesets'

/** The options of `parseTiled`. */
export interface TiledOptions {
  /** Gives a template's or a tileset's content, or throws why it can't. Paths start where the map's own does. */
  read: ReadFile
  /** The map's absolute path. With it, a file property that leaves the map's folder and comes back is shortened. */
  path?: string
}

/** Properties in one map, counting a template's and a tile's again for each object. */
const MOST_PROPERTIES = 1_000_000

function actorOf(object: Element, id: string, { tiled, outline, properties }: Detached): ActorEntry {
  const { at } = object
  const attributes = Object.entries(tiled).map(([name, value]) => ({
    name,
    type: typeof value === 'string' ? 'string' : 'float',
    value: String(value),
    at,
  }))
  return {
    id,
    tags: /^[^!]/.test(tiled.type) ? [tiled.type] : [],
    components: [
      { name: 'Tiled', isOpen: true, attributes, at },
      { name: 'Properties', isOpen: true, attributes: properties, at },
      ...(outline ? [outline] : []),
    ],
    children: [],
    at,
    places: new Map([['id', placeAt(object, 'id')]]),
  }
}

/** Tiled accepts objects with one id, and a reference finds the first. The second of id 7 is `7#2` here. */
function idsOf(objects: readonly Element[], map: Element, problems: Problems): string[] {
  const ids = objects.map((object) => numberAt(object, 'id', 'int', problems) ?? 0)
  let nextId = ids.reduce((next, id) => Math.max(next, id + 1), numberAt(map, 'nextobjectid', 'int', problems) || 1)
  const uses = new Map<number, number>()
  return ids.map((written) => {
    const id = written || nextId++
    const use = (uses.get(id) ?? 0) + 1
    uses.set(id, use)
    return use === 1 ? `${id}` : `${id}#${use}`
  })
}

async function actorsOf(
  map: Element,
  layers: readonly Layer[],
  reader: ObjectReader,
  problems: Problems,
): Promise<ActorEntry[] | undefined> {
  const placed = layers.flatMap((layer) => {
    const shift = shiftOf(layer, map, problems)
    return childrenOf(layer.element, 'object').map((object) => ({ object, shift }))
  })
  if (placed.length > LIMITS.actors) {
    return problems.error(placed[LIMITS.actors].object.at, `This map is over the limit of ${LIMITS.actors} objects.`)
  }
  const ids = idsOf(
    placed.map(({ object }) => object),
    map,
    problems,
  )
  let properties = 0
  const actors: ActorEntry[] = []
  for (const [i, { object, shift }] of placed.entries()) {
    const detached = await reader.detach(object, shift)
    properties += detached.properties.length
    if (properties > MOST_PROPERTIES) {
      return problems.error(object.at, `This map is over the limit of ${MOST_PROPERTIES} properties in all.`)
    }
    actors.push(actorOf(object, ids[i], detached))
  }
  return actors
}

/**
 * Reads a map, in XML or JSON, as a layout for `resolveDocuments`. A template or a tileset gives a document with
 * nothing in it. Undefined if the markup is malformed, or past a limit.
 */
export async function parseTiled(
  source: Source,
  problems: Problems,
  options: TiledOptions,
): Promise<ActorDocument | undefined> {
  const root = readRoot(source, problems)
  return root && documentOf(root, source, problems, options)
}

export async function documentOf(
  root: Element,
  source: Source,
  problems: Problems,
  { read, path = source.file }: TiledOptions,
): Promise<ActorDocument | undefined> {
  const [links, properties] = [new Links(read, problems), new PropertyReader(path, problems)]
  const tilesets = new Tilesets(root, properties, links, problems)
  const reader = new ObjectReader(tilesets, properties, links, problems)
  const document = { source, format: formatOf(source), templates: [], sweeps: [], actors: null }
  if (root.name === 'template') reader.template(root, properties)
  if (root.name === 'template' || root.name === 'tileset') return document
  if (root.name !== 'map') return problems.error(root.at, "This is not one of Tiled's maps, templates or tilesets.")
  const layers = layersOf(root, problems)
  const actors = await actorsOf(root, layers, reader, problems)
  return actors && { ...document, actors, map: await tileMapOf(root, layers, tilesets, properties, problems) }
}
