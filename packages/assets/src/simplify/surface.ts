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

/** Triangles in a tree of boxes, for finding how far points are from them. */
export class Surface {
  /** Triangles by the Morton code of their centres. */
  private readonly order: Uint32Array
  /** Six numbers for each node. Node n has the children 2n and 2n + 1, and the leaves start at `firstLeaf`. */
  private readonly boxes: Float32Array
  private readonly firstLeaf: number
  private readonly stack = new Uint32Array(64)
  private lastNearest = 0

  constructor(
    readonly positions: Float32Array,
    readonly corners: Uint32Array,
  ) {
    this.order = this.sortTriangles()
    this.firstLeaf = 1 << (32 - Math.clz32(Math.ceil(this.order.length / LEAF_TRIANGLES) - 1))
    const boxes = new Float32Array(12 * this.firstLeaf)
    for (let i = 0; i < boxes.length; i++) boxes[i] = i % 6 < 3 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY
    for (let i = 0; i < this.order.length; i++) {
      const box = 6 * (this.firstLeaf + Math.floor(i / LEAF_TRIANGLES))
      for (let corner = 0; corner < 3; corner++) {
        const vertex = 3 * corners[3 * this.order[i] + corner]
        for (let k = 0; k < 3; k++) {
          boxes[box + k] = Math.min(boxes[box + k], positions[vertex + k])
          boxes[box + 3 + k] = Math.max(boxes[box + 3 + k], positions[vertex + k])
        }
      }
    }
    for (let node = this.firstLeaf - 1; node > 0; node--) {
      for (let k = 0; k < 3; k++) {
        boxes[6 * node + k] = Math.min(boxes[12 * node + k], boxes[12 * node + 6 + k])
        boxes[6 * node + 3 + k] = Math.max(boxes[12 * node + 3 + k], boxes[12 * node + 9 + k])
      }
    }
    this.boxes = boxes
  }

  /**
   * The larger of `floor` and the squared distance to a point. The search ends at the first triangle within the floor,
   * which is usually the one that ended the last search (Taha and Hanbury's early break).
   */
  raise(floor: number, x: number, y: number, z: number): number {
    const { stack, order, firstLeaf } = this
    let best = this.toTriangle(this.lastNearest, x, y, z)
    let top = 0
    stack[top++] = 1
    while (top > 0 && best > floor) {
      const node = stack[--top]
      if (node < firstLeaf) {
        const left = this.toBox(2 * node, x, y, z)
        const right = this.toBox(2 * node + 1, x, y, z)
        const nearer = left <= right ? 2 * node : 2 * node + 1
        if (Math.max(left, right) < best) stack[top++] = nearer ^ 1
        if (Math.min(left, right) < best) stack[top++] = nearer
        continue
      }
      const first = (node - firstLeaf) * LEAF_TRIANGLES
      for (let i = first; i < Math.min(first + LEAF_TRIANGLES, order.length); i++) {
        const distance = this.toTriangle(order[i], x, y, z)
        if (distance >= best) continue
        best = distance
        this.lastNearest = order[i]
      }
    }
    return Math.max(best, floor)
  }

  private sortTriangles(): Uint32Array {
    const { positions, corners } = this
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
    return new Uint32Array(keys.length).map((_, i) => words[2 * i])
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
