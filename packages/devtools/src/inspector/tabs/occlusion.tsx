import { COLORS } from '../colors'
import { formatNumber } from '../format'
import type { Occlusion } from '../subject'
import { tableOf } from './tables'

type Depth = NonNullable<Occlusion['depth']>
type Plan = NonNullable<Occlusion['plan']>

const PLAN_PIXELS = 480

/** The nearest and the farthest of a picture's triangles. */
function rangeOf({ metres }: Depth): [number, number] {
  let [nearest, farthest] = [Number.POSITIVE_INFINITY, 0]
  for (const each of metres) {
    nearest = Math.min(nearest, each)
    if (Number.isFinite(each)) farthest = Math.max(farthest, each)
  }
  return [nearest, farthest]
}

/** Nearer is brighter, on a scale of ratios, so that a room and a horizon both show. What nothing covers is blue. */
function paintDepth(canvas: HTMLCanvasElement, { width, height, metres }: Depth, [near, far]: number[]): void {
  const image = new ImageData(width, height)
  const span = Math.log((1 + far) / (1 + near)) || 1
  for (let i = 0; i < width * height; i++) {
    const isCovered = Number.isFinite(metres[i])
    const grey = 250 - (220 * Math.log((1 + metres[i]) / (1 + near))) / span
    image.data[4 * i] = isCovered ? grey : 16
    image.data[4 * i + 1] = isCovered ? grey : 48
    image.data[4 * i + 2] = isCovered ? grey : 112
    image.data[4 * i + 3] = 255
  }
  Object.assign(canvas, { width, height }).getContext('2d')?.putImageData(image, 0, 0)
}

function paintPlan(canvas: HTMLCanvasElement, { bounds, boxes, eye }: Plan): void {
  const [across, down] = [bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z]
  const scale = PLAN_PIXELS / Math.max(across, down)
  const pen = Object.assign(canvas, { width: across * scale, height: down * scale }).getContext('2d')
  if (!pen) return
  // Whole pixels leave no seams between the boxes of one cell.
  const pixelOf = ({ x, z }: Plan['eye']) => [x - bounds.min.x, z - bounds.min.z].map((at) => Math.round(at * scale))
  for (const { cell, min, max, isSeen } of boxes) {
    const [[left, top], [right, bottom], shade] = [pixelOf(min), pixelOf(max), (cell * 0.618) % 1]
    pen.fillStyle = isSeen ? `hsl(150 60% ${38 + 30 * shade}%)` : `hsl(218 22% ${14 + 20 * shade}%)`
    pen.fillRect(left, top, right - left, bottom - top)
  }
  const [x, y] = pixelOf(eye)
  pen.fillStyle = COLORS.accent
  pen.fillRect(x - 4, y - 4, 8, 8)
}

const pictureOf = (title: string, note: string, paint: (canvas: HTMLCanvasElement) => void) => (
  <figure aria-label={title}>
    <figcaption>
      <b class="clip">{title}</b>
      <span class="dim">{note}</span>
    </figcaption>
    <canvas class="picture" ref={(canvas) => void (canvas && paint(canvas))} />
  </figure>
)

function depthOf(depth: Depth | undefined) {
  if (!depth?.metres.length) return null
  const range = rangeOf(depth)
  const note = range[0] <= range[1] ? `white ${range.map(formatNumber).join(' to black ')} m` : 'nothing drawn'
  return pictureOf('Depth buffer', note, (canvas) => paintDepth(canvas, depth, range))
}

export const occlusionOf = ({ depth, plan, tables }: Occlusion) => (
  <>
    {depthOf(depth)}
    <section>{tables.map((table) => tableOf(table))}</section>
    {plan && pictureOf("Cells at the camera's height", 'green is reached', (canvas) => paintPlan(canvas, plan))}
  </>
)
