import type { ActorDocument, ActorEntry } from '../files/document'
import type { Source } from '../files/source'
import { LIMITS } from '../limits'
import type { Problems } from '../problems'
import { type Element, formatOf, numberAt, placeAt, readRoot } from './elements'
import { Links, type ReadFile } from './links'
import { type Detached, ObjectReader } from './objects'

export interface TiledOptions {
  /** Gives a template's or a tileset's content, or throws why it can't. Paths start where the map's own does. */
  read: ReadFile
  /** The map's absolute path. With it, a file property that leaves the map's folder and comes back is shortened. */
  path?: string
}

/** Properties in one map, counting a template's again for each object. */
const MOST_PROPERTIES = 1_000_000

const LAYERS = new Set(['group', 'objectgroup', 'layer'])

const objectsIn = ({ children }: Element): Element[] =>
  children.flatMap((child) => (child.name === 'object' ? child : LAYERS.has(child.name) ? objectsIn(child) : []))

function actorOf(object: Element, id: number, { tiled, properties }: Detached): ActorEntry {
  const { at } = object
  const attributes = Object.entries(tiled).map(([name, value]) => ({
    name,
    type: typeof value === 'string' ? 'string' : 'float',
    value: String(value),
    at,
  }))
  return {
    id: String(id),
    tags: /^[^!]/.test(tiled.type) ? [tiled.type] : [],
    components: [
      { name: 'Tiled', isOpen: true, attributes, at },
      { name: 'Properties', isOpen: true, attributes: properties, at },
    ],
    children: [],
    at,
    places: new Map([['id', placeAt(object, 'id')]]),
  }
}

async function actorsOf(map: Element, reader: ObjectReader, problems: Problems): Promise<ActorEntry[] | undefined> {
  const objects = objectsIn(map)
  if (objects.length > LIMITS.actors) {
    return problems.error(objects[LIMITS.actors].at, `This map is over the limit of ${LIMITS.actors} objects.`)
  }
  const ids = objects.map((object) => numberAt(object, 'id', 'int', problems) ?? 0)
  let nextId = ids.reduce((next, id) => Math.max(next, id + 1), numberAt(map, 'nextobjectid', 'int', problems) || 1)
  let properties = 0
  const actors: ActorEntry[] = []
  for (const [i, object] of objects.entries()) {
    const detached = await reader.detach(object)
    properties += detached.properties.length
    if (properties > MOST_PROPERTIES) {
      return problems.error(object.at, `This map is over the limit of ${MOST_PROPERTIES} properties in all.`)
    }
    actors.push(actorOf(object, ids[i] || nextId++, detached))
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
  const reader = new ObjectReader(root, path, new Links(read, problems), problems)
  const document = { source, format: formatOf(source), templates: [], sweeps: [], actors: null }
  if (root.name === 'template') reader.template(root, path)
  if (root.name === 'template' || root.name === 'tileset') return document
  if (root.name !== 'map') return problems.error(root.at, "This is not one of Tiled's maps, templates or tilesets.")
  const actors = await actorsOf(root, reader, problems)
  return actors && { ...document, actors }
}
