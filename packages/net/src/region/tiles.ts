// A region asks its neighbours for ghosts by the tile: a cube that is a whole share of a chunk's side.
import type { Point } from '@farfield/base'
import type { Chart } from './chart'

/** A tile's sphere reaches past its corners, to take in what has come over a border and is yet to be handed over. */
const REACH = 1

export class Tiles {
  readonly size: number
  readonly radius: number

  constructor(
    private readonly chart: Chart,
    range: number,
  ) {
    const { chunkSize, halo } = chart.map
    this.size = chunkSize / Math.ceil(chunkSize / (2 * Math.max(range, halo?.metres ?? 0)))
    this.radius = REACH * this.size
  }

  /** The layer about the plane is centred on it, so that a flat world needs only the one. */
  keyAt(point: Point): string {
    const { size, chart } = this
    return `${Math.floor(point.x / size)},${Math.floor(point[chart.down] / size)},${Math.round(point[chart.up] / size) + 0}`
  }

  centreOf(key: string): Point {
    const { size, chart } = this
    const [column, row, layer] = key.split(',').map(Number)
    return { x: (column + 0.5) * size, y: 0, z: 0, [chart.down]: (row + 0.5) * size, [chart.up]: layer * size }
  }

  /** Those that a square about a point touches, in the point's layer. */
  near(point: Point, reach: number): string[] {
    const { size, chart } = this
    const keys: string[] = []
    const layer = Math.round(point[chart.up] / size) + 0
    for (let column = Math.floor((point.x - reach) / size); column * size <= point.x + reach; column++)
      for (let row = Math.floor((point[chart.down] - reach) / size); row * size <= point[chart.down] + reach; row++)
        keys.push(`${column},${row},${layer}`)
    return keys
  }

  /** The other regions' tiles that are within the map's halo of this one's chunks. */
  ofHalo(): string[] {
    const { chart } = this
    const { chunkSize, halo } = chart.map
    const keys = new Set<string>()
    const last = halo && !chart.isAlone ? Math.ceil(halo.extent / chunkSize) : 0
    const reach = chunkSize / 2 + (halo?.metres ?? 0) - 1e-6
    for (let column = -last; column < last; column++) {
      for (let row = -last; row < last; row++) {
        const centre = { x: (column + 0.5) * chunkSize, y: 0, z: 0, [chart.down]: (row + 0.5) * chunkSize }
        if (chart.ownerOf(column, row) !== chart.name || chart.ownersNear(centre, reach).size === 1) continue
        for (const key of this.near(centre, reach)) if (!chart.ownsPoint(this.centreOf(key))) keys.add(key)
      }
    }
    return [...keys]
  }
}
