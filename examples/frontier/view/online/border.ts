// The line between the two regions. Nothing in the game shows it, so it is marked: by flags from near, and in ink from afar.
import { MathUtils } from 'three'
import { type Land, SPACING } from '../../sim'
import { borderOf, REGIONS } from '../../sim/online'
import { INK, PAPER } from '../atlas/pen'
import type { Rig } from '../camera/rig'
import { BANNER } from '../models/people'
import type { Page } from '../page'

const APART = 10
const FLAGS = 120
const [FADE, END] = [350, 600]
const PIECES = 40

export function createBorder(land: Land, { stage, rig, pen }: Page) {
  const x = borderOf(land)
  const edge = (land.columns * SPACING) / 2
  const flags = stage.copiesOf(BANNER, FLAGS)

  function paint({ focus }: Rig): void {
    for (let i = 0, first = Math.round(focus.z / APART) - FLAGS / 2; i < FLAGS; i++) {
      const z = (first + i) * APART
      const grown = stage.nearness(x, 0, z, FADE, END)
      if (grown > 0) flags.put(x, 0, z, 0.3, 0.8 * grown, (first + i) % 2 === 0 ? 0xffffff : 0x1f5563)
    }
  }

  function letter(): void {
    const { context } = pen
    const { focus, distance } = rig
    context.globalAlpha = MathUtils.smoothstep(distance, 120, 300)
    if (context.globalAlpha === 0) return
    // It is drawn in pieces, since those that are behind the camera have no pixels.
    context.beginPath()
    for (let i = -PIECES; i <= PIECES; i++) {
      const z = MathUtils.clamp(focus.z + (3 * distance * i) / PIECES, -edge, edge)
      const at = pen.find({ x, z }, 0, 2000)
      if (at) context.lineTo(at.x, at.y)
    }
    Object.assign(context, { strokeStyle: `${PAPER}c8`, lineWidth: 4 }).stroke()
    context.setLineDash([7, 7])
    Object.assign(context, { strokeStyle: INK, lineWidth: 2 }).stroke()
    context.setLineDash([])
    pen.setFont('700', 13, 1.5)
    for (const [side, region] of REGIONS.entries()) {
      const at = pen.find({ x: x + (2 * side - 1) * 40 * rig.metresPerPixel(), z: focus.z + distance / 8 })
      if (at && pen.claim(at.x, at.y, 50, 18)) pen.write(region.toUpperCase(), at.x, at.y)
    }
  }

  return { paint, letter }
}
