const LEAF_TRIANGLES = 4

/** Spreads ten bits, with two zeros after each. */
function spread(bits: number): number {
  let word = (bits | (bits << 16)) & 0x030000ff
  word = (word | (word << 8)) & 0x0300f00f
  word = (word | (word << 4)) & 0x030c30c3
  return (word | (word << 2)) & 0x09249249
}

/** The squared distance from a point to a segment that starts at the origin. */
function toSegment(x: number, y: number, z: number, dx: number, dy: number, dz: number): number {
  const along = Math.min(Math.max((x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) || 0, 0), 1)
  const ex = x - along * dx
  const ey = y - along * dy
  const ez = z - along * dz
  return ex * ex + ey * ey + ez * ez
}

/** Rising pairs of words: a triangle, and the Morton code of its centre. */
function sortTriangles(positions: Float32Array, corners: Uint32Array): Uint32Array {
  const centres = new Float64Array(corners.length)
  const min = [0, 0, 0].fill(Number.POSITIVE_INFINITY)
  for (let i = 0; i < corners.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      centres[i + k] =
        positions[3 * corners[i] + k] + positions[3 * corners[i + 1] + k] + positions[3 * corners[i + 2] + k]
      min[k] = Math.min(min[k], centres[i + k])
    }
  }
  let extent = 0
  for (let i = 0; i < centres.length; i++) extent = Math.max(extent, centres[i] - min[i % 3])
  const keys = new BigUint64Array(corners.length / 3)
  const words = new Uint32Array(keys.buffer)
  for (let i = 0; i < keys.length; i++) {
    words[2 * i] = i
    for (let k = 0; k < 3; k++) words[2 * i + 1] |= spread(((centres[3 * i + k] - min[k]) / extent) * 1023) << k
  }
  keys.sort()
  return words
}

/** Where the highest bit that differs in a run of sorted triangles changes, or else the run's middle. */
function splitOf(sorted: Uint32Array, first: number, end: number): number {
  const differing = sorted[2 * first + 1] ^ sorted[2 * end - 1]
  if (differing === 0) return (first + end) >>> 1
  const bit = 1 << (31 - Math.clz32(differing))
  let split = first
  while (!(sorted[2 * split + 1] & bit)) split++
  return split
}

/** Triangles in a tree of boxes, for finding how far points are from them. */
export class Surface {
  /** In Morton order, so that neighbours follow each other. */
  readonly corners: Uint32Array
  /** Six numbers for each node. The root is node 1, and siblings are 2n and 2n + 1. */
  private readonly boxes: Float32Array
  /** A branch's first child, or a leaf's first triangle. */
  private readonly firsts: Uint32Array
  /** How many triangles a leaf has. A branch has 0. */
  private readonly counts: Uint8Array
  private readonly parents: Uint32Array
  private readonly stack = new Uint32Array(64)
  private nodes = 2
  private lastLeaf = 1
  private lastNearest = 0

  constructor(
    readonly positions: Float32Array,
    corners: Uint32Array,
  ) {
    const sorted = sortTriangles(positions, corners)
    const triangles = corners.length / 3
    this.corners = corners.map((_, at) => corners[3 * sorted[2 * Math.floor(at / 3)] + (at % 3)])
    this.boxes = new Float32Array(12 * triangles)
    this.firsts = new Uint32Array(2 * triangles)
    this.counts = new Uint8Array(2 * triangles)
    this.parents = new Uint32Array(2 * triangles)
    this.build(sorted, 1, 0, triangles)
  }

  /**
   * The larger of `floor` and the squared distance to a point. The search spreads from where the last one ended, and
   * stops at the first triangle within the floor, since only the greatest distance matters.
   */
  raise(floor: number, x: number, y: number, z: number): number {
    const { stack, firsts, counts } = this
    let best = this.toTriangle(this.lastNearest, x, y, z)
    let searched = this.lastLeaf
    let top = 0
    stack[top++] = searched
    while (best > floor && (top > 0 || searched > 1)) {
      if (top === 0) {
        if (this.toBox(searched ^ 1, x, y, z) < best) stack[top++] = searched ^ 1
        searched = this.parents[searched]
        continue
      }
      const node = stack[--top]
      const first = firsts[node]
      if (counts[node] === 0) {
        const left = this.toBox(first, x, y, z)
        const right = this.toBox(first + 1, x, y, z)
        const nearer = left <= right ? first : first + 1
        if (Math.max(left, right) < best) stack[top++] = nearer ^ 1
        if (Math.min(left, right) < best) stack[top++] = nearer
      } else if (this.toBox(node, x, y, z) < best) {
        for (let triangle = first; triangle < first + counts[node] && best > floor; triangle++) {
          const distance = this.toTriangle(triangle, x, y, z)
          if (distance >= best) continue
          best = distance
          this.lastLeaf = node
          this.lastNearest = triangle
        }
      }
    }
    return Math.max(best, floor)
  }

  private build(sorted: Uint32Array, node: number, first: number, end: number): void {
    const { boxes, positions, corners } = this
    if (end - first <= LEAF_TRIANGLES) {
      this.firsts[node] = first
      this.counts[node] = end - first
      for (let k = 0; k < 3; k++) {
        let min = Number.POSITIVE_INFINITY
        let max = Number.NEGATIVE_INFINITY
        for (let at = 3 * first; at < 3 * end; at++) {
          min = Math.min(min, positions[3 * corners[at] + k])
          max = Math.max(max, positions[3 * corners[at] + k])
        }
        boxes[6 * node + k] = min
        boxes[6 * node + 3 + k] = max
      }
      return
    }
    const child = this.nodes
    const split = splitOf(sorted, first, end)
    this.nodes += 2
    this.firsts[node] = child
    this.parents[child] = this.parents[child + 1] = node
    this.build(sorted, child, first, split)
    this.build(sorted, child + 1, split, end)
    for (let k = 0; k < 3; k++) {
      boxes[6 * node + k] = Math.min(boxes[6 * child + k], boxes[6 * child + 6 + k])
      boxes[6 * node + 3 + k] = Math.max(boxes[6 * child + 3 + k], boxes[6 * child + 9 + k])
    }
  }

  private toBox(node: number, x: number, y: number, z: number): number {
    const { boxes } = this
    const dx = Math.max(boxes[6 * node] - x, x - boxes[6 * node + 3], 0)
    const dy = Math.max(boxes[6 * node + 1] - y, y - boxes[6 * node + 4], 0)
    const dz = Math.max(boxes[6 * node + 2] - z, z - boxes[6 * node + 5], 0)
    return dx * dx + dy * dy + dz * dz
  }

  private toTriangle(triangle: number, pointX: number, pointY: number, pointZ: number): number {
    const { positions: p, corners } = this
    const a = 3 * corners[3 * triangle]
    const b = 3 * corners[3 * triangle + 1]
    const c = 3 * corners[3 * triangle + 2]
    const x = pointX - p[a]
    const y = pointY - p[a + 1]
    const z = pointZ - p[a + 2]
    const ux = p[b] - p[a]
    const uy = p[b + 1] - p[a + 1]
    const uz = p[b + 2] - p[a + 2]
    const vx = p[c] - p[a]
    const vy = p[c + 1] - p[a + 1]
    const vz = p[c + 2] - p[a + 2]
    const nx = uy * vz - uz * vy
    const ny = uz * vx - ux * vz
    const nz = ux * vy - uy * vx
    const area = nx * nx + ny * ny + nz * nz
    // The weights of b and c in the point's foot on the plane, times `area`.
    const s = nx * (y * vz - z * vy) + ny * (z * vx - x * vz) + nz * (x * vy - y * vx)
    const t = nx * (uy * z - uz * y) + ny * (uz * x - ux * z) + nz * (ux * y - uy * x)
    if (area > 0 && s >= 0 && t >= 0 && s + t <= area) {
      const height = nx * x + ny * y + nz * z
      return (height * height) / area
    }
    return Math.min(
      toSegment(x, y, z, ux, uy, uz),
      toSegment(x, y, z, vx, vy, vz),
      toSegment(x - ux, y - uy, z - uz, vx - ux, vy - uy, vz - uz),
    )
  }
}
