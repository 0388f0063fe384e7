import type { Mesh, MeshChain } from '@farfield/base'
import { type Corner, Shape } from '../../shared/shape'

const PAINT = 0xffffff
const TRIM = 0x8b8f99
const DARK = 0x30333a

const single = (shape: Shape): MeshChain => ({ levels: [shape.mesh()] })

/** A wing section `span` metres to the side. */
function rib(span: number): Corner[] {
  const out = Math.abs(span) / 8
  const [front, back, lift] = [-2.3 + 1.5 * out, 1.2 - 0.5 * out, -0.35 + 0.75 * out]
  return [
    [span, lift, front],
    [span, lift + 0.4 - 0.3 * out, front + 0.9],
    [span, lift, back],
    [span, lift - 0.15, front + 0.9],
  ]
}

function addBody(shape: Shape, sides: number): Shape {
  return shape
    .tube(PAINT, [0, 0], sides, [-4.9, 0.65], [-3.2, 0.95, 1], [0, 0.85, 1], [5.6, 0.15, 0.25, 0.35])
    .sheet(PAINT, [0, 0.5, 3.4], [2.8, 0.5, 5], [2.8, 0.5, 5.7], [-2.8, 0.5, 5.7], [-2.8, 0.5, 5])
    .sheet(TRIM, [0, 0.5, 3.3], [0, 2.7, 5], [0, 2.7, 5.7], [0, 0.4, 5.8])
}

function nearAircraft(spans: number[], isGlassBroken: boolean): Mesh {
  const shape = addBody(new Shape(), 6).tube(DARK, [0, 0], 6, [-5.9, 0], [-4.9, 0.5])
  for (const span of spans) {
    const side = Math.sign(span)
    shape.loft(PAINT, rib(0), rib(Math.min(Math.abs(span), 6) * side))
    shape.loft(Math.abs(span) > 6 ? TRIM : DARK, rib(Math.min(Math.abs(span), 6) * side), rib(span + side * 0.2))
    shape.tube(TRIM, [side * 2.7, -0.3], 5, [-3.5, 0.3], [-2.6, 0.55], [1.2, 0.15])
  }
  if (isGlassBroken) shape.tube(0x101010, [0, 0.7], 4, [-2.4, 0.2], [-1.6, 0.5, 0.4], [0.4, 0.2])
  else shape.tube(0x9fdcff, [0, 0.75], 6, [-2.7, 0.2], [-1.7, 0.6, 0.85], [-0.5, 0.55, 0.8], [1, 0.15])
  return shape.mesh()
}

function middleAircraft(spans: number[]): Mesh {
  const shape = addBody(new Shape(), 3)
  for (const span of spans) shape.sheet(PAINT, rib(0)[0], rib(span)[0], rib(span)[2], rib(0)[2])
  return shape.mesh()
}

/** Thick, because a few pixels of a thin wing would vanish edge on. */
const farAircraft = (): Mesh => {
  const [left, right, nose, tail]: Corner[] = [
    [-8, 0.4, 0.5],
    [8, 0.4, 0.5],
    [0, -1.3, -4],
    [0, 1.5, 4],
  ]
  return new Shape().loft(PAINT, [left, nose, tail], [right, right, right]).mesh()
}

/** By lost wing, and then by whether the glass is broken. */
export const AIRCRAFT: readonly MeshChain[] = [
  [-8, 8],
  [-3.6, 8],
  [-8, 3.6],
].flatMap((spans) =>
  [false, true].map((isGlassBroken) => ({
    levels: [nearAircraft(spans, isGlassBroken), middleAircraft(spans), farAircraft()],
  })),
)

export const FUSELAGE: MeshChain = { levels: [middleAircraft([-3.6, 6])] }

export const WING = single(new Shape().loft(PAINT, rib(0), rib(4.5)))

export const PARACHUTE = single(
  new Shape()
    .column(0xfff6e0, [0, 5, 0], 7, [0, 4], [1.7, 3], [2.6, 0])
    .column(0x777777, [0, 0, 0], 3, [0, 0.05], [5, 0.2])
    .box(0x4a3b28, [0, -1.6, 0], [0.8, 1.7, 0.6]),
)

export const PUFF = single(
  new Shape().column(PAINT, [0, 0, 0], 7, [-0.95, 0.35], [-0.4, 0.95], [0.4, 0.95], [0.95, 0.35]),
)

/** Its head is at the origin, and its tail is one unit behind. */
export const STREAK = single(new Shape().tube(PAINT, [0, 0], 3, [0, 0], [0.08, 0.015], [1, 0]))

/** In the view's own frame. */
export const BARREL = single(
  new Shape()
    .tube(0x4d545c, [0, 0], 8, [-7.6, 0.085], [-4.6, 0.1])
    .tube(0x24272b, [0, 0], 8, [-8.2, 0.15], [-7.6, 0.11])
    .tube(0x6d7660, [0, 0], 8, [-4.7, 0.13], [-4.5, 0.19], [-3.3, 0.2], [-3.1, 0.3], [-1, 0.34]),
)
