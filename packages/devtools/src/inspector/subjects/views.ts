import { type Point, pixelsPerMetre, type View } from '@farfield/base'
import { along, turned } from '../../shared/vectors'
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
  const far = Number.isFinite(view.far) ? view.far : pen.reach * 4
  function cornersAt(depth: number): Point[] {
    const scale = (view.projection === 'perspective' ? depth : 1) / pixelsPerMetre(view) / 2
    const [right, up] = [view.width * scale, view.height * scale]
    return CORNERS.map(([x, y]) => along(view, turned(view, { x: x * right, y: y * up, z: -depth }), 1))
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

export const watchViews = (views: readonly [string, View][], camera: View): Subject => ({
  name: 'views',
  layers: {
    frustum(pen) {
      for (const [name, view] of views) {
        pen.use(view === camera ? COLORS.plain : COLORS.accent, name)
        drawFrustum(pen, view, view === camera ? name : '')
      }
    },
  },
})
