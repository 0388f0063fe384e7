// The twin of raster.as.ts. Triangles and spheres go through the same f32 steps, so the two give the same bits. Boxes needn't:
// each is made a little larger than what it holds, so skipping one never changes a sample.
import {
  type Canvas,
  DOUBT_ACROSS,
  DOUBT_AHEAD,
  EYE,
  FRONT,
  LAST_COLUMN,
  LAST_ROW,
  NEAR,
  NEAREST,
  PITCH_X,
  PITCH_Y,
  type Raster,
  REACH,
  ROW_X,
  ROW_Y,
  ROW_Z,
  SPHERE,
} from './frame'
import { LINKS, MOST_WAITING, PACKET_WORDS } from './triangle-tree'

const { abs, ceil, floor, fround: f, max, min } = Math

/** Samples this close to a triangle's box are left to its edges, which its neighbours share exactly. */
const FRINGE = 1 / 64
/** Of a box's offset and size: far more than f32 can misplace a corner in it. */
const SLACK = 4e-6
/** A waiting box's left, right, top, bottom, nearness, link and distance. */
const ENTRY = 7

export class ScalarRaster implements Raster {
  /** The X, Y, Z and W of each corner, where W is what X and Y are divided by. */
  private readonly corners = new Float32Array(12)
  /** The left, right, top and bottom samples, then the nearness by column, by row and at the first sample, and its ceiling. */
  private readonly triangle = new Float32Array(8)
  /** For each edge, a · column + b · row + c is 0 on it. These are b, c, −1 / a, and whether the inside is to its right. */
  private readonly edges = new Float32Array(16)
  private readonly stack = new Float64Array(ENTRY * MOST_WAITING)

  constructor(private readonly canvas: Canvas) {}

  draw(tree: Float32Array, links: Int32Array): void {
    for (let top = this.open(tree, links, 0, 0); top > 0; ) {
      top -= ENTRY
      if (!this.isUncovered(top)) continue
      const link = this.stack[top + 5] | 0
      if (link > 0) top = this.open(tree, links, link, top)
      else {
        for (let slot = 0; slot < 4 + 4 * (-link & 3); slot++)
          this.drawTriangle(tree, (-link & ~3) + PACKET_WORDS * (slot >> 2) + (slot & 3))
      }
    }
  }

  /** Puts a node's children that are in view on the stack, with the nearest on top. Returns the new top. */
  private open(tree: Float32Array, links: Int32Array, node: number, base: number): number {
    const { stack } = this
    const { frame, isPerspective } = this.canvas
    let top = base
    for (let at = node; at < node + 4 && links[at + LINKS] !== 0; at++) {
      const x = tree[at] - frame[EYE]
      const y = tree[at + 4] - frame[EYE + 1]
      const z = tree[at + 8] - frame[EYE + 2]
      const slack = SLACK * (abs(x) + abs(y) + abs(z) + tree[at + 12] + tree[at + 16] + tree[at + 20])
      const hx = tree[at + 12] + slack
      const hy = tree[at + 16] + slack
      const hz = tree[at + 20] + slack
      let left = Infinity
      let right = -Infinity
      let upper = Infinity
      let lower = -Infinity
      let front = Infinity
      let sides = 0b11111
      for (let corner = 0; corner < 8; corner++) {
        const px = corner & 1 ? x + hx : x - hx
        const py = corner & 2 ? y + hy : y - hy
        const pz = corner & 4 ? z + hz : z - hz
        const across = frame[ROW_X] * px + frame[ROW_X + 1] * py + frame[ROW_X + 2] * pz + frame[ROW_X + 3]
        const down = frame[ROW_Y] * px + frame[ROW_Y + 1] * py + frame[ROW_Y + 2] * pz + frame[ROW_Y + 3]
        const ahead = frame[ROW_Z] * px + frame[ROW_Z + 1] * py + frame[ROW_Z + 2] * pz + frame[ROW_Z + 3]
        const w = isPerspective ? ahead : 1
        sides &=
          Number(across < -FRINGE * w) |
          (Number(across > (frame[LAST_COLUMN] + FRINGE) * w) << 1) |
          (Number(down < -FRINGE * w) << 2) |
          (Number(down > (frame[LAST_ROW] + FRINGE) * w) << 3) |
          (Number(ahead < frame[NEAR]) << 4)
        const column = across / w
        const row = down / w
        if (column < left) left = column
        if (column > right) right = column
        if (row < upper) upper = row
        if (row > lower) lower = row
        if (ahead < front) front = ahead
      }
      const isCut = front < frame[NEAR]
      left = isCut ? 0 : ceil(max(0, left - FRINGE))
      right = isCut ? frame[LAST_COLUMN] : floor(min(frame[LAST_COLUMN], right + FRINGE))
      upper = isCut ? 0 : ceil(max(0, upper - FRINGE))
      lower = isCut ? frame[LAST_ROW] : floor(min(frame[LAST_ROW], lower + FRINGE))
      if (sides || left > right || upper > lower) continue
      const distance = isPerspective ? max(0, abs(x) - hx) + max(0, abs(y) - hy) + max(0, abs(z) - hz) : front
      let entry = top
      for (; entry > base && stack[entry - 1] < distance; entry -= ENTRY)
        for (let word = entry; word < entry + ENTRY; word++) stack[word] = stack[word - ENTRY]
      stack[entry] = left
      stack[entry + 1] = right
      stack[entry + 2] = upper
      stack[entry + 3] = lower
      stack[entry + 4] = isCut ? frame[NEAREST] : isPerspective ? 1 / front : -front
      stack[entry + 5] = links[at + LINKS]
      stack[entry + 6] = distance
      top += ENTRY
    }
    return top
  }

  private isUncovered(entry: number): boolean {
    const { stack } = this
    const { samples, columns } = this.canvas
    const nearness = stack[entry + 4]
    for (let row = stack[entry + 2] | 0; row <= stack[entry + 3]; row++) {
      const start = (row & ~3) * columns + (row & 3)
      const last = start + 4 * (stack[entry + 1] | 0)
      for (let at = start + 4 * (stack[entry] | 0); at <= last; at += 4) if (samples[at] < nearness) return true
    }
    return false
  }

  private drawTriangle(tree: Float32Array, first: number): void {
    const { corners: v, triangle } = this
    const { frame, isPerspective } = this.canvas
    let size = 0
    for (let corner = 0; corner < 3; corner++) {
      const x = f(tree[first + 12 * corner] - frame[EYE])
      const y = f(tree[first + 12 * corner + 4] - frame[EYE + 1])
      const z = f(tree[first + 12 * corner + 8] - frame[EYE + 2])
      size = max(size, f(f(abs(x) + abs(y)) + abs(z)))
      for (let axis = 0, row = ROW_X; axis < 3; axis++, row += 4)
        v[4 * corner + axis] = f(f(frame[row] * x) + f(frame[row + 1] * y)) + f(f(frame[row + 2] * z) + frame[row + 3])
      v[4 * corner + 3] = isPerspective ? v[4 * corner + 2] : 1
    }
    const front = min(v[2], v[6], v[10])
    // A triangle that the near plane cuts is not clipped. It may be anywhere on the screen, and that plane is its fourth edge.
    const isCut = front < frame[NEAR]
    if (isCut && max(v[2], v[6], v[10]) < frame[NEAR]) return
    for (let axis = 0; axis < 2; axis++) {
      const last = frame[LAST_COLUMN + axis]
      const a = v[axis]
      const b = v[axis + 4]
      const c = v[axis + 8]
      if (isCut && (max(a, b, c) < 0 || (a > f(last * v[3]) && b > f(last * v[7]) && c > f(last * v[11])))) return
      const p = f(a * f(1 / v[3]))
      const q = f(b * f(1 / v[7]))
      const r = f(c * f(1 / v[11]))
      triangle[2 * axis] = isCut ? 0 : ceil(max(0, f(min(p, q, r) - FRINGE)))
      triangle[2 * axis + 1] = isCut ? last : floor(min(last, f(max(p, q, r) + FRINGE)))
      if (triangle[2 * axis] > triangle[2 * axis + 1]) return
    }

    const ux = f(v[4] - v[0])
    const uy = f(v[5] - v[1])
    const uz = f(v[6] - v[2])
    const wx = f(v[8] - v[0])
    const wy = f(v[9] - v[1])
    const wz = f(v[10] - v[2])
    const nx = f(f(uy * wz) - f(uz * wy))
    const ny = f(f(uz * wx) - f(ux * wz))
    const nz = f(f(ux * wy) - f(uy * wx))
    const offset = f(f(f(nx * v[0]) + f(ny * v[1])) + f(nz * v[2]))
    // The plane is pushed back by as much as rounding may have brought it forward, which matters for one that is kilometres wide.
    const doubt = f(f(f(f(abs(nx) + abs(ny)) * frame[DOUBT_ACROSS]) + f(abs(nz) * frame[DOUBT_AHEAD])) * size)
    const facing = isPerspective ? offset : nz
    if (!(abs(facing) > (isPerspective ? doubt : 0))) return
    const pushed = f(offset + (facing < 0 ? -doubt : doubt))
    const share = f(1 / (isPerspective ? pushed : nz))
    triangle[4] = nx * share
    triangle[5] = ny * share
    triangle[6] = (isPerspective ? nz : -pushed) * share
    triangle[7] = isCut ? frame[NEAREST] : isPerspective ? 1 / front : -front

    const { edges } = this
    // Two triangles give a shared edge exactly opposite numbers, so no sample slips between them.
    for (let a = 0; a < 12; a += 4) {
      const b = (a + 4) % 12
      edges[a] = f(v[a + 3] * v[b]) - f(v[a] * v[b + 3])
      edges[a + 1] = f(v[a] * v[b + 1]) - f(v[a + 1] * v[b])
      edges[a + 2] = -1 / f(f(v[a + 1] * v[b + 3]) - f(v[a + 3] * v[b + 1]))
      edges[a + 3] = Number(edges[a + 2] < 0 !== facing < 0)
    }
    edges[12] = triangle[5]
    edges[13] = triangle[6] - frame[NEAREST]
    edges[14] = -1 / triangle[4]
    edges[15] = Number(edges[14] > 0)
    this.fill(isCut ? 16 : 12)
  }

  private fill(edgeWords: number): void {
    const { triangle, edges } = this
    const { samples, columns } = this.canvas
    const slope = triangle[4]
    const ceiling = triangle[7]
    for (let row = triangle[2] | 0; row <= triangle[3]; row++) {
      let left = triangle[0]
      let right = triangle[1]
      for (let at = 0; at < edgeWords; at += 4) {
        const column = f(f(f(edges[at] * row) + edges[at + 1]) * edges[at + 2])
        const isLeft = edges[at + 3] !== 0
        if (isLeft && column > left) left = column
        if (!isLeft && column < right) right = column
      }
      if (left > right) continue
      const base = f(f(triangle[5] * row) + triangle[6])
      const start = (row & ~3) * columns + (row & 3)
      for (let column = ceil(left) | 0, last = right | 0; column <= last; column++) {
        let nearness = f(f(slope * column) + base)
        if (nearness > ceiling) nearness = ceiling
        if (nearness > samples[start + 4 * column]) samples[start + 4 * column] = nearness
      }
    }
  }

  shows(left: number, right: number, top: number, bottom: number): boolean {
    const { frame, samples, columns, isPerspective } = this.canvas
    const x = frame[SPHERE]
    const y = frame[SPHERE + 1]
    const z = frame[SPHERE + 2]
    const front = frame[FRONT]
    for (let row = top; row <= bottom; row++) {
      const start = (row & ~3) * columns + (row & 3)
      for (let column = left; column <= right; column++) {
        const nearness = samples[start + 4 * column]
        if (nearness > front) continue
        // How near the sample's ray comes to the centre, before it meets what was drawn.
        const dx = f((column - frame[LAST_COLUMN] / 2) * frame[PITCH_X])
        const dy = f((row - frame[LAST_ROW] / 2) * frame[PITCH_Y])
        const along = f(f(f(f(dx * x) + f(dy * y)) + z) / f(f(f(dx * dx) + f(dy * dy)) + 1))
        const ahead = isPerspective ? max(0, min(along, f(1 / nearness))) : min(z, -nearness)
        const spread = isPerspective ? ahead : 1
        const ex = f(f(dx * spread) - x)
        const ey = f(f(dy * spread) - y)
        const ez = f(ahead - z)
        if (!(f(f(f(ex * ex) + f(ey * ey)) + f(ez * ez)) > frame[REACH])) return true
      }
    }
    return false
  }
}
