import { pow } from '@farfield/base'
import type { Kind } from './kind'
import type { MeshWriter } from './mesh-writer'
import type { Placement } from './placement'

/** The top, the bottom, and the four corners of the waist. */
const CORNERS = [0, 1, 0, 0, -1, 0, 1, 0, 1, 1, 0, -1, -1, 0, -1, -1, 0, 1]
const TRIANGLES = [0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 2, 1, 3, 2, 1, 4, 3, 1, 5, 4, 1, 2, 5]

export const CLUMP_VERTICES = 6
export const CLUMP_CORNERS = 24

/** What is far away is mostly seen from the side, so its cover from above counts for less. */
const FROM_ABOVE = 0.6

const vertex = /* @__PURE__ */ new Float64Array(9)

/**
 * Small things that are close together, drawn as one double pyramid. It is as tall as they are and as wide as covers
 * what they covered, so a crowd keeps its density. Collapsing edges would shrink each thing to nothing instead.
 */
export class Clump {
  private count = 0
  /** Of the things' centres. */
  private west = Number.POSITIVE_INFINITY
  private east = Number.NEGATIVE_INFINITY
  private north = Number.POSITIVE_INFINITY
  private south = Number.NEGATIVE_INFINITY
  private bottom = Number.POSITIVE_INFINITY
  private top = Number.NEGATIVE_INFINITY
  private girth = 0
  /** The things' silhouettes along all three axes. It weights the sums below. */
  private area = 0
  private waist = 0
  private red = 0
  private green = 0
  private blue = 0

  add(kind: Kind, placement: Placement): void {
    const { centre, scale, basis, tint } = placement
    const { areas, color, waist } = kind.silhouette
    const rise = placement.riseOf(kind)
    const area =
      Math.abs(areas[0] * scale[1] * scale[2]) +
      FROM_ABOVE * Math.abs(areas[1] * scale[0] * scale[2]) +
      Math.abs(areas[2] * scale[0] * scale[1])
    this.count++
    this.west = Math.min(this.west, centre[0])
    this.east = Math.max(this.east, centre[0])
    this.north = Math.min(this.north, centre[2])
    this.south = Math.max(this.south, centre[2])
    this.bottom = Math.min(this.bottom, centre[1] - rise)
    this.top = Math.max(this.top, centre[1] + rise)
    this.girth = Math.max(this.girth, placement.girthOf(kind))
    this.area += area
    this.waist += area * (centre[1] + waist * scale[1] * basis[4])
    this.red += area * (color[0] * tint[0] + color[3])
    this.green += area * (color[1] * tint[1] + color[4])
    this.blue += area * (color[2] * tint[2] + color[5])
  }

  write(writer: MeshWriter): void {
    const { count, area, top, bottom } = this
    const halfX = (this.east - this.west) / 2 + this.girth
    const halfZ = (this.south - this.north) / 2 + this.girth
    // At a share k of its full width, the clump covers k² × plan from above and k × sides from the two sides.
    const plan = FROM_ABOVE * 4 * halfX * halfZ
    const sides = (halfX + halfZ) * (top - bottom)
    const box = plan + 2 * sides
    // Things that are scattered in a box hide one another.
    const cover = count === 1 ? area : box * (1 - pow(Math.max(0, 1 - area / count / box), count))
    const share = Math.min(1, (Math.sqrt(sides * sides + 4 * plan * cover) - sides) / (2 * plan)) || 0
    const weight = area > 0 ? 1 / area : 0
    const waist = Math.min(top, Math.max(bottom, this.waist * weight))
    vertex[6] = this.red * weight
    vertex[7] = this.green * weight
    vertex[8] = this.blue * weight
    writer.addTriangles(TRIANGLES, false)
    for (let at = 0; at < CORNERS.length; at += 3) {
      vertex[0] = (this.west + this.east) / 2 + CORNERS[at] * share * halfX
      vertex[1] = at === 0 ? top : at === 3 ? bottom : waist
      vertex[2] = (this.north + this.south) / 2 + CORNERS[at + 2] * share * halfZ
      // A ball's normals, however flat the clump, since it stands for things that face every way.
      for (let axis = 0; axis < 3; axis++) vertex[3 + axis] = CORNERS[at + axis]
      writer.addVertex(vertex)
    }
  }
}
