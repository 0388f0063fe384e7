import type { Point } from '@farfield/base'
import { button, fill, h } from '../../dom'
import { COLORS } from '../colors'
import { formatNumber } from '../format'
import type { Session } from '../session'
import type { Layer, Thing } from '../subject'
import { fitCanvas, swatch, toggle, whenChanged } from '../widgets'
import { listenForGestures } from './gestures'
import { Orbit } from './orbit'
import { DETACHED_ONLY, Pen, type Sheet } from './pen'

export type Mode = 'play' | 'pick' | 'detach'

const LAYERS: readonly Layer[] = ['frustum', 'ranges', 'things', 'ghosts', 'bounds', 'cells', 'portals', 'chunks']
const ORIGIN = { x: 0, y: 0, z: 0 }
const LEAST_REACH = 30
const GRID_LINES = 20

function largestCanvas(): DOMRect {
  const boxes = [...document.querySelectorAll('canvas')].map((canvas) => canvas.getBoundingClientRect())
  const largest = boxes.sort((a, b) => b.width * b.height - a.width * a.height)[0]
  return largest?.width ? largest : new DOMRect(0, 0, innerWidth, innerHeight)
}

/** Returns the metres from line to line. */
function drawGrid(pen: Pen, { x, z }: Point, distance: number): number {
  const gap = 10 ** Math.round(Math.log10(distance / 8))
  const [middleX, middleZ] = [x, z].map((value) => Math.round(value / gap) * gap)
  const half = GRID_LINES * gap
  pen.use(COLORS.faint)
  for (let i = -GRID_LINES; i <= GRID_LINES; i++) {
    const alpha = 0.4 * (1 - Math.abs(i) / (GRID_LINES + 1))
    pen.polygon(
      [-half, half].map((along) => ({ x: middleX + i * gap, y: 0, z: middleZ + along })),
      alpha,
    )
    pen.polygon(
      [-half, half].map((along) => ({ x: middleX + along, y: 0, z: middleZ + i * gap })),
      alpha,
    )
  }
  return gap
}

/** The world as the subjects draw it: over the game's picture, or in its place from a camera of its own. */
export function createScene(gameCanvas: Element | undefined, choose: (thing: Thing | undefined) => void) {
  const canvas = h('canvas', { className: 'scene', tabIndex: 0, ariaLabel: 'The world', hidden: true })
  const [layers, legend] = [h('div', { className: 'chips' }), h('div', { className: 'key' })]
  const orbit = new Orbit()
  const hidden = new Set<Layer>()
  const moves = h(
    'div',
    { className: 'chips detached' },
    button('+', () => orbit.zoom(0.7), 'Zoom in'),
    button('−', () => orbit.zoom(1 / 0.7), 'Zoom out'),
    button('Top', () => orbit.lookDown()),
    button('Reset', frame),
  )
  /** What the dock leaves of the window. */
  const stage = h('div', { className: 'stage' }, h('div', { className: 'tools' }, moves, layers), legend)
  const showLegend = whenChanged((entries: [string, string][]) =>
    fill(
      legend,
      entries.map(([label, color]) => h('span', {}, color && swatch(color), label)),
    ),
  )
  let session: Session | undefined
  let mode: Mode = 'play'
  let chosen: Thing | undefined
  let hovered: Sheet['probe']

  function chipOf(layer: Layer): HTMLElement {
    const chip = toggle(layer, !hidden.has(layer), (isOn) => (isOn ? hidden.delete(layer) : hidden.add(layer)))
    return Object.assign(chip, { className: DETACHED_ONLY.includes(layer) ? 'detached' : '' })
  }

  function frame(): void {
    const reaches = session?.subjects.map((subject) => subject.reach?.() ?? 0) ?? []
    orbit.frame(session?.eye, Math.max(...reaches, LEAST_REACH))
  }

  function sheetOf({ camera, eye }: Session, probe: Sheet['probe']): Sheet {
    const isDetached = mode === 'detach' || !camera
    const box = isDetached ? stage.getBoundingClientRect() : (gameCanvas?.getBoundingClientRect() ?? largestCanvas())
    const [width, height] = [Math.max(1, box.width), Math.max(1, box.height)]
    const view = isDetached ? orbit.viewOf(eye ?? ORIGIN, width, height) : { ...camera, width, height }
    const centre = { x: box.x + width / 2, y: box.y + height / 2 }
    return { view, centre, isDetached, reach: orbit.distance / 2, hidden, chosen, probe }
  }

  function draw(probe = hovered): Thing | undefined {
    if (!session || mode === 'play') return undefined
    const pen = new Pen(fitCanvas(canvas), sheetOf(session, probe))
    const gap = pen.isDetached && drawGrid(pen, orbit.targetOf(session.eye ?? ORIGIN), orbit.distance)
    for (const subject of session.subjects) subject.draw?.(pen)
    pen.finish()
    const notes = [gap && `grid ${formatNumber(gap)} m`, pen.isFull && 'too many to draw them all'].filter(Boolean)
    showLegend([...[...pen.legend].sort(), ...notes.map((note): [string, string] => [String(note), ''])])
    canvas.style.cursor = pen.found ? 'pointer' : ''
    return pen.found
  }

  listenForGestures(canvas, {
    orbit: () => (mode === 'detach' ? orbit : undefined),
    hover(probe) {
      hovered = probe
    },
    click: (probe) => choose(draw(probe)),
  })

  return {
    elements: [canvas, stage],
    draw,
    /** Returns the modes that the game has something for. */
    attach(next: Session): Mode[] {
      session = next
      const own = LAYERS.filter((layer) => next.subjects.some((subject) => subject.layers?.includes(layer)))
      fill(layers, own.map(chipOf))
      frame()
      return own.length === 0 ? ['play'] : next.camera ? ['play', 'pick', 'detach'] : ['play', 'detach']
    },
    setMode(next: Mode): void {
      if (next === 'detach' && mode !== next) frame()
      mode = next
      canvas.hidden = mode === 'play'
      canvas.dataset.mode = stage.dataset.mode = mode
    },
    highlight(thing: Thing | undefined): void {
      chosen = thing
    },
  }
}
