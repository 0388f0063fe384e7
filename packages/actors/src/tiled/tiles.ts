// A map's tile layers, as plain data.
import type { TileChunk, TileLayer, TileMap } from '../library'
import { LIMITS } from '../limits'
import { type Problems, quote } from '../problems'
import { Refusal } from '../values'
import { childrenOf, type Element, numberAt, textAt } from './elements'
import { runsOf } from './field'
import { gidsOf } from './gids'
import { type Layer, orientationOf } from './layers'
import type { PropertyReader } from './properties'
import type { Tilesets } from './tilesets'

/** A rectangle of a layer's tiles, before they are decoded. */
interface Area extends Omit<TileChunk, 'runs'> {
  readonly data: Element
  readonly chunk: Element
}

/** JSON calls every layer a layer, and has the keys of XML's `<data>` in the layer itself. */
const isTileLayer = ({ element }: Layer): boolean =>
  element.name === 'layer' &&
  /^(tilelayer)?$/i.test(textAt(element, 'type').trim()) &&
  !childrenOf(element, 'object').length

function areasOf(layer: Element, map: Element, problems: Problems): Area[] {
  const [data = layer] = childrenOf(layer, 'data')
  const chunks = childrenOf(data, 'chunk')
  return (chunks.length > 0 ? chunks : [data]).flatMap((chunk) => {
    if (!chunk.text?.trim() && !textAt(chunk, 'data').trim() && !childrenOf(chunk, 'tile').length) return []
    const owner = chunk === data ? layer : chunk
    const [x = 0, z = 0] = ['x', 'y'].map((key) => numberAt(owner, key, 'coordinate', problems))
    const [width, height] = ['width', 'height'].map(
      (key) => numberAt(owner, key, 'int', problems) ?? numberAt(map, key, 'int', problems),
    )
    if (width && height) return { data, chunk, x, z, width, height }
    return problems.error(owner.at, `This ${owner.name} has tiles, so it needs a width and a height.`) ?? []
  })
}

/** Undefined if its tiles are malformed. */
async function chunkOf(
  { data, chunk, ...area }: Area,
  name: string,
  problems: Problems,
): Promise<TileChunk | undefined> {
  const { width, height } = area
  try {
    const gids = await gidsOf(data, chunk, width, width * height)
    if (gids.length === width * height) return { ...area, runs: runsOf(gids) }
    throw new Refusal(`has ${gids.length} tiles here, but its size is ${width} by ${height}.`)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return problems.error(chunk.at, `The layer ${quote(name)} ${error.cause}`)
  }
}

function boundsOf(areas: readonly Omit<TileChunk, 'runs'>[]): Pick<TileMap, 'min' | 'size'> {
  const [min, max] = [
    { x: Infinity, z: Infinity },
    { x: -Infinity, z: -Infinity },
  ]
  for (const { x, z, width, height } of areas) {
    Object.assign(min, { x: Math.min(min.x, x), z: Math.min(min.z, z) })
    Object.assign(max, { x: Math.max(max.x, x + width), z: Math.max(max.z, z + height) })
  }
  return { min, size: { x: max.x - min.x, z: max.z - min.z } }
}

/** Undefined if the map has no tile layers, or too many tiles. */
export async function tileMapOf(
  map: Element,
  all: readonly Layer[],
  tilesets: Tilesets,
  properties: PropertyReader,
  problems: Problems,
): Promise<TileMap | undefined> {
  const written = all.filter(isTileLayer).map((layer) => ({ ...layer, areas: areasOf(layer.element, map, problems) }))
  if (written.length === 0) return undefined
  const everyArea = written.flatMap(({ areas }) => areas)
  let count = 0
  for (const { width, height, chunk } of everyArea) {
    count += width * height
    if (count > LIMITS.tiles) return problems.error(chunk.at, `This map is over the limit of ${LIMITS.tiles} tiles.`)
  }
  const layers: TileLayer[] = []
  for (const { element, areas, ...inherited } of written) {
    const name = textAt(element, 'name')
    const chunks: TileChunk[] = []
    for (const area of areas) {
      const chunk = await chunkOf(area, name, problems)
      if (chunk) chunks.push(chunk)
    }
    layers.push({
      name,
      type: textAt(element, 'class'),
      ...inherited,
      properties: properties.valuesOf(element),
      chunks,
    })
  }
  const [width, height, tileWidth = 0, tileHeight = 0] = ['width', 'height', 'tilewidth', 'tileheight'].map((key) =>
    numberAt(map, key, 'int', problems),
  )
  const [staggerAxis, staggerIndex] = ['staggeraxis', 'staggerindex'].map((key) =>
    textAt(map, key).trim().toLowerCase(),
  )
  return {
    orientation: orientationOf(map),
    staggerAxis,
    staggerIndex,
    tileWidth,
    tileHeight,
    ...boundsOf(everyArea.length > 0 ? everyArea : [{ x: 0, z: 0, width: width || 1, height: height || 1 }]),
    properties: properties.valuesOf(map),
    tilesets: await tilesets.describe(),
    layers,
  }
}
