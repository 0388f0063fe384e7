import type { Point } from '@farfield/base'
import type { Camera, Pixel } from './camera'
import { along } from './figure'

export const AXES = { x: { x: 1, y: 0, z: 0 }, y: { x: 0, y: 1, z: 0 }, z: { x: 0, y: 0, z: 1 } }
export type Handle = keyof typeof AXES | 'turn'

const ARROW_PIXELS = 92
const RING_PIXELS = 62

function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, className: string, parent?: Element) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag)
  made.setAttribute('class', className)
  parent?.append(made)
  return made
}

const pathThrough = (pixels: readonly (Pixel | null)[]): string =>
  pixels.every((pixel) => pixel !== null) ? `M${pixels.map(({ x, y }) => `${x},${y}`).join('L')}` : ''

/** Handles, references and the selection box, over the scene. SVG keeps them sharp, and does the hit testing. */
export class Gizmo {
  readonly element = svg('svg', 'gizmo')
  private readonly links = svg('path', 'links', this.element)
  private readonly box = svg('path', 'box', this.element)
  private readonly handles = (['turn', 'x', 'z', 'y'] as const).map((name) => {
    const group = svg('g', `handle ${name}`, this.element)
    group.dataset.handle = name
    return { name, paths: [svg('path', 'reach', group), svg('path', 'line', group)] }
  })

  constructor(private readonly camera: Camera) {}

  showHandles(pivot: Point | null, yaw: number): void {
    const centre = pivot && this.camera.project(pivot)
    for (const { name, paths } of this.handles) {
      const shape = !centre
        ? ''
        : name === 'turn'
          ? this.ring(pivot, centre.metres, yaw)
          : this.arrow(pivot, centre, name)
      for (const path of paths) path.setAttribute('d', shape)
    }
  }

  showLinks(pairs: readonly (readonly Point[])[]): void {
    const lines = pairs.map((ends) => pathThrough(ends.map((end) => this.camera.project(end))))
    this.links.setAttribute('d', lines.join(''))
  }

  showBox(from: Pixel | null, to: Pixel): void {
    this.box.setAttribute('d', from ? `M${from.x},${from.y}H${to.x}V${to.y}H${from.x}Z` : '')
  }

  /** A notch on the ring shows which way the actor faces. */
  private ring(pivot: Point, metres: number, yaw: number): string {
    const corners = Array.from({ length: 49 }, (_, i) => {
      const angle = yaw + (i * Math.PI) / 24
      const radius = RING_PIXELS * metres * (i % 48 === 0 ? 1.2 : 1)
      return this.camera.project(along(pivot, { x: -Math.sin(angle), y: 0, z: -Math.cos(angle) }, radius))
    })
    return pathThrough(corners)
  }

  private arrow(pivot: Point, from: Pixel & { metres: number }, axis: keyof typeof AXES): string {
    const tip = this.camera.project(along(pivot, AXES[axis], ARROW_PIXELS * from.metres))
    const length = tip ? Math.hypot(tip.x - from.x, tip.y - from.y) : 0
    // An axis that points at the eye can't be dragged along.
    if (!tip || length < 24) return ''
    const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length]
    const at = (back: number, side: number): Pixel => ({
      x: tip.x - dx * back - dy * side,
      y: tip.y - dy * back + dx * side,
    })
    return pathThrough([at(length - 14, 0), at(11, 0), at(11, 4), tip, at(11, -4), at(11, 0)])
  }
}
