// Finds the first triangle on a line, in the trees that the depth buffer draws from.
import { checkNumber, type Point } from '@farfield/base'
import { type Body, type Obstacles, settle } from './obstacles'
import { LINKS, MOST_WAITING, PACKET_WORDS } from './triangle-tree'

/** Each triangle counts as larger by this share, so that no line slips between two that share an edge. */
const OVERLAP = 1e-9
/** A box's half sizes were rounded to f32, so each counts as larger by this share of its size and place. */
const ROUNDING = 2e-7

// The line's start and its whole length along each axis, and then the share of it that is clear so far.
const [START, SPAN, CLEAR] = [0, 3, 6]

export class Rays {
  private readonly inWorld = new Float64Array(6)
  /** Among the corners of the body that is being searched. */
  private readonly line = new Float64Array(7)
  private readonly waiting = new Int32Array(MOST_WAITING)
  private readonly searchBody = (body: Body): void => {
    if (!body.isSolid) return
    if (body.isStale) settle(body)
    this.enter(body)
    this.searchTree(body.shape.words, body.shape.links)
  }

  constructor(private readonly obstacles: Obstacles) {}

  cast(from: Point, to: Point): number {
    const { inWorld, line } = this
    inWorld[0] = from.x
    inWorld[1] = from.y
    inWorld[2] = from.z
    inWorld[3] = to.x - from.x
    inWorld[4] = to.y - from.y
    inWorld[5] = to.z - from.z
    const length = Math.sqrt(inWorld[3] * inWorld[3] + inWorld[4] * inWorld[4] + inWorld[5] * inWorld[5])
    if (!(length < Infinity))
      for (const [end, point] of Object.entries({ start: from, end: to }))
        for (const axis of ['x', 'y', 'z'] as const) checkNumber(`The ${axis} of a ray's ${end}`, point[axis])
    line[CLEAR] = Infinity
    this.obstacles.bodies.forEach(this.searchBody)
    return line[CLEAR] <= 1 ? line[CLEAR] * length : Infinity
  }

  private enter({ x, y, z, scale, basis, shape: { origin } }: Body): void {
    const { inWorld, line } = this
    for (let axis = 0; axis < 3; axis++) {
      const alongX = basis[3 * axis] / scale
      const alongY = basis[3 * axis + 1] / scale
      const alongZ = basis[3 * axis + 2] / scale
      line[START + axis] = alongX * (inWorld[0] - x) + alongY * (inWorld[1] - y) + alongZ * (inWorld[2] - z)
      line[SPAN + axis] = alongX * inWorld[3] + alongY * inWorld[4] + alongZ * inWorld[5]
    }
    line[START] -= origin.x
    line[START + 1] -= origin.y
    line[START + 2] -= origin.z
  }

  private searchTree(words: Float32Array, links: Int32Array): void {
    const { waiting } = this
    waiting[0] = 0
    for (let count = 1; count > 0; ) {
      const node = waiting[--count]
      for (let lane = node; lane < node + 4; lane++) {
        const link = links[lane + LINKS]
        if (link === 0 || !this.touchesBox(words, lane)) continue
        if (link > 0) waiting[count++] = link
        else this.searchLeaf(words, -link)
      }
    }
  }

  private touchesBox(words: Float32Array, lane: number): boolean {
    const { line } = this
    let enters = 0
    let leaves = Math.min(line[CLEAR], 1)
    for (let axis = 0; axis < 3; axis++) {
      const centre = words[lane + 4 * axis]
      const half = words[lane + 12 + 4 * axis]
      const reach = half + ROUNDING * (half + Math.abs(centre) + 1)
      const offset = centre - line[START + axis]
      const span = Math.abs(line[SPAN + axis])
      if (span === 0) {
        if (Math.abs(offset) > reach) return false
        continue
      }
      const ahead = line[SPAN + axis] < 0 ? -offset : offset
      enters = Math.max(enters, (ahead - reach) / span)
      leaves = Math.min(leaves, (ahead + reach) / span)
    }
    return enters <= leaves
  }

  /** Packets start at multiples of four words, which leaves a link's low bits to count the further packets. */
  private searchLeaf(words: Float32Array, link: number): void {
    for (let packet = 0; packet <= (link & 3); packet++)
      for (let lane = 0; lane < 4; lane++) this.meetTriangle(words, (link & ~3) + PACKET_WORDS * packet + lane)
  }

  /** Solves start + share × span = a + u × ab + v × ac by Cramer's rule. */
  private meetTriangle(words: Float32Array, at: number): void {
    const { line } = this
    const abX = words[at + 12] - words[at]
    const abY = words[at + 16] - words[at + 4]
    const abZ = words[at + 20] - words[at + 8]
    const acX = words[at + 24] - words[at]
    const acY = words[at + 28] - words[at + 4]
    const acZ = words[at + 32] - words[at + 8]
    const normalX = abY * acZ - abZ * acY
    const normalY = abZ * acX - abX * acZ
    const normalZ = abX * acY - abY * acX
    const facing = line[SPAN] * normalX + line[SPAN + 1] * normalY + line[SPAN + 2] * normalZ
    const toX = words[at] - line[START]
    const toY = words[at + 4] - line[START + 1]
    const toZ = words[at + 8] - line[START + 2]
    const share = (toX * normalX + toY * normalY + toZ * normalZ) / facing
    // A line along the triangle's plane, or a triangle with no area, gives a NaN or an infinity, and fails here.
    if (!(share >= 0 && share <= 1 && share < line[CLEAR])) return
    const sideX = toY * line[SPAN + 2] - toZ * line[SPAN + 1]
    const sideY = toZ * line[SPAN] - toX * line[SPAN + 2]
    const sideZ = toX * line[SPAN + 1] - toY * line[SPAN]
    const u = (acX * sideX + acY * sideY + acZ * sideZ) / facing
    const v = -(abX * sideX + abY * sideY + abZ * sideZ) / facing
    if (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP) line[CLEAR] = Math.abs(share)
  }
}
