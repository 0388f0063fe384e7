import type { Point } from '@farfield/base'
import { h, isTyping } from '../../dom'
import { Camera, type Pixel } from './camera'
import { boundsOf, type Figure, type Pose } from './figure'
import { Gizmo, type Handle } from './gizmo'
import { dragOf, type Poses, pivotOf, snapped } from './moves'
import { Painter } from './painter'

export interface ViewportEvents {
  select(ids: readonly string[], how: 'only' | 'toggle' | 'add'): void
  move(poses: Poses): void
  place(pose: Pose, isRepeated: boolean): void
}

/** What a press does as the pointer moves, and when it lifts. */
interface Gesture {
  move(pixel: Pixel, right: number, down: number, event: PointerEvent): void
  finish?(pixel: Pixel): void
}

/** A press that strays no farther is a click. */
const CLICK_PIXELS = 4
const EYE_HEIGHT = 1.7

/** The 3D view, and all that a pointer does in it. It draws only after a change. */
export class Viewport {
  private readonly canvas = h('canvas')
  private readonly camera = new Camera()
  private readonly gizmo = new Gizmo(this.camera)
  readonly painter = new Painter(this.canvas)
  readonly element = h('div', { className: 'viewport', tabIndex: 0 }, this.canvas, this.gizmo.element)
  /** Metres. 0 turns snapping off. */
  grid = 0.5

  private figures: readonly Figure[] = []
  private selection: ReadonlySet<string> = new Set()
  private preview: Poses | null = null
  private ghost: Figure | null = null
  private press: { start: Pixel; last: Pixel; event: PointerEvent; gesture?: Gesture } | null = null
  private orbitBeforeWalk: Camera['orbit'] | null = null
  private readonly keys = new Set<string>()
  private isFrameDue = false
  private lastFrame = 0

  constructor(private readonly events: ViewportEvents) {
    const { element, camera, keys } = this
    new ResizeObserver(() => this.redraw()).observe(element)
    this.painter.renderer.onRestore(() => this.redraw())
    element.onpointerdown = (event) => {
      const start = this.pixelOf(event)
      this.press = { start, last: start, event }
      element.setPointerCapture(event.pointerId)
    }
    element.onpointermove = (event) => this.onMove(event)
    element.onpointerup = (event) => this.onLift(event)
    element.onpointercancel = () => this.cancelDrag()
    element.oncontextmenu = (event) => event.preventDefault()
    element.onwheel = (event) => {
      event.preventDefault()
      if (!this.orbitBeforeWalk)
        camera.zoom(Math.exp(event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)), this.pixelOf(event))
      this.redraw()
    }
    addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || isTyping(event) || !/^Key[WASD]$/.test(event.code)) return
      if (keys.size === 0) this.lastFrame = performance.now()
      keys.add(event.code)
      this.redraw()
    })
    addEventListener('keyup', ({ code }) => keys.delete(code))
    addEventListener('blur', () => keys.clear())
  }

  get selected(): Figure[] {
    return this.figures.filter(({ id }) => this.selection.has(id))
  }

  /** The world axes that are nearest to the screen's right and up, for the arrow keys. */
  get compass(): { right: Point; ahead: Point } {
    const yaw = snapped(this.camera.orbit.yaw, Math.PI / 2)
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)].map(Math.round)
    return { right: { x: cos, y: 0, z: -sin }, ahead: { x: -sin, y: 0, z: -cos } }
  }

  show(figures: readonly Figure[], selection: ReadonlySet<string>): void {
    this.figures = figures
    this.selection = selection
    this.redraw()
  }

  /** The figure follows the pointer, and a click places it. */
  hold(figure: Figure | null): void {
    this.ghost = figure && { ...figure, id: '', pose: { ...figure.pose, ...this.onGround(this.camera.orbit.target) } }
    this.element.classList.toggle('placing', figure !== null)
    this.redraw()
  }

  picture(figure: Figure, out: HTMLCanvasElement): void {
    this.painter.picture(figure, out)
    this.redraw()
  }

  turnHeld(angle: number): void {
    if (this.ghost) this.ghost.pose.yaw += angle
    this.redraw()
  }

  /** Frames the selection, or else everything. */
  frame(): void {
    const { selected, figures, camera } = this
    const bounds = boundsOf(
      selected.length > 0 ? selected : figures.map((figure) => ({ ...figure, pieces: figure.pieces.filter(isSmall) })),
    )
    this.aim()
    camera.frame({
      ...bounds,
      radius: selected.length > 0 ? Math.max(3, 2 * bounds.radius) : Math.max(6, 0.7 * bounds.radius),
    })
    this.redraw()
  }

  /** Puts the camera at eye height, or back where it was. */
  walk(isOn: boolean): void {
    const { camera } = this
    const { orbit } = camera
    const target = { x: (orbit.target.x + camera.view.x) / 2, y: EYE_HEIGHT, z: (orbit.target.z + camera.view.z) / 2 }
    camera.orbit = isOn ? { target, distance: 0, yaw: orbit.yaw, pitch: 0 } : (this.orbitBeforeWalk ?? orbit)
    this.orbitBeforeWalk = isOn ? orbit : null
    this.redraw()
  }

  /** Returns whether there was one. */
  cancelDrag(): boolean {
    const { press } = this
    if (press) this.gizmo.showBox(null, press.start)
    this.press = this.preview = null
    this.redraw()
    return press !== null
  }

  redraw(): void {
    if (!this.isFrameDue) requestAnimationFrame(() => this.draw())
    this.isFrameDue = true
  }

  private aim(): void {
    this.camera.aim(Math.max(1, this.element.clientWidth), Math.max(1, this.element.clientHeight))
  }

  private draw(): void {
    const { camera, keys, ghost, preview, gizmo, orbitBeforeWalk } = this
    this.isFrameDue = false
    if (this.element.hidden) return
    this.aim()
    if (keys.size > 0) {
      const metres =
        (Math.min(performance.now() - this.lastFrame, 100) / 1000) * Math.max(6, 0.7 * camera.orbit.distance)
      const push = (plus: string, minus: string): number => metres * (Number(keys.has(plus)) - Number(keys.has(minus)))
      camera.slide(push('KeyD', 'KeyA'), push('KeyW', 'KeyS'))
      this.lastFrame = performance.now()
      this.redraw()
    }
    const figures = this.figures.map((figure) => ({ ...figure, pose: preview?.get(figure.id) ?? figure.pose }))
    const selection = new Set(orbitBeforeWalk ? [] : ghost ? [ghost.id] : this.selection)
    const selected = figures.filter(({ id }) => selection.has(id))
    const poses = new Map(figures.map(({ id, pose }) => [id, pose]))
    this.painter.set(ghost ? [...figures, ghost] : figures, selection)
    this.painter.draw(camera, !orbitBeforeWalk)
    gizmo.showHandles(selected.length > 0 ? pivotOf(selected) : null, selected[0]?.pose.yaw ?? 0)
    gizmo.showLinks(
      figures.flatMap(({ id, pose, links }) =>
        links
          .filter((other) => selection.has(id) || selection.has(other))
          .map((other) => [pose, poses.get(other) ?? pose]),
      ),
    )
  }

  private pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = this.element.getBoundingClientRect()
    return { x: clientX - left, y: clientY - top }
  }

  private onGround({ x, z }: Point, grid = this.grid): Pick<Point, 'x' | 'z'> {
    return { x: snapped(x, grid), z: snapped(z, grid) }
  }

  private followWithGhost(event: PointerEvent): void {
    const point = this.ghost && this.camera.onLevel(this.pixelOf(event), 0)
    if (this.ghost && point) Object.assign(this.ghost.pose, this.onGround(point, event.altKey ? 0 : this.grid))
  }

  private onMove(event: PointerEvent): void {
    const { press } = this
    const pixel = this.pixelOf(event)
    this.followWithGhost(event)
    if (press && (press.gesture || Math.hypot(pixel.x - press.start.x, pixel.y - press.start.y) > CLICK_PIXELS)) {
      press.gesture ??= this.gestureOf(press.event, press.start)
      press.gesture.move(pixel, pixel.x - press.last.x, pixel.y - press.last.y, event)
      press.last = pixel
    }
    if (press || this.ghost) this.redraw()
  }

  private onLift(event: PointerEvent): void {
    const { press, ghost } = this
    if (!press) return
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey
    if (press.gesture) press.gesture.finish?.(this.pixelOf(event))
    else if (press.event.button === 0 && !this.orbitBeforeWalk) {
      this.followWithGhost(event)
      if (ghost) this.events.place({ ...ghost.pose }, isAdding)
      else if (!handleOf(press.event)) {
        const id = this.pick(press.start)
        this.events.select(id === null ? [] : [id], isAdding ? 'toggle' : 'only')
      }
    }
    this.cancelDrag()
  }

  private pick(pixel: Pixel): string | null {
    this.painter.set(this.figures, this.selection)
    return this.painter.pick(this.camera, pixel)
  }

  private gestureOf(event: PointerEvent, start: Pixel): Gesture {
    const { camera, selected } = this
    const orbit: Gesture = { move: (_, right, down) => camera.turn(right, down) }
    if (this.orbitBeforeWalk) return orbit
    if (event.button !== 0) return { move: (_, right, down) => camera.pan(right, down) }
    if (this.ghost) return orbit
    const handle = handleOf(event)
    if (!handle && event.shiftKey) return this.boxFrom(start)
    // Only what is selected can be dragged, so looking around never moves a wall.
    if (selected.length === 0 || (!handle && !this.selection.has(this.pick(start) ?? ''))) return orbit
    const drag = dragOf(camera, selected, handle, start)
    return {
      move: (pixel, _right, _down, { altKey }) => {
        this.preview = drag(pixel, altKey ? 0 : this.grid) ?? this.preview
      },
      finish: () => this.preview && this.events.move(this.preview),
    }
  }

  private boxFrom(start: Pixel): Gesture {
    return {
      move: (pixel) => this.gizmo.showBox(start, pixel),
      finish: (end) => {
        const inside = this.figures.filter(({ pose, pieces }) => {
          const at = this.camera.project(pose)
          return (
            at &&
            pieces.every(isSmall) &&
            (at.x - start.x) * (at.x - end.x) <= 0 &&
            (at.y - start.y) * (at.y - end.y) <= 0
          )
        })
        this.events.select(
          inside.map(({ id }) => id),
          'add',
        )
      },
    }
  }
}

/** Leaves out the ground, which would otherwise be in every box and set every zoom. */
const isSmall = ({ size }: Figure['pieces'][number]): boolean => Math.min(size.x, size.z) < 50

const handleOf = ({ target }: Event): Handle | null =>
  ((target as Element).closest<SVGElement>('[data-handle]')?.dataset.handle as Handle | undefined) ?? null
