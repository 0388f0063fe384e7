import { pixelsPerMetre, type View, writeBasis } from '@farfield/base'
import type { AttributeTree, Sieve, Verdict } from '@farfield/spatial'

/** A sieve of our own: it keeps what shows in the part of the screen through which a room is seen. */
export function createWindowSieve({ bounds }: AttributeTree) {
  const basis = new Float64Array(9)
  const eye = new Float64Array(3)
  /** The inward normals of four planes through the eye. */
  const normals = new Float64Array(12)

  function aim(view: View, rectangles: Float64Array, at: number): void {
    writeBasis(view, basis)
    eye[0] = view.x
    eye[1] = view.y
    eye[2] = view.z
    for (let side = 0; side < 4; side++) {
      const slope = (rectangles[at + side] * (side & 1 ? view.height : view.width)) / (2 * pixelsPerMetre(view))
      for (let axis = 0; axis < 3; axis++)
        normals[side * 3 + axis] = (side < 2 ? 1 : -1) * (basis[(side & 1) * 3 + axis] + slope * basis[6 + axis])
    }
  }

  function test(node: number): Verdict {
    let verdict: Verdict = 'visible'
    for (let side = 0; side < 4; side++) {
      let least = 0
      let greatest = 0
      for (let axis = 0; axis < 3; axis++) {
        const low = normals[side * 3 + axis] * (bounds[node * 6 + axis] - eye[axis])
        const high = normals[side * 3 + axis] * (bounds[node * 6 + axis + 3] - eye[axis])
        least += Math.min(low, high)
        greatest += Math.max(low, high)
      }
      if (greatest < 0) return 'hidden'
      if (least < 0) verdict = 'unsure'
    }
    return verdict
  }

  return { aim, test } satisfies Sieve & { aim: unknown }
}
