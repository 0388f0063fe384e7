import { type Point, tan, type View, writeBasis } from '@farfield/base'
import type { Plane } from './layout'
import { heightOver, type Polygon } from './polygon'
import { setPoint } from './rigid'

/** Takes polygons to rectangles on a view's screen, and tests spheres against those. */
export class Lens {
  isPerspective = true
  /** The least and greatest depth of the last polygon projected. */
  nearest = 0
  farthest = 0
  private readonly basis = new Float64Array(9)
  /** Half the screen's size: one metre ahead in a perspective view. */
  private halfWidth = 1
  private halfHeight = 1
  /** The rectangle being tested against, in those units, and then the length of each side's normal. */
  private readonly sides = new Float64Array(8)

  constructor(private view: View) {}

  aim(view: View): void {
    this.view = view
    this.isPerspective = view.projection === 'perspective'
    this.halfHeight = this.isPerspective ? tan(view.fieldOfView / 2) : view.extent / 2
    this.halfWidth = (this.halfHeight * view.width) / view.height
    writeBasis(view, this.basis)
  }

  /** How fast sight goes up through a plane, in an orthographic view. */
  climbThrough(plane: Plane): number {
    return -(plane.x * this.basis[6] + plane.y * this.basis[7] + plane.z * this.basis[8])
  }

  /**
   * Writes the rectangle around what is ahead of the eye. The near plane must not clip it, since a doorway nearer than
   * that still shows the room beyond. An edge that passes beside the eye runs off that side of the screen.
   */
  project({ corners, end }: Polygon, out: Float64Array, at: number): void {
    const { basis, view, isPerspective } = this
    let left = Number.POSITIVE_INFINITY
    let bottom = left
    let nearest = left
    let right = Number.NEGATIVE_INFINITY
    let top = right
    let farthest = right
    let lastAcross = 0
    let lastUp = 0
    let lastDepth = 0
    for (let i = -3; i < end; i += 3) {
      const corner = i < 0 ? end - 3 : i
      const x = corners[corner] - view.x
      const y = corners[corner + 1] - view.y
      const z = corners[corner + 2] - view.z
      const across = x * basis[0] + y * basis[1] + z * basis[2]
      const up = x * basis[3] + y * basis[4] + z * basis[5]
      const depth = -(x * basis[6] + y * basis[7] + z * basis[8])
      if (depth > 0 || !isPerspective) {
        const scale = isPerspective ? 1 / depth : 1
        if (across * scale < left) left = across * scale
        if (across * scale > right) right = across * scale
        if (up * scale < bottom) bottom = up * scale
        if (up * scale > top) top = up * scale
      }
      if (isPerspective && i >= 0 && depth > 0 !== lastDepth > 0) {
        const t = lastDepth / (lastDepth - depth)
        const besideAcross = lastAcross + (across - lastAcross) * t
        const besideUp = lastUp + (up - lastUp) * t
        if (besideAcross <= 0) left = Number.NEGATIVE_INFINITY
        if (besideAcross >= 0) right = Number.POSITIVE_INFINITY
        if (besideUp <= 0) bottom = Number.NEGATIVE_INFINITY
        if (besideUp >= 0) top = Number.POSITIVE_INFINITY
      }
      if (depth < nearest) nearest = depth
      if (depth > farthest) farthest = depth
      lastAcross = across
      lastUp = up
      lastDepth = depth
    }
    out[at] = left / this.halfWidth
    out[at + 1] = bottom / this.halfHeight
    out[at + 2] = right / this.halfWidth
    out[at + 3] = top / this.halfHeight
    this.nearest = nearest
    this.farthest = farthest
  }

  /** Writes the box around where an orthographic view's sight begins: its screen, from any negative near to the eye. */
  writeSource(low: Point, high: Point): void {
    const { basis, view, halfWidth, halfHeight } = this
    const back = Math.max(0, -view.near) / 2
    const x = Math.abs(basis[0]) * halfWidth + Math.abs(basis[3]) * halfHeight + Math.abs(basis[6]) * back
    const y = Math.abs(basis[1]) * halfWidth + Math.abs(basis[4]) * halfHeight + Math.abs(basis[7]) * back
    const z = Math.abs(basis[2]) * halfWidth + Math.abs(basis[5]) * halfHeight + Math.abs(basis[8]) * back
    setPoint(low, view.x + basis[6] * back - x, view.y + basis[7] * back - y, view.z + basis[8] * back - z)
    setPoint(high, low.x + 2 * x, low.y + 2 * y, low.z + 2 * z)
  }

  narrowTo(rectangles: Float64Array, at: number): void {
    for (let i = 0; i < 4; i++) {
      const side = rectangles[at + i] * (i & 1 ? this.halfHeight : this.halfWidth)
      this.sides[i] = side
      this.sides[i + 4] = this.isPerspective ? Math.sqrt(1 + side * side) : 1
    }
  }

  /** Whether a sphere reaches inside `clip`, and every plane of the view as it was last narrowed. */
  shows(centre: Point, radius: number, clip: Plane): boolean {
    const { basis, view, sides } = this
    const x = centre.x - view.x
    const y = centre.y - view.y
    const z = centre.z - view.z
    const across = x * basis[0] + y * basis[1] + z * basis[2]
    const up = x * basis[3] + y * basis[4] + z * basis[5]
    const depth = -(x * basis[6] + y * basis[7] + z * basis[8])
    const scale = this.isPerspective ? depth : 1
    return (
      sides[0] * scale - across <= radius * sides[4] &&
      across - sides[2] * scale <= radius * sides[6] &&
      sides[1] * scale - up <= radius * sides[5] &&
      up - sides[3] * scale <= radius * sides[7] &&
      depth + radius >= view.near &&
      depth - radius <= view.far &&
      heightOver(clip, centre) >= -radius
    )
  }
}
