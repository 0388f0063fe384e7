import { checkRows, type Hider, type Spheres, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Lookout } from '../portals/cells'
import type { OpenPass } from '../portals/pass'
import { BLUR, type Exits } from './exits'
import { signOf, WINDOW } from './rays'
import { LEAF, MOST_DEPTH } from './survey'
import { Sweep } from './sweep'
import type { VoxelTree } from './voxel-tree'

/** In voxels. A box is grown by this, so that a flat one has an inside. */
const ROUNDING = 1e-3

/** Looks through found cells, and then says what that view can't see. Before its first view it hides nothing. */
export class CellLookout implements Lookout, Hider {
  private readonly sweep: Sweep
  private readonly planes = new Float64Array(24)
  private readonly eye = new Float64Array(3)
  private hasLooked = false
  /** What is being tested, in voxels: a sphere's centre from the eye and its radius, or else a box. */
  private readonly sphere = new Float64Array(4)
  private readonly box = new Float64Array(6)
  private isBox = false
  private readonly stack: Int32Array

  constructor(
    private readonly tree: VoxelTree,
    exits: Exits,
    private readonly outside: number,
  ) {
    this.sweep = new Sweep(tree, exits, outside)
    this.stack = new Int32Array(MOST_DEPTH)
  }

  look(view: View): void {
    writeFrustum(view, this.planes)
    this.eye[0] = view.x
    this.eye[1] = view.y
    this.eye[2] = view.z
    this.hasLooked = true
    this.sweep.run(view)
  }

  cull(view: View, spheres: Spheres, count: number, out: Uint32Array): number {
    checkRows(spheres, count, Number.POSITIVE_INFINITY)
    this.look(view)
    const { x, y, z, radius } = spheres
    const { planes, sphere } = this
    let found = 0
    for (let row = 0; row < count; row++) {
      sphere[0] = x[row] - view.x
      sphere[1] = y[row] - view.y
      sphere[2] = z[row] - view.z
      // V8 would box the result of a conditional expression.
      if (typeof radius === 'number') sphere[3] = radius
      else sphere[3] = radius[row]
      if (!touchesFrustum(planes, sphere[0], sphere[1], sphere[2], sphere[3]) || !this.showsSphere()) continue
      if (found < out.length) out[found] = row
      found++
    }
    return found
  }

  hidesSphere(x: number, y: number, z: number, radius: number): boolean {
    const { sphere, eye } = this
    if (!this.hasLooked || !Number.isFinite(x + y + z + radius)) return false
    sphere[0] = x - eye[0]
    sphere[1] = y - eye[1]
    sphere[2] = z - eye[2]
    sphere[3] = radius
    return !(touchesFrustum(this.planes, sphere[0], sphere[1], sphere[2], radius) && this.showsSphere())
  }

  hidesBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): boolean {
    const { box } = this
    const { region, grid } = this.tree
    if (!this.hasLooked || !Number.isFinite(minX + minY + minZ + maxX + maxY + maxZ)) return false
    box[0] = minX
    box[1] = minY
    box[2] = minZ
    box[3] = maxX
    box[4] = maxY
    box[5] = maxZ
    for (let side = 0; side < 6; side++) {
      box[side] = (box[side] - grid.origin[side % 3]) / grid.voxelSize
      region[side] = box[side] + (side < 3 ? -BLUR : BLUR)
    }
    this.isBox = true
    return !this.showsRegion()
  }

  reached(out: Uint32Array): number {
    const { cells, cellCount } = this.sweep
    let count = 0
    for (let i = 0; i < cellCount; i++) if (cells[i] !== this.outside) out[count++] = cells[i]
    return count
  }

  listCells(pass: OpenPass): void {
    const { cells, cellCount, lastSlots, slots, windows, rays } = this.sweep
    for (let i = 0; i < cellCount; i++) {
      if (cells[i] === this.outside) continue
      const at = pass.addCell(cells[i]) * 4
      const rectangles = pass.cellRectangles.fill(1, at, at + 2).fill(-1, at + 2, at + 4)
      for (let slot = lastSlots[cells[i]]; slot >= 0; slot = slots[slot] >> 3)
        rays.enclose(slots[slot] & 7, windows, slot * WINDOW, rectangles, at)
      if (rectangles[at] > rectangles[at + 2]) pass.cellCount--
    }
  }

  /** Takes `sphere` in metres. */
  private showsSphere(): boolean {
    const { sphere } = this
    const { region, grid } = this.tree
    const { eye } = this.sweep.rays
    const scale = 1 / grid.voxelSize
    sphere[3] = Math.max(sphere[3], 0) * scale
    for (let axis = 0; axis < 3; axis++) {
      sphere[axis] *= scale
      region[axis] = eye[axis] + sphere[axis] - sphere[3] - BLUR
      region[axis + 3] = eye[axis] + sphere[axis] + sphere[3] + BLUR
    }
    this.isBox = false
    return this.showsRegion()
  }

  /** Whether the thing is in the window of any cell in the tree's region. */
  private showsRegion(): boolean {
    const { nodes, highs, region } = this.tree
    const { stack } = this
    const { lastSlots } = this.sweep
    if (!this.tree.isRegionInside()) {
      if (this.showsIn(this.outside)) return true
      const { size } = this.tree.grid
      for (let axis = 0; axis < 3; axis++) if (region[axis] > size[axis] || region[axis + 3] < 0) return false
    }
    let tried = -1
    for (let node = 0, height = 0; ; ) {
      const axis = nodes[node] & 3
      const value = nodes[node] >> 2
      if (axis === LEAF) {
        if (lastSlots[value] >= 0 && value !== tried) {
          if (this.showsIn(value)) return true
          tried = value
        }
        if (height === 0) return false
        node = stack[--height]
      } else if (region[axis] >= value) node = highs[node]
      else {
        if (region[axis + 3] >= value) stack[height++] = highs[node]
        node++
      }
    }
  }

  private showsIn(cell: number): boolean {
    const { slots, ways, lastSlots } = this.sweep
    for (let slot = lastSlots[cell]; slot >= 0; slot = slots[slot] >> 3) {
      const octant = slots[slot] & 7
      if (!this.isIn(octant, slot)) continue
      for (let way = ways[slot]; way >= 0; way = ways[way]) if (this.isIn(octant, way)) return true
    }
    return false
  }

  private isIn(octant: number, window: number): boolean {
    const { sweep } = this
    return this.isBox
      ? sweep.frame(this.box, 0, ROUNDING, octant, sweep.windows, window * WINDOW)
      : this.isSphereIn(octant, window * WINDOW)
  }

  private isSphereIn(octant: number, at: number): boolean {
    const { sphere } = this
    const { windows, rays } = this.sweep
    const { isPerspective, heading } = rays
    const radius = sphere[3]
    for (let axis = 0; axis < 3; axis++) {
      const next = axis === 2 ? 0 : axis + 1
      const a = signOf(octant, axis) * sphere[axis]
      const b = signOf(octant, next) * sphere[next]
      if (isPerspective && a < -radius) return false
      for (let side = 0; side < 2; side++) {
        const limit = windows[at + axis * 2 + side]
        const ofA = isPerspective ? limit : heading[next]
        const ofB = isPerspective ? 1 - limit : heading[axis]
        const past = (b * ofB - a * ofA - (isPerspective ? 0 : limit)) * (side * 2 - 1)
        if (past > 0 && past * past > radius * radius * (ofA * ofA + ofB * ofB)) return false
      }
    }
    return true
  }
}
