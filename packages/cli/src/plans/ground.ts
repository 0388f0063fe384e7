import type { Triangles } from '@farfield/base'

/** A rectangle of the ground, in metres. */
export interface Extent {
  readonly minX: number
  readonly minZ: number
  readonly maxX: number
  readonly maxZ: number
}

/** Square pixels over an extent, with x to the right and z down. */
export class Ground {
  /** Metres across a pixel. */
  readonly pixel: number
  readonly width: number
  readonly height: number

  constructor(
    readonly extent: Extent,
    pixelsAlong: number,
  ) {
    const { minX, minZ, maxX, maxZ } = extent
    this.pixel = Math.max(maxX - minX, maxZ - minZ) / pixelsAlong
    this.width = Math.max(1, Math.round((maxX - minX) / this.pixel))
    this.height = Math.max(1, Math.round((maxZ - minZ) / this.pixel))
  }

  columnOf(x: number): number {
    return (x - this.extent.minX) / this.pixel
  }

  rowOf(z: number): number {
    return (z - this.extent.minZ) / this.pixel
  }

  xOf(column: number): number {
    return this.extent.minX + column * this.pixel
  }

  zOf(row: number): number {
    return this.extent.minZ + row * this.pixel
  }

  /** Visits each place where a triangle is over or under a pixel's centre. `upness` is the y of its unit normal. */
  forEachSurface({ positions, indices }: Triangles, visit: (pixel: number, y: number, upness: number) => void): void {
    const [us, vs, ys] = [0, 0, 0].map(() => new Float64Array(3))
    for (let at = 0; at < indices.length; at += 3) {
      for (let k = 0; k < 3; k++) {
        us[k] = this.columnOf(positions[3 * indices[at + k]]) - 0.5
        ys[k] = positions[3 * indices[at + k] + 1]
        vs[k] = this.rowOf(positions[3 * indices[at + k] + 2]) - 0.5
      }
      const area = (vs[1] - vs[0]) * (us[2] - us[0]) - (us[1] - us[0]) * (vs[2] - vs[0])
      if (area === 0) continue
      const perColumn = ((vs[1] - vs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (vs[2] - vs[0])) / area
      const perRow = ((ys[1] - ys[0]) * (us[2] - us[0]) - (us[1] - us[0]) * (ys[2] - ys[0])) / area
      const upness =
        Math.sign(area) / Math.sqrt(1 + (perColumn * perColumn + perRow * perRow) / (this.pixel * this.pixel))
      const bottom = Math.min(this.height, Math.max(vs[0], vs[1], vs[2]))
      for (let row = Math.max(0, Math.ceil(Math.min(vs[0], vs[1], vs[2]))); row < bottom; row++) {
        let left = Number.POSITIVE_INFINITY
        let right = Number.NEGATIVE_INFINITY
        for (let a = 2, b = 0; b < 3; a = b++) {
          if (vs[a] <= row === vs[b] <= row) continue
          // This rounds the same way from either end, so two triangles leave no gap along their edge.
          const u = (us[a] * (vs[b] - row) + us[b] * (row - vs[a])) / (vs[b] - vs[a])
          left = Math.min(left, u)
          right = Math.max(right, u)
        }
        for (let column = Math.max(0, Math.ceil(left)); column < Math.min(this.width, right); column++)
          visit(row * this.width + column, ys[0] + perColumn * (column - us[0]) + perRow * (row - vs[0]), upness)
      }
    }
  }
}
