import { checkInteger, FarfieldError, type Instances, type Point, type Rotation } from '@farfield/base'
import { isLength, isPoint, lengthError, MAX_CAPACITY, pointError } from '../spheres/limits'
import { Attributes, HAS_BODY, MOVED, ONE_SIDED, SHUT, STALE } from './attributes'
import { Hierarchy, NONE } from './hierarchy'

/** Of a node and all that it contains: none passes, all pass, or the contents must be asked. */
export type Verdict = 'hidden' | 'visible' | 'unsure'

/** One test that a walk applies. It may not edit the tree. */
export interface Sieve {
  /** Runs once before each walk. */
  prepare?(tree: AttributeTree): void
  /** Judges a node together with all that it contains. */
  test(node: number): Verdict
}

/** The position and rotation are within the parent. */
export interface NodeOptions extends Partial<Point>, Partial<Rotation> {
  /** Default: none, which makes a root. */
  parent?: number
  /** The node's own box, centred on it. Without one, it is only a group. */
  size?: Point
  /** The normals of a one-sided thing's faces, for `facingSieve`. */
  normals?: readonly Point[]
  /** For `openSieve`. */
  isShut?: boolean
}

export interface WalkReport {
  /** Nodes that a sieve was asked about. */
  tested: number
  /** Nodes that were skipped or accepted with no test of their own. */
  saved: number
  /** How many nodes each sieve hid, in the order given. */
  readonly hiddenBy: Uint32Array
}

/** Things inside things. Ids are yours to choose, below `capacity`. `position` and `orientation` are in the world. */
export interface AttributeTree extends Required<Pick<Instances, 'position' | 'orientation'>> {
  readonly count: number
  /** Six numbers a node, round it and its contents: the least x, y and z, then the greatest. */
  readonly bounds: ArrayLike<number>
  /** Of the last walk. */
  readonly report: Readonly<WalkReport>
  has(node: number): boolean
  /** −1 for a root. */
  parentOf(node: number): number
  /** Adds a node under an id of your choice, below the capacity. Its position and rotation are within its parent. */
  add(node: number, options?: NodeOptions): void
  /** With its contents. */
  remove(node: number): void
  /** Places a node within its parent. Its contents go with it. */
  move(node: number, x: number, y: number, z: number): void
  /** Turns a node within its parent. Its contents go with it. */
  turn(node: number, rotation: Rotation): void
  /** The node keeps its offset and rotation, which are now within `parent`. −1 makes it a root. */
  reparent(node: number, parent: number): void
  /** Declares, for `openSieve`, whether a node's contents are hidden from outside it. */
  setShut(node: number, isShut: boolean): void
  /** Brings `position`, `orientation` and `bounds` up to date, as a walk does. */
  refit(): void
  /** Writes the nodes that no sieve hides, parents first. Returns how many, even if `out` is short. */
  walk(sieves: readonly Sieve[], out: Uint32Array, from?: number): number
}

/** One bit each, in a small integer. */
const MOST_SIEVES = 30

function checkRotation(node: number, qx: number, qy: number, qz: number, qw: number): void {
  if (Math.abs(qx * qx + qy * qy + qz * qz + qw * qw - 1) < 1e-3) return
  throw new FarfieldError(`Node ${node}'s rotation must be a unit quaternion, but is (${qx}, ${qy}, ${qz}, ${qw}).`)
}

function boxOfNormals(node: number, normals: readonly Point[]): number[] {
  if (normals.length === 0) throw new FarfieldError(`Node ${node} has an empty list of normals. Leave it out.`)
  const box = [1, 1, 1, -1, -1, -1]
  for (const { x, y, z } of normals) {
    const length = Math.sqrt(x * x + y * y + z * z)
    if (!(length > 0 && Number.isFinite(length))) {
      throw new FarfieldError(`A normal of node ${node} is (${x}, ${y}, ${z}), which has no direction.`)
    }
    for (const [axis, part] of [x, y, z].entries()) {
      box[axis] = Math.min(box[axis], part / length)
      box[axis + 3] = Math.max(box[axis + 3], part / length)
    }
  }
  return box
}

export class Tree implements AttributeTree {
  readonly hierarchy: Hierarchy
  readonly attributes: Attributes
  readonly position: Attributes['position']
  readonly orientation: Attributes['orientation']
  readonly bounds: Float64Array
  readonly report = { tested: 0, saved: 0, hiddenBy: new Uint32Array(MOST_SIEVES) }
  /** By depth, the sieves that are still unsure. */
  private readonly unsure: Int32Array
  private isWalking = false

  constructor(capacity: number) {
    this.hierarchy = new Hierarchy(capacity)
    this.attributes = new Attributes(this.hierarchy)
    this.position = this.attributes.position
    this.orientation = this.attributes.orientation
    this.bounds = this.attributes.bounds
    this.unsure = new Int32Array(capacity + 1)
  }

  get count(): number {
    return this.hierarchy.count
  }

  has(node: number): boolean {
    return this.hierarchy.has(node)
  }

  parentOf(node: number): number {
    const parent = this.hierarchy.parent[this.checkNode(node)]
    return parent === this.hierarchy.top ? NONE : parent
  }

  add(node: number, options: NodeOptions = {}): void {
    const { parent = NONE, x = 0, y = 0, z = 0, qx = 0, qy = 0, qz = 0, qw = 1, size, normals, isShut } = options
    const { attributes, hierarchy } = this
    this.checkIdle()
    checkInteger(`A node's id, in a tree with a capacity of ${hierarchy.top},`, node, 0, hierarchy.top - 1)
    if (this.has(node)) throw new FarfieldError(`Node ${node} is already in the tree. Remove it first.`)
    const container = this.checkContainer(parent)
    if (!isPoint(x, y, z)) throw pointError(`The position of node ${node}`, x, y, z)
    checkRotation(node, qx, qy, qz, qw)
    const sides = size ? [size.x, size.y, size.z] : [0, 0, 0]
    for (const side of sides) if (!isLength(side)) throw lengthError(`A side of node ${node}`, side)
    if (normals && !size) throw new FarfieldError(`Node ${node} has normals, so it needs a size.`)
    if (normals) attributes.ownNormals.set(boxOfNormals(node, normals), node * 6)

    for (let axis = 0; axis < 3; axis++) {
      attributes.ownBox[node * 6 + axis] = -sides[axis] / 2
      attributes.ownBox[node * 6 + axis + 3] = sides[axis] / 2
    }
    attributes.ownFlags[node] = (size ? HAS_BODY : 0) | (normals ? ONE_SIDED : 0) | (isShut ? SHUT : 0)
    hierarchy.add(node, container)
    this.move(node, x, y, z)
    this.turn(node, { qx, qy, qz, qw })
  }

  remove(node: number): void {
    this.checkIdle()
    this.attributes.mark(this.hierarchy.parent[this.checkNode(node)], STALE)
    this.hierarchy.remove(node)
  }

  move(node: number, x: number, y: number, z: number): void {
    const { local } = this.attributes
    this.checkIdle()
    this.checkNode(node)
    if (!isPoint(x, y, z)) throw pointError(`The position of node ${node}`, x, y, z)
    local[node * 7] = x
    local[node * 7 + 1] = y
    local[node * 7 + 2] = z
    this.attributes.mark(node, MOVED)
  }

  turn(node: number, { qx, qy, qz, qw }: Rotation): void {
    const { local } = this.attributes
    this.checkIdle()
    checkRotation(this.checkNode(node), qx, qy, qz, qw)
    const length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
    local[node * 7 + 3] = qx / length
    local[node * 7 + 4] = qy / length
    local[node * 7 + 5] = qz / length
    local[node * 7 + 6] = qw / length
    this.attributes.mark(node, MOVED)
  }

  reparent(node: number, parent: number): void {
    const { attributes, hierarchy } = this
    this.checkIdle()
    const container = this.checkContainer(parent)
    if (hierarchy.contains(this.checkNode(node), container)) {
      throw new FarfieldError(`Node ${node} can't go in node ${parent}, since it would then contain itself.`)
    }
    attributes.mark(hierarchy.parent[node], STALE)
    hierarchy.reparent(node, container)
    attributes.mark(node, MOVED)
  }

  setShut(node: number, isShut: boolean): void {
    const { ownFlags } = this.attributes
    this.checkIdle()
    this.checkNode(node)
    ownFlags[node] = isShut ? ownFlags[node] | SHUT : ownFlags[node] & ~SHUT
    this.attributes.mark(node, STALE)
  }

  refit(): void {
    this.attributes.refit()
  }

  walk(sieves: readonly Sieve[], out: Uint32Array, from = NONE): number {
    this.checkIdle()
    checkInteger('The number of sieves', sieves.length, 0, MOST_SIEVES)
    const root = this.checkContainer(from)
    this.refit()
    this.isWalking = true
    try {
      for (let i = 0; i < sieves.length; i++) sieves[i].prepare?.(this)
      return this.sift(sieves, out, root)
    } finally {
      this.isWalking = false
    }
  }

  private sift(sieves: readonly Sieve[], out: Uint32Array, root: number): number {
    const { unsure, report } = this
    const { order, start, end, depth } = this.hierarchy
    let found = 0
    let tested = 0
    report.hiddenBy.fill(0)
    unsure[Math.max(0, depth[root])] = (1 << sieves.length) - 1
    nodes: for (let at = start[root]; at < end[root]; ) {
      const node = order[at]
      let remaining = unsure[depth[node]]
      if (remaining !== 0) tested++
      for (let left = remaining; left !== 0; left &= left - 1) {
        const sieve = 31 - Math.clz32(left & -left)
        const verdict = sieves[sieve].test(node)
        if (verdict === 'visible') remaining ^= 1 << sieve
        else if (verdict === 'hidden') {
          report.hiddenBy[sieve] += end[node] - at
          at = end[node]
          continue nodes
        } else if (verdict !== 'unsure') {
          throw new FarfieldError(
            `Sieve ${sieve} said ${verdict} of node ${node}, but must say 'hidden', 'visible' or 'unsure'.`,
          )
        }
      }
      unsure[depth[node] + 1] = remaining
      // A loop, since `set` would need a subarray to be allocated.
      const run = remaining === 0 ? end[node] - at : 1
      const fitting = Math.min(run, out.length - found)
      for (let i = 0; i < fitting; i++) out[found + i] = order[at + i]
      found += run
      at += run
    }
    report.tested = tested
    report.saved = end[root] - start[root] - tested
    return found
  }

  private checkNode(node: number): number {
    if (this.has(node)) return node
    throw new FarfieldError(`Node ${node} is not in the tree.`)
  }

  private checkContainer(node: number): number {
    return node === NONE ? this.hierarchy.top : this.checkNode(node)
  }

  private checkIdle(): void {
    if (this.isWalking) throw new FarfieldError("A sieve can't change or walk the tree. Do that after the walk.")
  }
}

/** Makes a tree of things inside things, whose walk skips or accepts a container with all its contents. */
export const createAttributeTree = ({ capacity }: { capacity: number }): AttributeTree =>
  new Tree(checkInteger("A tree's capacity", capacity, 1, MAX_CAPACITY))
