import type { Point } from '@farfield/base'
import type { Plane, RigidTransform } from './layout'
import { createPoint, setPoint, transformPoint } from './rigid'

const corner = /* @__PURE__ */ createPoint()

/** How far a point is on the inner side of a plane. */
export const heightOver = (plane: Plane, { x, y, z }: Point): number =>
  plane.x * x + plane.y * y + plane.z * z + plane.offset

/** A convex polygon that can be rewritten in place. */
export class Polygon {
  /** The x, y and z of each corner, up to `end`. */
  readonly corners: number[] = []
  end = 0
  area = 0
  /** The mean of the corners. */
  readonly centre = createPoint()
  /** By the right-hand rule. All zero if there is no area. */
  readonly plane: Plane = { x: 0, y: 0, z: 0, offset: 0 }

  add(x: number, y: number, z: number): void {
    this.corners[this.end++] = x
    this.corners[this.end++] = y
    this.corners[this.end++] = z
  }

  set(points: readonly Point[]): this {
    this.end = 0
    for (let i = 0; i < points.length; i++) this.add(points[i].x, points[i].y, points[i].z)
    return this.measure()
  }

  copy({ corners, end }: Polygon): this {
    for (this.end = 0; this.end < end; this.end++) this.corners[this.end] = corners[this.end]
    return this.measure()
  }

  /** Becomes the other as it is seen from its far side. */
  reverse({ corners, end }: Polygon, transform: RigidTransform | undefined): this {
    this.end = 0
    for (let at = end - 3; at >= 0; at -= 3) {
      setPoint(corner, corners[at], corners[at + 1], corners[at + 2])
      if (transform) transformPoint(transform, corner)
      this.add(corner.x, corner.y, corner.z)
    }
    return this.measure()
  }

  /** Becomes the first `share` of the other's extent in a direction. */
  slice({ corners, end }: Polygon, share: number, { x, y, z }: Point): this {
    let low = Number.POSITIVE_INFINITY
    let high = Number.NEGATIVE_INFINITY
    for (let at = 0; at < end; at += 3) {
      const along = corners[at] * x + corners[at + 1] * y + corners[at + 2] * z
      low = Math.min(low, along)
      high = Math.max(high, along)
    }
    const cut = share === 1 ? high : low + (high - low) * share
    this.end = 0
    for (let a = end - 3, b = 0; b < end && share > 0; a = b, b += 3) {
      const pastA = corners[a] * x + corners[a + 1] * y + corners[a + 2] * z - cut
      const pastB = corners[b] * x + corners[b + 1] * y + corners[b + 2] * z - cut
      if (pastA * pastB < 0) {
        const t = pastA / (pastA - pastB)
        for (let i = 0; i < 3; i++) this.corners[this.end++] = corners[a + i] + (corners[b + i] - corners[a + i]) * t
      }
      if (pastB <= 0) this.add(corners[b], corners[b + 1], corners[b + 2])
    }
    return this.measure()
  }

  private measure(): this {
    const { corners, end, centre, plane } = this
    setPoint(centre, 0, 0, 0)
    for (let at = 0; at < end; at += 3) {
      centre.x += corners[at]
      centre.y += corners[at + 1]
      centre.z += corners[at + 2]
    }
    const count = Math.max(end / 3, 1)
    setPoint(centre, centre.x / count, centre.y / count, centre.z / count)
    let x = 0
    let y = 0
    let z = 0
    for (let a = end - 3, b = 0; b < end; a = b, b += 3) {
      x += (corners[a + 1] - corners[b + 1]) * (corners[a + 2] + corners[b + 2] - 2 * centre.z)
      y += (corners[a + 2] - corners[b + 2]) * (corners[a] + corners[b] - 2 * centre.x)
      z += (corners[a] - corners[b]) * (corners[a + 1] + corners[b + 1] - 2 * centre.y)
    }
    const length = Math.sqrt(x * x + y * y + z * z)
    const scale = length > 0 ? 1 / length : 0
    this.area = length / 2
    setPoint(plane, x * scale, y * scale, z * scale)
    plane.offset = -(plane.x * centre.x + plane.y * centre.y + plane.z * centre.z)
    return this
  }

  /** How far the point's foot on the plane is inside the nearest edge. Edges up to `shortest` have no sure direction. */
  insetOf({ x, y, z }: Point, shortest: number): number {
    const { corners, end, plane } = this
    let inset = Number.POSITIVE_INFINITY
    for (let a = end - 3, b = 0; b < end; a = b, b += 3) {
      const ex = corners[b] - corners[a]
      const ey = corners[b + 1] - corners[a + 1]
      const ez = corners[b + 2] - corners[a + 2]
      const length = Math.sqrt(ex * ex + ey * ey + ez * ez)
      if (length <= shortest) continue
      const inward =
        (plane.y * ez - plane.z * ey) * (x - corners[a]) +
        (plane.z * ex - plane.x * ez) * (y - corners[a + 1]) +
        (plane.x * ey - plane.y * ex) * (z - corners[a + 2])
      inset = Math.min(inset, inward / length)
    }
    return this.area > 0 && inset < Number.POSITIVE_INFINITY ? inset : Number.NEGATIVE_INFINITY
  }

  /** Whether a sphere reaches it. */
  touches(point: Point, radius: number): boolean {
    if (Math.abs(heightOver(this.plane, point)) > radius) return false
    if (this.insetOf(point, 0) >= 0) return true
    const { corners, end } = this
    for (let a = end - 3, b = 0; b < end; a = b, b += 3) {
      const ex = corners[b] - corners[a]
      const ey = corners[b + 1] - corners[a + 1]
      const ez = corners[b + 2] - corners[a + 2]
      const x = point.x - corners[a]
      const y = point.y - corners[a + 1]
      const z = point.z - corners[a + 2]
      const squared = ex * ex + ey * ey + ez * ez
      const along = Math.min(Math.max(x * ex + y * ey + z * ez, 0), squared)
      const t = squared > 0 ? along / squared : 0
      const dx = x - ex * t
      const dy = y - ey * t
      const dz = z - ez * t
      if (dx * dx + dy * dy + dz * dz <= radius * radius) return true
    }
    return false
  }

  reachesInside({ x, y, z, offset }: Plane, slack: number): boolean {
    const { corners, end } = this
    for (let at = 0; at < end; at += 3) {
      if (corners[at] * x + corners[at + 1] * y + corners[at + 2] * z + offset >= -slack) return true
    }
    return false
  }

  /** The first of the other's corners that is off this one by more than `slack`, or −1. */
  strayCornerOf({ corners, end }: Polygon, slack: number): number {
    for (let at = 0; at < end; at += 3) {
      setPoint(corner, corners[at], corners[at + 1], corners[at + 2])
      if (!(Math.abs(heightOver(this.plane, corner)) <= slack && this.insetOf(corner, slack) >= -slack)) return at / 3
    }
    return -1
  }
}
