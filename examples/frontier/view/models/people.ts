import { Shape } from '../../../shared/shape'
import { modelOf, TINTED } from './model'

const [SKIN, LEATHER, STEEL, WOOD, LINEN, STRAW, HAIR] = [
  0xffd0ac, 0x5c4230, 0xc4ccd6, 0x8a6440, 0xf8f0dc, 0xe8c870, 0x8a4e28,
]

const leg = (x: number): Shape => new Shape().column(LEATHER, [x, 0, 0], 4, [0, 0.085], [0.82, 0.11])
const arm = (x: number): Shape =>
  new Shape()
    .column(0xe4e4e4, [x, 0.86, 0], 4, [0, 0.055], [0.42, 0.08], [0.52, 0.04])
    .column(SKIN, [x, 0.74, 0], 3, [0, 0.05], [0.13, 0.06])
const limbs = () => ({ leftLeg: leg(-0.1), rightLeg: leg(0.1), leftArm: arm(-0.25), rightArm: arm(0.25) })

function bodyOf(hem: number, flare: number): Shape {
  const shape = new Shape()
    .column(TINTED, [0, 0, 0], 6, [hem, flare], [1, 0.18], [1.33, 0.23], [1.42, 0.08])
    .column(SKIN, [0, 1.41, 0], 7, [0, 0.13], [0.08, 0.16], [0.27, 0.155])
  for (const x of [-0.068, 0.038])
    shape.face(0x302420, [x, 1.55, -0.147], [x, 1.6, -0.147], [x + 0.03, 1.6, -0.147], [x + 0.03, 1.55, -0.147])
  return shape
}

function soldierOf() {
  const parts = limbs()
  parts.rightArm.box(STEEL, [0.25, 0.77, -0.5], [0.025, 0.08, 0.9])
  parts.leftArm.tube(TINTED, [-0.25, 0.98], 6, [-0.16, 0.25], [-0.1, 0.32])
  return modelOf(bodyOf(0.62, 0.25).column(STEEL, [0, 1.62, 0], 6, [0, 0.19], [0.13, 0.14], [0.25, 0]), parts)
}

function manOf() {
  const parts = limbs()
  parts.rightArm.box(WOOD, [0.25, 0.78, -0.25], [0.035, 0.035, 1.3]).box(STEEL, [0.25, 0.62, -0.9], [0.14, 0.2, 0.02])
  return modelOf(bodyOf(0.62, 0.25).column(STRAW, [0, 1.64, 0], 7, [0, 0.33], [0.06, 0.15], [0.17, 0.1]), parts)
}

function womanOf() {
  const parts = limbs()
  parts.leftArm.column(WOOD, [-0.33, 0.5, 0], 5, [0, 0.11], [0.22, 0.18])
  const body = bodyOf(0.2, 0.33)
    .column(HAIR, [0, 1.3, 0.08], 7, [0, 0.13], [0.25, 0.19], [0.35, 0.17])
    .column(LINEN, [0, 1.64, 0.02], 7, [0, 0.195], [0.1, 0.16], [0.15, 0.06])
    .face(LINEN, [-0.2, 0.35, -0.3], [-0.11, 1, -0.185], [0.11, 1, -0.185], [0.2, 0.35, -0.3])
  return modelOf(body, parts)
}

function wagonOf() {
  const shape = new Shape()
    .box(WOOD, [0, 0.6, 0.6], [1.6, 0.6, 3])
    .tube(TINTED, [0, 1.5], 7, [-0.8, 0.88, 0.95], [2, 0.88, 0.95])
    .tube(0x94623e, [0, 1.05], 6, [-3.4, 0.36, 0.4], [-2.8, 0.46, 0.52], [-1.6, 0.4, 0.42])
    .box(0x7a4e30, [0, 1, -3.65], [0.42, 0.45, 0.6])
    .box(LINEN, [0, 1.42, -3.5], [0.9, 0.07, 0.07])
  for (const x of [-0.86, 0.86])
    for (const z of [-0.3, 1.5]) shape.loft(LEATHER, ...[-0.05, 0.05].map((side) => wheelAt(x + side, z)))
  for (const x of [-0.22, 0.22]) for (const z of [-3.1, -1.8]) shape.box(LEATHER, [x, 0, z], [0.16, 0.8, 0.16])
  return modelOf(shape)
}

const wheelAt = (x: number, z: number) =>
  Array.from(
    { length: 8 },
    (_, i) => [x, 0.55 + 0.55 * Math.sin((i * Math.PI) / 4), z + 0.55 * Math.cos((i * Math.PI) / 4)] as const,
  )

export const [MAN, WOMAN, SOLDIER] = [manOf(), womanOf(), soldierOf()]
/** Someone who is a few pixels tall. */
export const PEG = modelOf(
  new Shape().column(TINTED, [0, 0.1, 0], 3, [0, 0.28], [1.3, 0.3]).column(STRAW, [0, 1.4, 0], 3, [0, 0.24], [0.45, 0]),
)
export const WAGON = wagonOf()
export const BANNER = modelOf(
  new Shape()
    .column(WOOD, [0, 0, 0], 3, [0, 0.06], [5, 0.05])
    .sheet(TINTED, [0, 4.9, 0], [0, 3.5, 0], [1.1, 3.6, 0.2], [1.1, 4.8, 0.2])
    .sheet(TINTED, [1.1, 4.8, 0.2], [1.1, 3.6, 0.2], [2.5, 4.1, -0.1]),
)
