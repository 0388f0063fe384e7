import type { Problems } from '../problems'
import { childrenOf, type Element, numberAt, textAt } from './elements'
import type { Links } from './links'

export type Size = readonly [width: number, height: number]

/** The four bits above this say how a tile is flipped. */
const ID_BITS = 0x0fffffff

/** The tilesets of a map or a template. Their files are read only if an object leaves its size to its tile. */
export class Tilesets {
  private readonly listed: { readonly first: number; readonly element: Element }[]
  private readonly tiles = new Map<Element, Map<number | undefined, Element>>()

  constructor(
    owner: Element,
    private readonly links: Links,
    private readonly problems: Problems,
  ) {
    this.listed = childrenOf(owner, 'tileset')
      .map((element) => ({ first: numberAt(element, 'firstgid', 'int', problems) ?? 1, element }))
      .sort((a, b) => a.first - b.first)
  }

  async sizeOf(gid: number): Promise<Size> {
    const { problems } = this
    const id = gid & ID_BITS
    let count = 0
    for (let high = this.listed.length; count < high; ) {
      const middle = (count + high) >> 1
      if (this.listed[middle].first <= id) count = middle + 1
      else high = middle
    }
    if (count === 0) return [0, 0]
    const { first, element } = this.listed[count - 1]
    const tileset = textAt(element, 'source') ? await this.links.open(element, 'source', 'tileset') : element
    if (!tileset) return [0, 0]
    // In a collection of images, each tile has its own size, or that of its part of an image.
    const tile = this.tilesOf(tileset).get(id - first)
    const image = tile && childrenOf(tile, 'image')[0]
    const read = (from: Element | undefined, key: string) => from && numberAt(from, key, 'float', problems)
    const side = (key: string): number =>
      read(tile, key) ?? read(tile, `image${key}`) ?? read(image, key) ?? read(tileset, `tile${key}`) ?? 0
    return [side('width'), side('height')]
  }

  private tilesOf(tileset: Element): Map<number | undefined, Element> {
    const tiles =
      this.tiles.get(tileset) ??
      new Map(childrenOf(tileset, 'tile').map((tile) => [numberAt(tile, 'id', 'int', this.problems), tile]))
    this.tiles.set(tileset, tiles)
    return tiles
  }
}
