import { writeBasis } from '@farfield/base'
import { type Hierarchy, NONE } from './hierarchy'

/** What a node is. */
export const HAS_BODY = 1
export const ONE_SIDED = 2
export const SHUT = 4

/** What a node needs: its summary again, or its pose and those of its contents too. */
export const STALE = 1
export const MOVED = 2

/** A box is six numbers: the least x, y and z, then the greatest. */
function squareDiagonalOf(boxes: Float64Array, node: number): number {
  const x = boxes[node * 6 + 3] - boxes[node * 6]
  const y = boxes[node * 6 + 4] - boxes[node * 6 + 1]
  const z = boxes[node * 6 + 5] - boxes[node * 6 + 2]
  return x * x + y * y + z * z
}

function enclose(boxes: Float64Array, outer: number, inner: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[outer * 6 + axis] = Math.min(boxes[outer * 6 + axis], boxes[inner * 6 + axis])
    boxes[outer * 6 + axis + 3] = Math.max(boxes[outer * 6 + axis + 3], boxes[inner * 6 + axis + 3])
  }
}

function fillBox(boxes: Float64Array, node: number, least: number, greatest: number): void {
  boxes.fill(least, node * 6, node * 6 + 3).fill(greatest, node * 6 + 3, node * 6 + 6)
}

/** Writes the least upright box round a turned one (Arvo, "Transforming Axis-Aligned Bounding Boxes", 1990). */
function turnBox(from: Float64Array, to: Float64Array, node: number, basis: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let least = 0
    let greatest = 0
    for (let source = 0; source < 3; source++) {
      const a = basis[source * 3 + axis] * from[node * 6 + source]
      const b = basis[source * 3 + axis] * from[node * 6 + source + 3]
      least += Math.min(a, b)
      greatest += Math.max(a, b)
    }
    to[node * 6 + axis] = least
    to[node * 6 + axis + 3] = greatest
  }
}

/** Each node's own attributes, and a summary of its whole subtree from which a sieve can judge all of it. */
export class Attributes {
  /** Seven numbers a node: its offset and quaternion within its parent. */
  readonly local: Float64Array
  readonly ownBox: Float64Array
  readonly ownNormals: Float64Array
  readonly ownFlags: Uint8Array

  readonly position: { readonly x: Float64Array; readonly y: Float64Array; readonly z: Float64Array }
  readonly orientation: Attributes['position'] & { readonly w: Float64Array }

  readonly bounds: Float64Array
  /** A box round the normals. Unlike cones, boxes merge exactly and need no trigonometry. */
  readonly normals: Float64Array
  readonly flags: Uint8Array
  /** The least squared diagonal of any bounds in the subtree. */
  readonly smallest: Float64Array
  /** How many levels lie below. */
  readonly height: Uint32Array

  private readonly needs: Uint8Array
  private readonly refitted: Uint32Array
  private readonly basis = new Float64Array(9)
  private readonly rotation = { qx: 0, qy: 0, qz: 0, qw: 1 }

  constructor(readonly hierarchy: Hierarchy) {
    const rows = hierarchy.top + 1
    const column = (width = 1) => new Float64Array(rows * width)
    this.local = column(7)
    this.ownBox = column(6)
    this.ownNormals = column(6)
    this.ownFlags = new Uint8Array(rows)
    this.position = { x: column(), y: column(), z: column() }
    this.orientation = { x: column(), y: column(), z: column(), w: column() }
    this.orientation.w[hierarchy.top] = 1
    this.bounds = column(6)
    this.normals = column(6)
    this.flags = new Uint8Array(rows)
    this.smallest = column()
    this.height = new Uint32Array(rows)
    this.needs = new Uint8Array(rows)
    this.refitted = new Uint32Array(rows)
  }

  /** Leaves a trail from the top, which `refit` follows. */
  mark(node: number, need: number): void {
    const { needs } = this
    const { parent } = this.hierarchy
    needs[node] |= need
    for (let above = parent[node]; above !== NONE && needs[above] === 0; above = parent[above]) needs[above] = STALE
  }

  /** Poses go down the trails, and summaries come back up. */
  refit(): void {
    const { needs, refitted, hierarchy } = this
    const { top, order, end, parent } = hierarchy
    if (needs[top] === 0) return
    hierarchy.layOut()
    let count = 0
    for (let at = 0; at < end[top]; ) {
      const node = order[at]
      needs[node] |= needs[parent[node]] & MOVED
      if (needs[node] === 0) {
        at = end[node]
        continue
      }
      if (needs[node] & MOVED) this.pose(node, parent[node])
      refitted[count++] = node
      at++
    }
    while (count > 0) {
      const node = refitted[--count]
      this.summarize(node)
      needs[node] = 0
    }
    needs[top] = 0
  }

  private loadBasis(node: number): Float64Array {
    const { rotation, orientation, basis } = this
    rotation.qx = orientation.x[node]
    rotation.qy = orientation.y[node]
    rotation.qz = orientation.z[node]
    rotation.qw = orientation.w[node]
    writeBasis(rotation, basis)
    return basis
  }

  private pose(node: number, parent: number): void {
    const { local, position, orientation } = this
    const basis = this.loadBasis(parent)
    const { qx, qy, qz, qw } = this.rotation
    const at = node * 7
    position.x[node] = position.x[parent] + basis[0] * local[at] + basis[3] * local[at + 1] + basis[6] * local[at + 2]
    position.y[node] = position.y[parent] + basis[1] * local[at] + basis[4] * local[at + 1] + basis[7] * local[at + 2]
    position.z[node] = position.z[parent] + basis[2] * local[at] + basis[5] * local[at + 1] + basis[8] * local[at + 2]
    orientation.x[node] = qw * local[at + 3] + qx * local[at + 6] + qy * local[at + 5] - qz * local[at + 4]
    orientation.y[node] = qw * local[at + 4] + qy * local[at + 6] + qz * local[at + 3] - qx * local[at + 5]
    orientation.z[node] = qw * local[at + 5] + qz * local[at + 6] + qx * local[at + 4] - qy * local[at + 3]
    orientation.w[node] = qw * local[at + 6] - qx * local[at + 3] - qy * local[at + 4] - qz * local[at + 5]
  }

  private summarize(node: number): void {
    const { bounds, normals, flags, smallest, height, position } = this
    const { firstChild, next } = this.hierarchy
    flags[node] = this.ownFlags[node]
    // A group with nothing in it is a point.
    if (flags[node] & HAS_BODY || firstChild[node] === NONE) {
      const basis = this.loadBasis(node)
      turnBox(this.ownBox, bounds, node, basis)
      for (let at = node * 6; at < node * 6 + 6; at += 3) {
        bounds[at] += position.x[node]
        bounds[at + 1] += position.y[node]
        bounds[at + 2] += position.z[node]
      }
      if (flags[node] & ONE_SIDED) turnBox(this.ownNormals, normals, node, basis)
      else fillBox(normals, node, -1, 1)
    } else {
      fillBox(bounds, node, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY)
      fillBox(normals, node, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY)
    }
    smallest[node] = Number.POSITIVE_INFINITY
    height[node] = 0
    for (let child = firstChild[node]; child !== NONE; child = next[child]) {
      enclose(bounds, node, child)
      enclose(normals, node, child)
      flags[node] |= flags[child]
      smallest[node] = Math.min(smallest[node], smallest[child])
      height[node] = Math.max(height[node], height[child] + 1)
    }
    smallest[node] = Math.min(smallest[node], squareDiagonalOf(bounds, node))
  }
}
