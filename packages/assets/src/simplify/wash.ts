import { blend, foot, inradiusOf, scatter, toTriangle } from '../triangle'
import type { Gauge } from './distance'
import type { Looks } from './looks'
import type { Surface } from './surface'

const SAMPLES = 64
/** A triangle that is right at this many is taken as right. */
const FIRST_SAMPLES = 4
/** In tolerances, since the mean of so few samples is rough. */
const NOTICED = 3

/**
 * Gauges fine patterns of colour that have become one of their colours, as when black and white stripes turn black.
 * Nothing has slid far, but from a distance they were grey. The error is the size of the triangle whose mean is off.
 */
export function gaugeWash(fine: Surface, looks: Looks): Gauge {
  const point = new Float64Array(3)
  const [look, was, drift, mean] = Array.from({ length: 4 }, () => new Float64Array(looks.width))

  function isOff(coarse: Surface, triangle: number): boolean {
    drift.fill(0)
    let isRight = true
    for (let i = 1; i <= SAMPLES; i++) {
      const [s, t] = scatter(i)
      blend(point, fine.positions, coarse.corners, triangle, s, t)
      looks.read(look, coarse.corners, triangle, s, t)
      fine.raise(0, point[0], point[1], point[2])
      toTriangle(fine, fine.nearest, point[0], point[1], point[2])
      looks.read(was, fine.corners, fine.nearest, foot[0], foot[1])
      for (let k = 3; k < looks.firstUv; k++) {
        drift[k] += (look[k] - was[k]) / SAMPLES
        if (Math.abs(look[k] - was[k]) > looks.toleranceOf(k, was)) isRight = false
      }
      if (isRight && i === FIRST_SAMPLES) return false
    }
    looks.read(mean, coarse.corners, triangle, 1 / 3, 1 / 3)
    const brighter = mean.map((value, k) => Math.max(value, value - drift[k]))
    return drift.some((off, k) => Math.abs(off) > NOTICED * looks.toleranceOf(k, brighter))
  }

  return (coarse, least) => {
    let most = least
    for (let triangle = 0; looks.firstUv > 3 && triangle < coarse.corners.length / 3; triangle++) {
      const size = inradiusOf(coarse, triangle)
      if (size > most && isOff(coarse, triangle)) most = size
    }
    return most
  }
}
