import type { Point } from '@farfield/base'
import { Camera, type Pixel } from '../../shared/camera'
import { type Drag, steer } from '../../shared/gestures'
import { isTyping } from '../../shared/typing'
import { boundsOf, type Figure, type Pose } from './figure'
import { type Handle, showGizmo } from './gizmo'
import { dragOf, type Poses, pivotOf, snapped } from './moves'
import { Painter } from './painter'

interface ViewportEvents {
  select(ids: readonly string[], how: 'only' | 'toggle' | 'add'): void
  move(poses: Poses): void
  place(pose: Pose, isRepeated: boolean): void
}

const EYE_HEIGHT = 1.7

/** The 3D view, and all that a pointer does in it. It draws only after a change. */
export class Viewport {
  readonly element = Object.assign(document.createElement('div'), { className: 'viewport', tabIndex: 0 })
  readonly painter = new Painter(this.element.appendChild(document.createElement('canvas')))
  private readonly overlay = this.element.appendChild(document.createElement('div'))
  private readonly camera = new Camera()
  /** Metres. 0 turns snapping off. */
  grid = 0.5

  private figures: readonly Figure[] = []
  private selection: ReadonlySet<string> = new Set()
  private preview: Poses | null = null
  private ghost: Figure | null = null
  private box: [Pixel, Pixel] | null = null
  private readonly abandonDrag: () => boolean
  private orbitBeforeWalk: Camera['orbit'] | null = null
  private readonly keys = new Set<string>()
  private isFrameDue = false
  private lastFrame = 0

  constructor(private readonly events: ViewportEvents) {
    const { element, camera, keys } = this
    new ResizeObserver(() => this.redraw()).observe(element)
    this.painter.renderer.onRestore(() => this.redraw())
    this.abandonDrag = steer(element, camera, {
      dragFrom: (start, event) => this.dragFrom(start, event),
      hover: (pixel, event) => pixel && this.followWithGhost(pixel, event),
      click: (pixel, event) => this.click(pixel, event),
      moved: () => this.redraw(),
    })
    element.onlostpointercapture = () => this.cancelDrag()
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
    const { selected } = this
    const everything = this.figures.map((figure) => ({ ...figure, pieces: figure.pieces.filter(isSmall) }))
    const bounds = boundsOf(selected.length > 0 ? selected : everything)
    const radius = selected.length > 0 ? Math.max(3, 2 * bounds.radius) : Math.max(6, 0.7 * bounds.radius)
    this.aim()
    this.camera.frame({ ...bounds, radius })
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
    this.box = this.preview = null
    this.redraw()
    return this.abandonDrag()
  }

  redraw(): void {
    if (!this.isFrameDue) requestAnimationFrame(() => this.draw())
    this.isFrameDue = true
  }

  private aim(): void {
    this.camera.aim(Math.max(1, this.element.clientWidth), Math.max(1, this.element.clientHeight))
  }

  private draw(): void {
    const { camera, keys, ghost, preview, orbitBeforeWalk } = this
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
    const links = figures.flatMap(({ id, pose, links }) =>
      links
        .filter((other) => selection.has(id) || selection.has(other))
        .map((other) => [pose, poses.get(other) ?? pose]),
    )
    const pivot = selected.length > 0 ? { ...pivotOf(selected), yaw: selected[0].pose.yaw } : null
    showGizmo(this.overlay, camera, { pivot, links, box: this.box })
  }

  private onGround({ x, z }: Point, grid = this.grid): Pick<Point, 'x' | 'z'> {
    return { x: snapped(x, grid), z: snapped(z, grid) }
  }

  private followWithGhost(pixel: Pixel, { altKey }: PointerEvent): void {
    const point = this.ghost && this.camera.onLevel(pixel, 0)
    if (!this.ghost || !point) return
    Object.assign(this.ghost.pose, this.onGround(point, altKey ? 0 : this.grid))
    this.redraw()
  }

  private click(pixel: Pixel, event: PointerEvent): void {
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey
    if (this.orbitBeforeWalk) return
    this.followWithGhost(pixel, event)
    if (this.ghost) this.events.place({ ...this.ghost.pose }, isAdding)
    else if (!handleOf(event)) {
      const id = this.pick(pixel)
      this.events.select(id === null ? [] : [id], isAdding ? 'toggle' : 'only')
    }
  }

  private pick(pixel: Pixel): string | null {
    this.painter.set(this.figures, this.selection)
    return this.painter.pick(this.camera, pixel)
  }

  private dragFrom(start: Pixel, event: PointerEvent): Drag | undefined {
    const { camera, selected } = this
    const handle = handleOf(event)
    if (this.orbitBeforeWalk || this.ghost) return undefined
    if (!handle && event.shiftKey) return this.boxFrom(start)
    // Only what is selected can be dragged, so looking around never moves a wall.
    if (selected.length === 0 || (!handle && !this.selection.has(this.pick(start) ?? ''))) return undefined
    const drag = dragOf(camera, selected, handle, start)
    return {
      move: (pixel, { altKey }) => {
        this.preview = drag(pixel, altKey ? 0 : this.grid) ?? this.preview
      },
      finish: () => this.preview && this.events.move(this.preview),
    }
  }

  private boxFrom(start: Pixel): Drag {
    return {
      move: (pixel) => {
        this.box = [start, pixel]
      },
      finish: (end) => {
        const isInside = (at: Pixel | null) =>
          at && (at.x - start.x) * (at.x - end.x) <= 0 && (at.y - start.y) * (at.y - end.y) <= 0
        const ids = this.figures
          .filter(({ pose, pieces }) => pieces.every(isSmall) && isInside(this.camera.project(pose)))
          .map(({ id }) => id)
        this.events.select(ids, 'add')
      },
    }
  }
}

/** Leaves out the ground, which would otherwise be in every box and set every zoom. */
const isSmall = ({ size }: Figure['pieces'][number]): boolean => Math.min(size.x, size.z) < 50

const handleOf = ({ target }: Event): Handle | null =>
  ((target as Element).closest<SVGElement>('[data-handle]')?.dataset.handle as Handle | undefined) ?? null
