import type { Point } from '@farfield/base'
import type { FaceGroup } from './face-groups'

export interface Region extends Point {
  radius: number
}

/** A group is seen from the back (0) or the front (1). An eye in its plane counts as behind it. */
type Aspect = 0 | 1

const ASPECTS: readonly Aspect[] = [0, 1]

/** A unit normal, and how far the region's centre is in front, in radii. */
interface Plane extends Point {
  distance: number
}

/** In radii. It is far above any rounding, so a doubtful case derives nothing. */
const MARGIN = 1e-6

/** Along their one direction, each aspect is a half-line, open for a front. Two may be apart only if they are opposed. */
function parallelsConflict(a: FaceGroup, aspectA: Aspect, b: FaceGroup, aspectB: Aspect): boolean {
  const way = aspectA ? a.side : -a.side
  if (way === (aspectB ? b.side : -b.side)) return false
  return a.offset === b.offset ? aspectA + aspectB > 0 : way * (a.offset - b.offset) > 0
}

/** Whether no point of the unit ball is on the given sides (±1) of both planes. */
function conflictInBall(a: Plane, sideA: number, b: Plane, sideB: number): boolean {
  const cosine = sideA * sideB * (a.x * b.x + a.y * b.y + a.z * b.z)
  const toA = sideA * a.distance
  const toB = sideB * b.distance
  // The point deepest in b's side is the ball's own, or else on the rim that a cuts.
  if (toA + cosine >= -MARGIN) return false
  const rim = Math.sqrt(Math.max(0, 1 - toA * toA) * Math.max(0, 1 - cosine * cosine))
  return toB - toA * cosine + rim < -MARGIN
}

/** What the aspect of one group proves about others, as rows of bits. */
export class Implications {
  readonly words: number
  /** Row 2 × group + aspect. The last row holds what is true all over the region. */
  readonly includes: Int32Array
  readonly excludes: Int32Array

  constructor(groups: readonly FaceGroup[], region?: Region) {
    const always = groups.length * 2
    this.words = (groups.length + 31) >> 5
    this.includes = new Int32Array((always + 1) * this.words)
    this.excludes = new Int32Array((always + 1) * this.words)
    const planes = region && groups.map((group) => planeOf(group, region))
    for (const [i, a] of groups.entries()) {
      if (planes && Math.abs(planes[i].distance) > 1 + MARGIN) this.ruleOut(always, i, planes[i].distance > 0 ? 0 : 1)
      for (let j = 0; j < i; j++) {
        const isParallel = a.direction === groups[j].direction
        if (!(isParallel || planes)) continue
        for (const aspectA of ASPECTS) {
          for (const aspectB of ASPECTS) {
            const conflicts = isParallel
              ? parallelsConflict(a, aspectA, groups[j], aspectB)
              : planes && conflictInBall(planes[i], aspectA * 2 - 1, planes[j], aspectB * 2 - 1)
            if (!conflicts) continue
            this.ruleOut(i * 2 + aspectA, j, aspectB)
            this.ruleOut(j * 2 + aspectB, i, aspectA)
          }
        }
      }
    }
  }

  private ruleOut(row: number, group: number, aspect: Aspect): void {
    const list = aspect ? this.excludes : this.includes
    list[row * this.words + (group >> 5)] |= 1 << group
  }
}

function planeOf({ direction: { x, y, z }, offset, side }: FaceGroup, region: Region): Plane {
  const scale = side / Math.sqrt(x * x + y * y + z * z)
  const distance = (scale * (x * region.x + y * region.y + z * region.z - offset)) / region.radius
  return { x: x * scale, y: y * scale, z: z * scale, distance }
}
