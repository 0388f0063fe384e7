// White takes the colour of the instance. Everything faces -Z.
import type { MeshChain } from '@farfield/base'
import { type Corner, Shape } from '../../shared/shape'

const WHITE = 0xffffff
const chainOf = (shape: Shape): MeshChain => ({ levels: [shape.mesh()] })

export const COLOURS = {
  red: 0xd0302c,
  white: 0xf0f0ec,
  silver: 0xa8b0b8,
  black: 0x34363e,
  blue: 0x2c64c0,
  green: 0x2c8458,
  yellow: 0xffc418,
  orange: 0xff7818,
}

/** The heights of the waist and the roof, and where the cabin starts and ends, at its foot and at its top. */
const SALOON = { waist: 0.92, roof: 1.48, foot: [-1.1, 1.55], top: [-0.45, 1] }
const BUILDS = {
  coupe: { waist: 0.82, roof: 1.27, foot: [-0.85, 1.7], top: [-0.05, 0.75] },
  saloon: SALOON,
  van: { waist: 1.15, roof: 1.95, foot: [-1.6, -0.2], top: [-1.05, -0.2] },
  taxi: SALOON,
}
type Model = keyof typeof BUILDS

const ring = (y: number, half: number, [front, back]: number[]): Corner[] => [
  [-half, y, front],
  [half, y, front],
  [half, y, back],
  [-half, y, back],
]

/** The painted panels. A dent buckles the bonnet and the boot. */
export function buildPanels(model: Model, isDented: boolean): MeshChain {
  const { waist, roof, top } = BUILDS[model]
  const section = (z: number, half: number, height: number, buckle = 0): Corner[] => {
    const [left, right] = isDented ? [buckle, -0.8 * buckle] : [0, 0]
    return [
      [-half, 0.28, z],
      [half, 0.28, z],
      [half + 0.02 - Math.abs(right) / 2, height - 0.16 + right, z],
      [half - 0.12, height + right, z],
      [0.12 - half, height + left, z],
      [-half - 0.02 + Math.abs(left) / 2, height - 0.16 + left, z],
    ]
  }
  const shape = new Shape()
    .loft(
      WHITE,
      section(-2.15, 0.8, waist - 0.2, -0.14),
      section(-1.7, 0.9, waist - 0.07, 0.24),
      section(-1.1, 0.9, waist),
      section(1.5, 0.9, waist),
      section(1.85, 0.88, waist - 0.02, -0.2),
      section(2.15, 0.84, waist - 0.05, 0.16),
    )
    .loft(WHITE, ring(roof - 0.05, 0.69, top), ring(roof + 0.02, 0.64, top))
  if (model === 'van') shape.box(WHITE, [0, 0.9, 0.96], [1.8, 1.2, 2.34])
  return chainOf(shape)
}

export function buildTrim(model: Model): MeshChain {
  const { waist, roof, foot, top } = BUILDS[model]
  const shape = new Shape().loft(0x283848, ring(waist - 0.02, 0.8, foot), ring(roof - 0.04, 0.67, top))
  for (const z of [-2.12, 2.12]) shape.box(0x2c2c30, [0, 0.26, z], [1.72, 0.2, 0.2])
  shape.box(0xe8e8d8, [0, 0.5, 2.15], [0.5, 0.14, 0.04])
  for (const [x, z] of [-0.83, 0.83].flatMap((x) => [-1.35, 1.35].map((z) => [x, z]))) {
    const disc = (side: number, radius: number): Corner[] =>
      Array.from({ length: 10 }, (_, i) => [
        x + side,
        0.35 + radius * Math.sin(i * 0.628),
        z + radius * Math.cos(i * 0.628),
      ])
    shape.loft(0x1c1c1e, disc(-0.13, 0.35), disc(0.13, 0.35)).loft(0xb8bcc0, disc(-0.14, 0.19), disc(0.14, 0.19))
  }
  return chainOf(shape)
}

export function buildLights(model: Model): MeshChain {
  const { waist, roof } = BUILDS[model]
  const shape = new Shape()
  for (const x of [-0.57, 0.57]) {
    shape
      .box(0xfff8dc, [x, waist - 0.42, -2.14], [0.38, 0.15, 0.08])
      .box(0xff2418, [x, waist - 0.3, 2.14], [0.44, 0.13, 0.08])
  }
  if (model === 'taxi') shape.box(0xfff4b0, [0, roof, 0.2], [0.7, 0.2, 0.25])
  return chainOf(shape)
}

/** People are 1.75 m tall. A limb hangs from its origin. */
export const TORSO = chainOf(new Shape().column(WHITE, [0, 0.78, 0], 6, [0, 0.2], [0.56, 0.24], [0.68, 0.1]))
export const HEAD = chainOf(
  new Shape()
    .column(WHITE, [0, 1.46, 0], 6, [0, 0.08], [0.1, 0.125], [0.2, 0.125])
    .column(0x584030, [0, 1.63, 0.015], 6, [0, 0.14], [0.09, 0.13], [0.14, 0.06]),
)
export const LIMB = chainOf(new Shape().box(WHITE, [0, -0.8, 0], [0.14, 0.8, 0.15]))
export const CONE = chainOf(
  new Shape()
    .box(0xff5a10, [0, 0, 0], [0.62, 0.06, 0.62])
    .column(0xff5a10, [0, 0, 0], 8, [0, 0.27], [0.95, 0.04])
    .column(WHITE, [0, 0.4, 0], 8, [0, 0.185], [0.22, 0.132]),
)
export const MARKER = chainOf(new Shape().column(WHITE, [0, 0, 0], 4, [0, 0], [0.4, 0.22], [0.55, 0]))
