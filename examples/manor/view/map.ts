import type { Point } from '@farfield/base'
import { element } from '../../shared/page'

/** In the order of `FATES`. */
export const COLORS = ['#46526a', '#e0604c', '#4c9ce8', '#c888f0', '#ffe070']

type Place = Pick<Point, 'x' | 'z'>

/** A plan from above, with north up, that fits some points. */
export class Plan {
  readonly canvas = element<HTMLCanvasElement>('map')
  readonly pen = this.canvas.getContext('2d') as CanvasRenderingContext2D
  /** The level's units in a pixel. */
  readonly pixel: number
  private readonly middle: Place

  constructor(points: readonly Place[]) {
    const [[left, right], [top, bottom]] = (['x', 'z'] as const).map((axis) =>
      [Math.min, Math.max].map((pick) => points.reduce((most, point) => pick(most, point[axis]), points[0][axis])),
    )
    this.pixel = (Math.max(right - left, bottom - top) || 1) / (this.canvas.width * 0.88)
    this.middle = { x: (left + right) / 2, z: (top + bottom) / 2 }
  }

  /** Clears it, and has the pen work in the level's units. */
  begin(): CanvasRenderingContext2D {
    const { pen, canvas, pixel, middle } = this
    pen.reset()
    pen.translate(canvas.width / 2, canvas.height / 2)
    pen.scale(1 / pixel, 1 / pixel)
    pen.translate(-middle.x, -middle.z)
    return pen
  }

  markEye({ x, z }: Place, yaw: number): void {
    const { pen, pixel } = this
    pen.beginPath()
    for (const turn of [0, 2.5, -2.5])
      pen.lineTo(x - Math.sin(yaw + turn) * 10 * pixel, z - Math.cos(yaw + turn) * 10 * pixel)
    pen.closePath()
    pen.fillStyle = '#fff'
    pen.strokeStyle = '#000'
    pen.lineWidth = 2 * pixel
    pen.fill()
    pen.stroke()
  }

  /** Which of `places` a click is nearest to. */
  pick({ clientX, clientY }: MouseEvent, places: readonly (Place | undefined)[]): number {
    const { left, top, width, height } = this.canvas.getBoundingClientRect()
    const x = this.middle.x + ((clientX - left) / width - 0.5) * this.canvas.width * this.pixel
    const z = this.middle.z + ((clientY - top) / height - 0.5) * this.canvas.height * this.pixel
    const distances = places.map((place) => (place ? Math.hypot(place.x - x, place.z - z) : Number.POSITIVE_INFINITY))
    return distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0)
  }
}
