import { createView, type Point, pixelsPerMetre, type View, writeBasis } from '@farfield/base'
import type { Pixel } from '../../shared/camera'
import { along } from '../../shared/vectors'
import { formatNumber } from '../format'
import type { Layer } from './layers'

/** Tells one of a subject's things from its others. */
export type Id = number | string

/** All that a pen needs of a subject. */
export interface Drawable {
  /** How it draws each layer that it has something for. */
  readonly layers?: Partial<Record<Layer, (pen: Pen) => void>>
}

/** A hollow mark is no entity, and a minor one gives way when a click could mean either. */
type Look = 'solid' | 'hollow' | 'minor'

/** A circle on the canvas. */
type Ring = Pixel & { readonly radius: number }

export interface Sheet {
  /** Its viewport is in CSS pixels, around `centre`. */
  readonly view: View
  readonly centre: Pixel
  /** What logic sees from. */
  readonly eye: Point | undefined
  readonly isDetached: boolean
  /** About how many metres of the world are in the picture. */
  readonly reach: number
  readonly hidden: ReadonlySet<Layer>
  readonly chosen: { readonly subject: Drawable; readonly id: Id } | undefined
  /** Where to look for a thing, and how many pixels around. */
  readonly probe: (Pixel & { readonly slack: number }) | undefined
}

/** These make no sense over the game's own picture. */
export const DETACHED_ONLY: readonly Layer[] = ['frustum', 'ranges']
const MOST_MARKS = 30_000
const TURN = 2 * Math.PI
const MINOR_PIXELS = 6
const MOST_SIDE = 7
const BRACKET_PIXELS = 6
/** The labels of smaller ranges would lie on top of each other. */
const LABELLED_PIXELS = 40

/** Draws one frame of the world on a 2D canvas, and finds the thing under the pointer as it goes. */
export class Pen<Subject extends Drawable = Drawable> {
  readonly view: View
  readonly isDetached: boolean
  readonly reach: number
  /** The colour of each label that was used. */
  readonly legend = new Map<string, string>()
  found: { readonly subject: Subject; readonly id: Id; readonly ring: Ring; readonly score: number } | undefined
  private readonly basis = new Float64Array(9)
  private readonly focal: number
  private readonly labels: { x: number; y: number; text: string; color: string }[] = []
  private chosenRing: Ring | undefined
  /** Whose things are being drawn. */
  private subject: Subject | undefined
  private marks = 0
  private color = ''
  private look: Look = 'solid'
  /** The last point that was projected: on the canvas, and the pixels that a metre covers there. */
  private readonly at = { x: 0, y: 0, scale: 0 }

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly sheet: Sheet,
  ) {
    this.view = createView(sheet.view)
    this.isDetached = sheet.isDetached
    this.reach = sheet.reach
    this.focal = pixelsPerMetre(this.view)
    writeBasis(this.view, this.basis)
    context.font = '11px ui-monospace, monospace'
    context.lineJoin = 'round'
    context.lineWidth = this.isDetached ? 1 : 1.5
  }

  get isFull(): boolean {
    return this.marks >= MOST_MARKS
  }

  shows(layer: Layer): boolean {
    return !this.sheet.hidden.has(layer) && (this.isDetached || !DETACHED_ONLY.includes(layer))
  }

  draw(subject: Subject): void {
    this.subject = subject
    for (const [layer, draw] of Object.entries(subject.layers ?? {})) if (this.shows(layer as Layer)) draw?.(this)
  }

  use(color: string, label?: string, look: Look = 'solid'): void {
    if (label) this.legend.set(label, color)
    if (color !== this.color) this.context.fillStyle = this.context.strokeStyle = color
    this.color = color
    this.look = look
  }

  /** The pixels that a sphere's radius covers. It is infinite from inside. */
  pixelsOf(x: number, y: number, z: number, radius: number): number {
    const { view } = this
    if (view.projection !== 'perspective') return radius * this.focal
    return (radius * this.focal) / Math.max(0, Math.hypot(x - view.x, y - view.y, z - view.z) - radius)
  }

  mark(id: Id, x: number, y: number, z: number, radius: number): void {
    if (!this.target(id, x, y, z, radius)) return
    const { context, at, look } = this
    // Whole spheres would hide each other in a crowd, and squares are far quicker to draw than circles.
    const pointSide = look === 'solid' ? 5 : 3
    const side = radius > 0 ? Math.min(Math.max(radius * at.scale * 0.6, 2.5), MOST_SIDE) : pointSide
    const [left, top] = [at.x - side / 2, at.y - side / 2]
    this.marks++
    context.globalAlpha = look === 'minor' ? 0.6 : 1
    if (look === 'hollow' && side > 4) context.strokeRect(left + 0.5, top + 0.5, side - 1, side - 1)
    else context.fillRect(left, top, side, side)
  }

  /** Makes a sphere something to click, without drawing it. Returns whether it is in the picture. */
  target(id: Id, x: number, y: number, z: number, radius: number): boolean {
    if (!this.project(x, y, z, radius)) return false
    const { chosen, probe } = this.sheet
    const { at, subject } = this
    const size = radius * at.scale
    if (chosen?.id === id && chosen.subject === subject) this.chosenRing = { ...at, radius: size }
    const gap = probe ? Math.hypot(at.x - probe.x, at.y - probe.y) : Number.POSITIVE_INFINITY
    if (gap > Math.max(size, probe?.slack ?? 0)) return true
    // Inside several, the smallest is the one that is meant.
    const score = Math.max(0, gap - size) + gap * 0.2 + size * 0.1 + (this.look === 'minor' ? MINOR_PIXELS : 0)
    if (subject && (!this.found || score < this.found.score))
      this.found = { subject, id, score, ring: { ...at, radius: size } }
    return true
  }

  sphere(x: number, y: number, z: number, radius: number, alpha: number): void {
    const { context, at } = this
    // Close up, a sphere's outline is no circle, and would say nothing.
    if (this.pixelsOf(x, y, z, radius) > this.view.height / 2 || !this.project(x, y, z, radius)) return
    context.globalAlpha = alpha
    context.beginPath()
    context.arc(at.x, at.y, Math.max(1, radius * at.scale), 0, TURN)
    context.stroke()
  }

  /** With two corners, it is a line. What is behind the near plane is cut off. */
  polygon(corners: readonly Point[], alpha: number, fillAlpha = 0): void {
    this.context.beginPath()
    this.trace(corners)
    this.paint(alpha, fillAlpha)
  }

  /** Only its floor is filled. */
  box(min: Point, max: Point, alpha: number, fillAlpha: number): void {
    const radius = Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z) / 2
    const [x, y, z] = [(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2]
    if (this.depthOf(x, y, z) > radius * 2 && !this.project(x, y, z, radius * 2)) return
    const level = (y: number): Point[] =>
      [min.x, max.x, max.x, min.x].map((x, i) => ({ x, y, z: i < 2 ? min.z : max.z }))
    const [floor, ceiling] = [level(min.y), level(max.y)]
    this.polygon(floor, alpha, this.isDetached ? fillAlpha : 0)
    if (max.y === min.y) return
    this.context.beginPath()
    this.trace(ceiling)
    for (let i = 0; i < 4; i++) this.trace([floor[i], ceiling[i]])
    this.paint(alpha * 0.4, 0)
  }

  /** A band of distances from the eye, as two level circles. */
  range({ enter, exit }: { enter: number; exit: number }, color: string, name: string): void {
    const { eye } = this.sheet
    if (!eye || !(enter > 0 && Number.isFinite(exit))) return
    const around = (radius: number, angle: number) =>
      along(eye, { x: Math.cos(angle), y: 0, z: Math.sin(angle) }, radius)
    this.use(color)
    this.context.beginPath()
    for (const radius of [enter, exit])
      this.trace(Array.from({ length: 96 }, (_, i) => around(radius, (i * TURN) / 96)))
    this.paint(0.45, 0.06)
    if (this.pixelsOf(eye.x, eye.y, eye.z, enter) < LABELLED_PIXELS) return
    this.label(around(enter, Math.atan2(this.basis[8], this.basis[6]) - 0.7), `${name} · ${formatNumber(enter)} m`)
  }

  label({ x, y, z }: Point, text: string): void {
    if (text && this.project(x, y, z, 0)) this.labels.push({ ...this.at, text, color: this.color })
  }

  /** Puts labels on top, brackets around the chosen thing, and a ring around the one under the pointer. */
  finish(): void {
    const { context, found, chosenRing } = this
    for (const { x, y, text, color } of this.labels) {
      this.use('#090c12')
      context.globalAlpha = 0.85
      context.fillRect(x + 5, y + 3, context.measureText(text).width + 6, 15)
      this.use(color)
      context.globalAlpha = 1
      context.fillText(text, x + 8, y + 14)
    }
    this.use('#fff')
    context.globalAlpha = 0.8
    context.beginPath()
    if (found) context.arc(found.ring.x, found.ring.y, found.ring.radius + 5, 0, TURN)
    context.stroke()
    if (!chosenRing) return
    const side = 2 * chosenRing.radius + 22
    // The brackets are a square with one dash on each corner.
    context.setLineDash([2 * BRACKET_PIXELS, side - 2 * BRACKET_PIXELS])
    context.lineDashOffset = BRACKET_PIXELS
    context.globalAlpha = 1
    for (const [color, width] of Object.entries({ black: 5, white: 2 })) {
      this.use(color)
      context.lineWidth = width
      context.strokeRect(chosenRing.x - side / 2, chosenRing.y - side / 2, side, side)
    }
  }

  private paint(alpha: number, fillAlpha: number): void {
    const { context } = this
    context.globalAlpha = fillAlpha
    if (fillAlpha > 0) context.fill('evenodd')
    context.globalAlpha = alpha
    context.stroke()
  }

  private trace(corners: readonly Point[]): void {
    const { context, at } = this
    const beyond = corners.map(({ x, y, z }) => this.depthOf(x, y, z) - this.view.near)
    let isStarted = false
    const lineTo = ({ x, y, z }: Point): void => {
      this.place(x, y, z)
      if (isStarted) context.lineTo(at.x, at.y)
      else context.moveTo(at.x, at.y)
      isStarted = true
    }
    for (const [i, corner] of corners.entries()) {
      const next = (i + 1) % corners.length
      if (beyond[i] >= 0) lineTo(corner)
      if (beyond[i] >= 0 !== beyond[next] >= 0)
        lineTo(along(corner, along(corners[next], corner, -1), beyond[i] / (beyond[i] - beyond[next])))
    }
    if (isStarted) context.closePath()
  }

  private offsetOn(axis: number, x: number, y: number, z: number): number {
    const { basis, view } = this
    return basis[axis] * (x - view.x) + basis[axis + 1] * (y - view.y) + basis[axis + 2] * (z - view.z)
  }

  private depthOf(x: number, y: number, z: number): number {
    return -this.offsetOn(6, x, y, z)
  }

  private place(x: number, y: number, z: number): void {
    const { at } = this
    at.scale = this.view.projection === 'perspective' ? this.focal / this.depthOf(x, y, z) : this.focal
    at.x = this.sheet.centre.x + this.offsetOn(0, x, y, z) * at.scale
    at.y = this.sheet.centre.y - this.offsetOn(3, x, y, z) * at.scale
  }

  /** Returns whether any of the sphere is in the picture. */
  private project(x: number, y: number, z: number, radius: number): boolean {
    const { at, view } = this
    const depth = this.depthOf(x, y, z)
    if (!(depth >= view.near && depth - radius <= view.far)) return false
    this.place(x, y, z)
    const { centre } = this.sheet
    const size = radius * at.scale
    return Math.abs(at.x - centre.x) < view.width / 2 + size && Math.abs(at.y - centre.y) < view.height / 2 + size
  }
}
