import type { Point } from '@farfield/base'
import { render } from 'preact'
import type { Camera, Pixel } from '../../shared/camera'
import { along } from '../../shared/vectors'

export const AXES = { x: { x: 1, y: 0, z: 0 }, y: { x: 0, y: 1, z: 0 }, z: { x: 0, y: 0, z: 1 } }
export type Handle = keyof typeof AXES | 'turn'

const ARROW_PIXELS = 92
const RING_PIXELS = 62

const pathThrough = (pixels: readonly (Pixel | null)[]): string =>
  pixels.every((pixel) => pixel !== null) ? `M${pixels.map(({ x, y }) => `${x},${y}`).join('L')}` : ''

interface Gizmo {
  /** The middle of the selection, and the way that it faces. */
  readonly pivot: (Point & { yaw: number }) | null
  readonly links: readonly (readonly Point[])[]
  /** Opposite corners. */
  readonly box: readonly [Pixel, Pixel] | null
}

/** A notch on the ring shows which way the actor faces. */
function ringOf(camera: Camera, pivot: Point & { yaw: number }, metres: number): string {
  const corners = Array.from({ length: 49 }, (_, i) => {
    const angle = pivot.yaw + (i * Math.PI) / 24
    const radius = RING_PIXELS * metres * (i % 48 === 0 ? 1.2 : 1)
    return camera.project(along(pivot, { x: -Math.sin(angle), y: 0, z: -Math.cos(angle) }, radius))
  })
  return pathThrough(corners)
}

function arrowOf(from: Pixel, tip: Pixel | null): string {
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

/** Handles, references and the selection box, over the scene. SVG keeps them sharp, and does the hit testing. */
export function showGizmo(parent: Element, camera: Camera, { pivot, links, box }: Gizmo): void {
  const centre = pivot && camera.project(pivot)
  function outlineOf(name: Handle): string {
    if (!centre) return ''
    if (name === 'turn') return ringOf(camera, pivot, centre.metres)
    return arrowOf(centre, camera.project(along(pivot, AXES[name], ARROW_PIXELS * centre.metres)))
  }
  render(
    <svg class="gizmo" aria-hidden="true">
      <path class="links" d={links.map((ends) => pathThrough(ends.map((end) => camera.project(end)))).join('')} />
      <path class="box" d={box ? `M${box[0].x},${box[0].y}H${box[1].x}V${box[1].y}H${box[0].x}Z` : ''} />
      {(['turn', 'x', 'z', 'y'] as const).map((name) => (
        <g key={name} class={`handle ${name}`} data-handle={name}>
          <path class="reach" d={outlineOf(name)} />
          <path class="line" d={outlineOf(name)} />
        </g>
      ))}
    </svg>,
    parent,
  )
}
