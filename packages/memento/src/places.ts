import { mixHash, type Point } from '@farfield/base'

export interface Place extends Readonly<Point> {
  readonly radius: number
}

interface Placed {
  readonly place?: Place
}

interface Cell<Item> {
  readonly items: Set<Item>
  /** The last search that came here. Cells are found by a hash, so one search could come twice. */
  search: number
}

/** Spheres in square cells on the ground plane. Each size of sphere has a layer of cells at least as wide. */
export class Places<Item extends Placed> {
  private readonly layers = new Map<number, Map<number, Cell<Item>>>()
  private searches = 0

  constructor(private readonly cellSize: number) {}

  get isEmpty(): boolean {
    return this.layers.size === 0
  }

  add(item: Item, place: Place): void {
    const size = this.sizeFor(place)
    const layer = this.layers.get(size) ?? new Map<number, Cell<Item>>()
    const hash = hashOf(Math.floor(place.x / size), Math.floor(place.z / size))
    const cell = layer.get(hash) ?? { items: new Set<Item>(), search: 0 }
    cell.items.add(item)
    this.layers.set(size, layer.set(hash, cell))
  }

  delete(item: Item, place: Place): void {
    const size = this.sizeFor(place)
    const layer = this.layers.get(size)
    const hash = hashOf(Math.floor(place.x / size), Math.floor(place.z / size))
    const items = layer?.get(hash)?.items
    if (items?.delete(item) && items.size === 0) layer?.delete(hash)
    if (layer?.size === 0) this.layers.delete(size)
  }

  /** Adds the items that touch a sphere to `found`. */
  search({ x, y, z }: Point, radius: number, found: Item[]): void {
    const search = ++this.searches
    function searchCell(cell: Cell<Item> | undefined): void {
      if (!cell || cell.search === search) return
      cell.search = search
      for (const item of cell.items) {
        const place = item.place as Place
        const dx = place.x - x
        const dy = place.y - y
        const dz = place.z - z
        if (dx * dx + dy * dy + dz * dz <= (radius + place.radius) * (radius + place.radius)) found.push(item)
      }
    }
    for (const [size, layer] of this.layers) {
      const reach = radius + size / 2
      const west = Math.floor((x - reach) / size)
      const north = Math.floor((z - reach) / size)
      const across = Math.ceil((2 * reach) / size) + 1
      if (!(across * across <= layer.size)) for (const cell of layer.values()) searchCell(cell)
      else
        for (let i = 0; i < across * across; i++)
          searchCell(layer.get(hashOf(west + (i % across), north + Math.floor(i / across))))
    }
  }

  private sizeFor({ radius }: Place): number {
    let size = this.cellSize
    while (size < 2 * radius) size *= 4
    return size
  }
}

/** Thirty bits, which a Map holds unboxed. */
const hashOf = (column: number, row: number): number => mixHash(mixHash(0, column), row) >> 2
