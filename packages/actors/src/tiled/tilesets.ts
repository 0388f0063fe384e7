import { countUpTo } from '../files/source'
import type { Tileset } from '../library'
import { LIMITS } from '../limits'
import type { Problems } from '../problems'
import { childrenOf, type Element, numberAt, placeAt, textAt, typeOf } from './elements'
import { ID_BITS } from './field'
import type { Links } from './links'
import type { Properties, PropertyReader } from './properties'

export type Size = readonly [width: number, height: number]

/** What a tile hands down to its objects. */
export interface Tile {
  readonly type: string
  readonly size: Size
  readonly properties: Properties
}

interface Opened {
  readonly root: Element
  readonly reader: PropertyReader
  readonly tiles: ReadonlyMap<number, Element>
}

/** XML has an element for it, and JSON a key. */
const imageOf = (owner: Element): string =>
  childrenOf(owner, 'image').map((image) => textAt(image, 'source'))[0] ?? textAt(owner, 'image')

/** The tilesets of a map or a template. Each one's file is read when it is first needed. */
export class Tilesets {
  private readonly listed: { readonly first: number; readonly element: Element; opened?: Promise<Opened | undefined> }[]
  private readonly firsts: number[]
  private readonly tiles = new Map<number, Tile>()

  constructor(
    owner: Element,
    private readonly reader: PropertyReader,
    private readonly links: Links,
    private readonly problems: Problems,
  ) {
    this.listed = childrenOf(owner, 'tileset')
      .map((element) => ({ first: numberAt(element, 'firstgid', 'int', problems) ?? 1, element }))
      .sort((a, b) => a.first - b.first)
    this.firsts = this.listed.map(({ first }) => first)
  }

  /** Undefined if its tileset is missing, which is an error only if the tile has to give a size. */
  async tileOf(gid: number, isSizeNeeded: boolean): Promise<Tile | undefined> {
    const id = gid & ID_BITS
    const index = countUpTo(this.firsts, id) - 1
    if (index < 0 || this.tiles.has(id)) return this.tiles.get(id)
    const { first, element } = this.listed[index]
    const opened = await this.open(index)
    if (!opened && isSizeNeeded)
      this.problems.error(
        placeAt(element, 'source'),
        "An object takes its size from this tileset, which can't be read.",
      )
    if (!opened) return undefined
    const { root, reader, tiles } = opened
    // In a collection of images, each tile has its own size, or that of its part of an image.
    const tile = tiles.get(id - first)
    const image = tile && childrenOf(tile, 'image')[0]
    const read = (from: Element | undefined, key: string) => from && numberAt(from, key, 'float', this.problems)
    const side = (key: string): number =>
      read(tile, key) ?? read(tile, `image${key}`) ?? read(image, key) ?? read(root, `tile${key}`) ?? 0
    const size = [side('width'), side('height')] as const
    this.tiles.set(id, { type: tile ? typeOf(tile) : '', size, properties: tile ? reader.read(tile) : new Map() })
    return this.tiles.get(id)
  }

  /** Those that can be read, as plain data. */
  async describe(): Promise<Tileset[]> {
    const described: Tileset[] = []
    let count = 0
    for (const [index, { first }] of this.listed.entries()) {
      const opened = await this.open(index)
      if (!opened) continue
      const { root, reader, tiles } = opened
      count += tiles.size
      if (count > LIMITS.elements) {
        const cause = `This map's tilesets are over the limit of ${LIMITS.elements} described tiles.`
        return this.problems.error(this.listed[index].element.at, cause) ?? []
      }
      const [columns, tileWidth, tileHeight, margin, spacing] = [
        'columns',
        'tilewidth',
        'tileheight',
        'margin',
        'spacing',
      ].map((key) => numberAt(root, key, 'int', this.problems) ?? 0)
      described.push({
        name: textAt(root, 'name'),
        firstGid: first,
        image: reader.rebase(imageOf(root)),
        ...{ columns, tileWidth, tileHeight, margin, spacing },
        tiles: Array.from(tiles, ([id, tile]) => ({
          id,
          type: typeOf(tile),
          image: reader.rebase(imageOf(tile)),
          properties: reader.valuesOf(tile),
        })),
      })
    }
    return described
  }

  private open(index: number): Promise<Opened | undefined> {
    this.listed[index].opened ??= this.read(this.listed[index].element)
    return this.listed[index].opened
  }

  private async read(element: Element): Promise<Opened | undefined> {
    const source = textAt(element, 'source').trim()
    const root = source ? await this.links.open(element, 'source', 'tileset') : element
    if (!root) return undefined
    const tiles = childrenOf(root, 'tile').map(
      (tile) => [numberAt(tile, 'id', 'int', this.problems) ?? 0, tile] as const,
    )
    return { root, reader: source ? this.reader.forFile(source) : this.reader, tiles: new Map(tiles) }
  }
}
