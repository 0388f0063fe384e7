import { type Point, pixelsPerMetre, writeBasis } from '@farfield/base'
import { element, isChecked, show } from '../../shared/page'
import type { Flight } from '../sim'
import { COLORS, Plan } from './map'
import { fitToScene, type Mode } from './mode'

/** A level from a portal file. It is only outlines, so a 2D canvas draws it. */
export function createLevelMode(flight: Flight): Mode {
  const { layout, eye, culler, unit } = flight
  const canvas = element<HTMLCanvasElement>('outlines')
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const plan = new Plan(layout.portals.flatMap(({ polygon }) => polygon))
  const isSeen = new Uint8Array(layout.cellCount)
  const basis = new Float64Array(9)
  const wholePlan = new Path2D()
  for (const { polygon } of layout.portals) traceFromAbove(wholePlan, polygon)

  function traceFromAbove(path: CanvasPath, polygon: readonly Point[]): void {
    path.moveTo(polygon[0].x, polygon[0].z)
    for (const { x, z } of polygon) path.lineTo(x, z)
    path.closePath()
  }

  function drawPortal(polygon: readonly Point[], isOwn: boolean): void {
    const scale = pixelsPerMetre(eye)
    const corners = polygon.map(({ x, y, z }) =>
      [0, 3, 6].map((at) => basis[at] * (x - eye.x) + basis[at + 1] * (y - eye.y) + basis[at + 2] * (z - eye.z)),
    )
    const lineTo = ([right, up, back]: number[]): void =>
      pen.lineTo(eye.width / 2 - (right * scale) / back, eye.height / 2 + (up * scale) / back)
    pen.beginPath()
    for (const [i, from] of corners.entries()) {
      const to = corners[(i + 1) % corners.length]
      const cut = (-eye.near - from[2]) / (to[2] - from[2])
      if (from[2] <= -eye.near) lineTo(from)
      if (cut > 0 && cut < 1) lineTo(from.map((part, axis) => part + (to[axis] - part) * cut))
    }
    pen.closePath()
    pen.fillStyle = pen.strokeStyle = COLORS[isOwn ? 4 : 2]
    pen.globalAlpha = 0.04
    pen.fill()
    pen.globalAlpha = 0.2 + 0.8 / (1 + Math.hypot(...corners[0]) / (8 * unit))
    pen.stroke()
  }

  return {
    name: 'level',
    inspected: flight,
    frame(dt, input) {
      flight.step(dt, input)
      fitToScene(eye)
      culler.cull(eye, flight.cell)
      const { cells, cellCount } = culler.passes[0]
      isSeen.fill(0)
      for (let i = 0; i < cellCount; i++) isSeen[cells[i]] = 1
      const seen = layout.portals.filter(({ from, to }) => isSeen[from] && isSeen[to])

      canvas.width = eye.width
      canvas.height = eye.height
      pen.lineWidth = 1.5
      writeBasis(eye, basis)
      for (const { polygon, from, to } of isChecked('culling') ? seen : layout.portals)
        drawPortal(polygon, from === flight.cell || to === flight.cell)

      const map = plan.begin()
      map.lineWidth = 1.5 * plan.pixel
      map.strokeStyle = COLORS[0]
      map.stroke(wholePlan)
      for (const { polygon } of seen) traceFromAbove(map, polygon)
      map.strokeStyle = COLORS[4]
      map.stroke()
      plan.markEye(eye, flight.yaw)
      show('place', String(flight.cell))
      show('seen', `${cellCount} / ${layout.cellCount}`)
    },
    pick: (event) => flight.startIn(plan.pick(event, flight.middles)),
  }
}
