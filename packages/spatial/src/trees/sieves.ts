import {
  checkInteger,
  checkNumber,
  checkView,
  FarfieldError,
  type Point,
  pixelsPerMetre,
  type View,
  writeBasis,
  writeFrustum,
} from '@farfield/base'
import { isLength, isPoint, lengthError, pointError } from '../spheres/limits'
import { type Attributes, ONE_SIDED, SHUT } from './attributes'
import { type AttributeTree, type Sieve, Tree, type Verdict } from './tree'

/** A sieve that reads the summaries of whichever tree is being walked. */
function createSieve(prepare: () => void, test: (attributes: Attributes, node: number) => Verdict): Sieve {
  let attributes: Attributes
  return {
    prepare(tree: AttributeTree) {
      if (!(tree instanceof Tree)) throw new FarfieldError('This sieve needs a tree from createAttributeTree.')
      attributes = tree.attributes
      prepare()
    },
    test: (node) => test(attributes, node),
  }
}

/** Measures bounds from a point. Results are fields, since a returned fraction may be boxed on the heap. */
class Gauge {
  readonly point = new Float64Array(3)
  /** Squared. */
  nearest = 0
  farthest = 0
  diagonal = 0

  standAt(what: string, point: Point): void {
    if (!isPoint(point.x, point.y, point.z)) throw pointError(what, point.x, point.y, point.z)
    this.point[0] = point.x
    this.point[1] = point.y
    this.point[2] = point.z
  }

  measure(bounds: Float64Array, node: number): this {
    this.nearest = this.farthest = this.diagonal = 0
    for (let axis = 0; axis < 3; axis++) {
      const low = bounds[node * 6 + axis] - this.point[axis]
      const high = bounds[node * 6 + axis + 3] - this.point[axis]
      const gap = Math.max(low, 0, -high)
      this.nearest += gap * gap
      this.farthest += Math.max(low * low, high * high)
      this.diagonal += (high - low) * (high - low)
    }
    return this
  }
}

/** Keeps what touches a sphere. With no radius, that is the nodes which the point is inside. */
export function insideSieve(region: Point & { radius?: number }): Sieve {
  const gauge = new Gauge()
  const limit = new Float64Array(1)
  return createSieve(
    () => {
      const { radius = 0 } = region
      gauge.standAt("An inside sieve's centre", region)
      if (!isLength(radius)) throw lengthError("An inside sieve's radius", radius)
      limit[0] = radius * radius
    },
    ({ bounds }, node) => {
      if (gauge.measure(bounds, node).nearest > limit[0]) return 'hidden'
      return gauge.farthest <= limit[0] ? 'visible' : 'unsure'
    },
  )
}

/** Hides what is outside a plane of the view's frustum. */
export function frustumSieve(view: View): Sieve {
  const planes = new Float64Array(24)
  return createSieve(
    () => writeFrustum(view, planes),
    ({ bounds }, node) => {
      let verdict: Verdict = 'visible'
      for (let at = 0; at < 24; at += 4) {
        const x0 = planes[at] * (bounds[node * 6] - view.x)
        const y0 = planes[at + 1] * (bounds[node * 6 + 1] - view.y)
        const z0 = planes[at + 2] * (bounds[node * 6 + 2] - view.z)
        const x1 = planes[at] * (bounds[node * 6 + 3] - view.x)
        const y1 = planes[at + 1] * (bounds[node * 6 + 4] - view.y)
        const z1 = planes[at + 2] * (bounds[node * 6 + 5] - view.z)
        if (Math.max(x0, x1) + Math.max(y0, y1) + Math.max(z0, z1) + planes[at + 3] < 0) return 'hidden'
        if (Math.min(x0, x1) + Math.min(y0, y1) + Math.min(z0, z1) + planes[at + 3] < 0) verdict = 'unsure'
      }
      return verdict
    },
  )
}

/** Hides one-sided things that show only their backs. It bounds normal · (eye − point) by interval arithmetic. */
export function facingSieve(view: View): Sieve {
  const basis = new Float64Array(9)
  const eye = new Float64Array(3)
  return createSieve(
    () => {
      checkView(view)
      writeBasis(view, basis)
      eye[0] = view.x
      eye[1] = view.y
      eye[2] = view.z
    },
    ({ bounds, normals, flags }, node) => {
      if (!(flags[node] & ONE_SIDED)) return 'visible'
      const isParallel = view.projection === 'orthographic'
      let least = 0
      let greatest = 0
      for (let axis = 0, at = node * 6; axis < 3; axis++, at++) {
        const low = isParallel ? basis[6 + axis] : eye[axis] - bounds[at + 3]
        const high = isParallel ? basis[6 + axis] : eye[axis] - bounds[at]
        least += Math.min(normals[at] * low, normals[at] * high, normals[at + 3] * low, normals[at + 3] * high)
        greatest += Math.max(normals[at] * low, normals[at] * high, normals[at + 3] * low, normals[at + 3] * high)
      }
      return greatest < 0 ? 'hidden' : least >= 0 ? 'visible' : 'unsure'
    },
  )
}

/** Hides what is under `pixels` across: the diagonal of its bounds, at the distance of their nearest point. */
export function screenSizeSieve(view: View, pixels: number): Sieve {
  checkNumber("A screen size sieve's pixels", pixels, 0)
  const gauge = new Gauge()
  const limit = new Float64Array(1)
  return createSieve(
    () => {
      checkView(view)
      gauge.standAt("A view's eye", view)
      const metres = pixels / pixelsPerMetre(view)
      limit[0] = metres * metres
    },
    ({ bounds, smallest }, node) => {
      const isParallel = view.projection === 'orthographic'
      if (gauge.measure(bounds, node).diagonal < limit[0] * (isParallel ? 1 : gauge.nearest)) return 'hidden'
      return smallest[node] >= limit[0] * (isParallel ? 1 : gauge.farthest) ? 'visible' : 'unsure'
    },
  )
}

/** Hides what is more than `deepest` levels below a root. */
export function depthSieve(deepest: number): Sieve {
  checkInteger("A depth sieve's limit", deepest, 0, Number.MAX_SAFE_INTEGER)
  return createSieve(
    () => {},
    ({ hierarchy: { depth }, height }, node) => {
      if (depth[node] > deepest) return 'hidden'
      return depth[node] + height[node] <= deepest ? 'visible' : 'unsure'
    },
  )
}

/** Hides the contents of a shut node, though not the node, unless the eye is within its bounds. */
export function openSieve(eye: Point): Sieve {
  const gauge = new Gauge()
  return createSieve(
    () => gauge.standAt("An open sieve's eye", eye),
    ({ hierarchy, bounds, ownFlags, flags }, node) => {
      const parent = hierarchy.parent[node]
      if (ownFlags[parent] & SHUT && gauge.measure(bounds, parent).nearest > 0) return 'hidden'
      return flags[node] & SHUT ? 'unsure' : 'visible'
    },
  )
}
