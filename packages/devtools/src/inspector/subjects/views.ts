import { type Point, pixelsPerMetre, type View, writeBasis } from '@farfield/base'
import { COLORS } from '../colors'
import type { Pen } from '../scene/pen'
import type { Subject } from '../subject'

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
]

function drawFrustum(pen: Pen, view: View, name: string): void {
  const basis = new Float64Array(9)
  const far = Number.isFinite(view.far) ? view.far : pen.reach * 4
  writeBasis(view, basis)
  function cornersAt(depth: number): Point[] {
    const scale = (view.projection === 'perspective' ? depth : 1) / pixelsPerMetre(view) / 2
    return CORNERS.map(([right, up]) => {
      const [x, y, z] = [0, 1, 2].map(
        (i) => (basis[i] * right * view.width + basis[3 + i] * up * view.height) * scale - basis[6 + i] * depth,
      )
      return { x: view.x + x, y: view.y + y, z: view.z + z }
    })
  }
  // The far plane is usually well off the screen, so a cut nearer the eye shows the shape.
  const cut = Math.max(view.near, Math.min(far, pen.reach / 6))
  const [front, middle, back] = [view.near, cut, far].map(cornersAt)
  pen.polygon(middle, 0.9, 0.07)
  for (let i = 0; i < 4; i++) {
    const next = (i + 1) % 4
    pen.polygon([front[i], front[next], middle[next], middle[i]], 0.9, 0.03)
    pen.polygon([middle[i], middle[next], back[next], back[i]], 0.3, 0.008)
  }
  pen.label(view, name)
}

export function watchViews(views: readonly [string, View][], camera: View): Subject {
  return {
    name: 'views',
    layers: ['frustum'],
    draw(pen) {
      for (const [name, view] of pen.shows('frustum') ? views : []) {
        pen.use(view === camera ? COLORS.plain : COLORS.accent, name)
        drawFrustum(pen, view, view === camera ? name : '')
      }
    },
  }
}
