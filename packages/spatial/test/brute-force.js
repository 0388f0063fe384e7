import { touchesFrustum, writeFrustum } from '@farfield/base'

const squared = (a, b) => (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2])
const touches = (sphere, point, reach) => squared(sphere, point) <= (sphere[3] + reach) * (sphere[3] + reach)

/** The oracle: each query looks at every sphere. Unordered answers are in id order. */
export class BruteForce {
  spheres = new Map()

  constructor(plane) {
    this.flatten = (x, y, z) => [x, plane === 'xz' ? 0 : y, plane === 'xy' ? 0 : z]
  }

  set(id, x, y, z, radius) {
    this.spheres.set(id, [...this.flatten(x, y, z), radius])
  }

  where(test, rank = () => 0) {
    const matches = []
    this.spheres.forEach((sphere, id) => {
      if (test(sphere)) matches.push({ id, rank: rank(sphere) })
    })
    return matches.sort((a, b) => a.rank - b.rank || a.id - b.id).map(({ id }) => id)
  }

  withinRadius(x, y, z, radius) {
    const centre = this.flatten(x, y, z)
    return this.where((sphere) => touches(sphere, centre, radius))
  }

  withinBox(...corners) {
    const [low, high] = [this.flatten(...corners.slice(0, 3)), this.flatten(...corners.slice(3))]
    return this.where((sphere) =>
      touches(
        sphere,
        low.map((min, axis) => Math.min(Math.max(sphere[axis], min), high[axis])),
        0,
      ),
    )
  }

  withinView(view) {
    const planes = new Float64Array(24)
    writeFrustum(view, planes)
    return this.where(([x, y, z, radius]) => touchesFrustum(planes, x - view.x, y - view.y, z - view.z, radius))
  }

  nearest(x, y, z, k) {
    const point = this.flatten(x, y, z)
    return this.where(
      () => true,
      (sphere) => squared(sphere, point),
    ).slice(0, k)
  }

  alongRay(x, y, z, towardX, towardY, towardZ, length) {
    const [origin, toward] = [this.flatten(x, y, z), this.flatten(towardX, towardY, towardZ)]
    const unit = toward.map((part) => part / Math.sqrt(squared(toward, [0, 0, 0])))
    const offsetOf = (sphere) => origin.map((part, axis) => sphere[axis] - part)
    const abreast = (sphere) => offsetOf(sphere).reduce((sum, part, axis) => sum + part * unit[axis], 0)
    const gapAt = (sphere, along) =>
      squared(
        offsetOf(sphere),
        unit.map((part) => part * along),
      )
    return this.where(
      (sphere) => gapAt(sphere, Math.min(Math.max(abreast(sphere), 0), length)) <= sphere[3] * sphere[3],
      (sphere) =>
        Math.max(0, abreast(sphere) - Math.sqrt(Math.max(0, sphere[3] * sphere[3] - gapAt(sphere, abreast(sphere))))),
    )
  }

  /** Each pair as one number, lower id first. */
  closePairs(gap) {
    const pairs = []
    for (const [a, first] of this.spheres) {
      for (const [b, second] of this.spheres)
        if (a < b && touches(second, first, first[3] + gap)) pairs.push(a * 65536 + b)
    }
    return pairs.sort((a, b) => a - b)
  }
}
