import type { Point } from '@farfield/base'
import { Camera } from '../../shared/camera'
import { steer } from '../../shared/gestures'
import { along, turned } from '../../shared/vectors'
import { COLORS } from '../colors'
import { formatNumber } from '../format'
import type { Session } from '../session'
import type { Subject, Thing } from '../subject'
import { LAYERS, type Layer } from './layers'
import { Pen, type Sheet } from './pen'

export type Mode = 'Play' | 'Pick' | 'Detach'

const ORIGIN = { x: 0, y: 0, z: 0 }
const LEAST_REACH = 30
const GRID_LINES = 20
const FARTHEST = 1e8
/** What a key does to the camera, as a drag of so many pixels and a zoom. */
const KEYS: Record<string, [right: number, down: number, zoom: number]> = {
  ArrowLeft: [24, 0, 1],
  ArrowRight: [-24, 0, 1],
  ArrowUp: [0, 24, 1],
  ArrowDown: [0, -24, 1],
  '+': [0, 0, 0.8],
  '=': [0, 0, 0.8],
  '-': [0, 0, 1.25],
}

/** Clears a canvas, and has it draw in CSS pixels at the screen's sharpness. */
function fitCanvas(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const sharpness = Math.min(devicePixelRatio, 2)
  canvas.width = Math.round(canvas.clientWidth * sharpness)
  canvas.height = Math.round(canvas.clientHeight * sharpness)
  // This keeps it off the GPU, which the game needs, and which is slow at thousands of small paths if it is emulated.
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D
  context.scale(sharpness, sharpness)
  return context
}

function largestCanvas(): DOMRect {
  const boxes = [...document.querySelectorAll('canvas')].map((canvas) => canvas.getBoundingClientRect())
  const largest = boxes.sort((a, b) => b.width * b.height - a.width * a.height)[0]
  return largest?.width ? largest : new DOMRect(0, 0, innerWidth, innerHeight)
}

/** Returns the metres from line to line. */
function drawGrid(pen: Pen, { x, z }: Point, distance: number): number {
  const gap = 10 ** Math.round(Math.log10(distance / 8))
  const middle = { x: Math.round(x / gap) * gap, y: 0, z: Math.round(z / gap) * gap }
  const crossing = (column: number, row: number): Point => along(middle, { x: column, y: 0, z: row }, gap)
  pen.use(COLORS.faint)
  for (let i = -GRID_LINES; i <= GRID_LINES; i++) {
    const alpha = 0.4 * (1 - Math.abs(i) / (GRID_LINES + 1))
    pen.polygon([crossing(i, -GRID_LINES), crossing(i, GRID_LINES)], alpha)
    pen.polygon([crossing(-GRID_LINES, i), crossing(GRID_LINES, i)], alpha)
  }
  return gap
}

/** The world as the subjects draw it: over the game's picture, or in its place from a camera of its own. */
export class Scene {
  /** It fills what the dock leaves of the window. */
  readonly canvas = Object.assign(document.createElement('canvas'), { tabIndex: 0, ariaLabel: 'The world' })
  /** The detached camera. Its target moves as the game's eye does. */
  readonly camera = new Camera(FARTHEST)
  readonly hidden = new Set<Layer>()
  /** Those that the game has something for. */
  layers: Layer[] = []
  modes: Mode[] = []
  mode: Mode = 'Play'
  chosen: Thing | undefined
  /** The labels and colours of the last frame. */
  legend: string[][] = []
  private session: Session | undefined
  private hovered: Sheet['probe']
  private followed: Point = ORIGIN

  constructor(
    private readonly gameCanvas: Element | undefined,
    choose: (thing: Thing | undefined) => void,
  ) {
    const { canvas, camera } = this
    const slackOf = ({ pointerType }: PointerEvent): number => (pointerType === 'touch' ? 24 : 14)
    canvas.className = 'scene Play'
    steer(canvas, camera, {
      hover: (pixel, event) => {
        this.hovered = pixel && event.buttons === 0 ? { ...pixel, slack: slackOf(event) } : undefined
      },
      click: (pixel, event) => choose(this.draw({ ...pixel, slack: slackOf(event) })),
    })
    canvas.onkeydown = ({ key, shiftKey }) => {
      const [right, down, zoom] = KEYS[key] ?? [0, 0, 1]
      camera[shiftKey ? 'pan' : 'turn'](right, down)
      camera.zoom(zoom)
    }
  }

  attach(session: Session): void {
    this.session = session
    this.layers = LAYERS.filter((layer) => session.subjects.some(({ layers }) => layers?.[layer]))
    this.modes = this.layers.length === 0 ? ['Play'] : session.camera ? ['Play', 'Pick', 'Detach'] : ['Play', 'Detach']
    this.setMode(this.modes.includes(this.mode) ? this.mode : 'Play')
    this.frame()
  }

  setMode(mode: Mode): void {
    if (mode === 'Detach' && mode !== this.mode) this.frame()
    this.mode = mode
    this.canvas.className = `scene ${mode}`
  }

  /** Stands behind and above the eye, far enough back to see what the subjects have to show. */
  frame(): void {
    const { eye, subjects = [] } = this.session ?? {}
    const reach = Math.max(...subjects.map((subject) => subject.reach?.() ?? 0), LEAST_REACH)
    const { x, z } = eye ? turned(eye, { x: 0, y: 0, z: 1 }) : ORIGIN
    const target = along(ORIGIN, { x, y: 0, z }, -0.15 * reach)
    this.camera.orbit = { target, distance: reach * 2.5, yaw: Math.atan2(x, z) + 0.45, pitch: -0.8 }
    this.followed = ORIGIN
  }

  /** Returns the thing under the pointer. */
  draw(probe = this.hovered): Thing | undefined {
    const { session, canvas, camera } = this
    if (!session || this.mode === 'Play') return undefined
    const pen = new Pen<Subject>(fitCanvas(canvas), this.sheetOf(session, probe))
    const gap = pen.isDetached && drawGrid(pen, camera.orbit.target, camera.orbit.distance)
    for (const subject of session.subjects) pen.draw(subject)
    pen.finish()
    this.legend = [...pen.legend].sort()
    if (gap) this.legend.push([`grid ${formatNumber(gap)} m`])
    if (pen.isFull) this.legend.push(['too many to draw them all'])
    canvas.style.cursor = pen.found ? 'pointer' : ''
    return pen.found
  }

  private sheetOf({ camera: picture, eye }: Session, probe: Sheet['probe']): Sheet {
    const { canvas, camera, hidden, chosen } = this
    const { orbit } = camera
    const isDetached = this.mode === 'Detach' || !picture
    const box = (isDetached ? canvas : this.gameCanvas)?.getBoundingClientRect() ?? largestCanvas()
    const [width, height] = [Math.max(1, box.width), Math.max(1, box.height)]
    const { x, y, z } = eye ?? ORIGIN
    orbit.target = along(orbit.target, along({ x, y, z }, this.followed, -1), 1)
    this.followed = { x, y, z }
    camera.aim(width, height)
    // The far plane bounds what the subjects visit.
    const view = isDetached ? { ...camera.view, far: orbit.distance * 12 } : { ...picture, width, height }
    const centre = { x: box.x + width / 2, y: box.y + height / 2 }
    return { view, centre, eye, isDetached, reach: orbit.distance / 2, hidden, chosen, probe }
  }
}
