// White takes an instance's colour. People are 1.75 m tall and face −Z.
import type { MeshChain } from '@farfield/base'
import { createPerson } from '../../shared/humanoid'
import { type Corner, Shape } from '../../shared/shape'
import { Character } from '../sim/crowd'

const WHITE = 0xffffff
const WOOD = 0x7a5232
const FEET: Corner = [0, 0, 0]

export const DYES = {
  linen: 0xeee2c8,
  olive: 0x7d8a3c,
  saffron: 0xf2a51c,
  madder: 0xc03a26,
  indigo: 0x34449e,
  teal: 0x1c9c9a,
}

const model = (build: (shape: Shape) => unknown): MeshChain => {
  const shape = new Shape()
  build(shape)
  return { levels: [shape.mesh()] }
}
const upright = (color: number, sides: number, ...profile: [number, number][]): MeshChain =>
  model((shape) => shape.column(color, FEET, sides, ...profile))
const disc = (radius: number, sides: number): Corner[] =>
  Array.from({ length: sides }, (_, i) => [
    radius * Math.sin((2 * Math.PI * i) / sides),
    0,
    radius * Math.cos((2 * Math.PI * i) / sides),
  ])

const HEMS = { robe: 0.14, tunic: 0.66 }
const SKINS = [0xe8b88c, 0xc89060, 0xa06c44, 0x744a2c]
const HEADWEAR = {
  hair: (head, sides) => head.column(0x2b1c14, [0, 0, 0.015], sides, [1.64, 0.18], [1.79, 0.12]),
  fez: (head, sides) => head.column(0xa81e22, FEET, sides, [1.68, 0.145], [1.88, 0.1]),
  scarf: (head, sides) => head.column(0xd9cfc0, [0, 0, 0.07], sides, [1.38, 0.2], [1.74, 0.19], [1.84, 0]),
  turban: (head, sides) => head.column(0xfffaf0, FEET, sides, [1.65, 0.14], [1.77, 0.22], [1.93, 0]),
  basket: (head, sides) =>
    head.column(0xb8874a, FEET, sides, [1.7, 0.13], [1.92, 0.34]).column(0xe87820, FEET, 4, [1.92, 0.28], [2.08, 0]),
  helmet: (head, sides) => head.column(0xaab4c0, FEET, sides, [1.645, 0.165], [1.8, 0.115], [2.02, 0]),
} satisfies Record<string, (head: Shape, sides: number) => Shape>

const { dress, headwear } = Character.fields
/** One for each dress with each headwear, and then the spy. */
export const BODIES = [
  ...dress.options.flatMap((clothes, i) =>
    headwear.options.map((hat, k) =>
      createPerson({ hem: HEMS[clothes], skin: SKINS[(2 * i + k) % SKINS.length] }, ({ head }, sides) =>
        HEADWEAR[hat](head, sides),
      ),
    ),
  ),
  createPerson({ hem: 0.4, skin: SKINS[1] }, ({ head }) =>
    head.column(0x18181e, FEET, 8, [1.66, 0.38], [1.72, 0.16], [1.9, 0.13]),
  ),
]
export const bodyOf = (clothes: number, hat: number): number => clothes * headwear.options.length + hat
export const SPY = BODIES.length - 1

export const SHADOW = model((shape) => shape.face(WHITE, ...disc(0.42, 6)))
export const MARKER = upright(WHITE, 4, [0, 0], [0.5, 0.26], [0.7, 0])
export const COIN = upright(WHITE, 6, [0, 0.13], [0.05, 0.13])

/** Stalls are 4 m wide, and open toward −Z. */
export const AWNING = model((shape) => {
  for (let stripe = 0; stripe < 7; stripe++) {
    const [left, right] = [stripe, stripe + 1].map((edge) => (edge * 4.2) / 7 - 2.1)
    const color = stripe % 2 ? 0xc4c4c4 : WHITE
    shape.sheet(color, [left, 2.35, -0.6], [right, 2.35, -0.6], [right, 3, 1.4], [left, 3, 1.4])
    shape.sheet(color, [left, 2.35, -0.6], [right, 2.35, -0.6], [(left + right) / 2, 2, -0.62])
  }
})
export const SHADE = model((shape) => shape.face(WHITE, [-2.1, 0, -1], [-2.1, 0, 1.4], [2.1, 0, 1.4], [2.1, 0, -1]))

const counter = (addWare: (shape: Shape, x: number, i: number) => unknown): MeshChain =>
  model((shape) => {
    shape.box(WOOD, [0, 0, -0.4], [3.6, 0.75, 1.1])
    for (const x of [-2, 2]) shape.column(WOOD, [x, 0, -0.5], 3, [0, 0.07], [2.36, 0.07])
    for (let i = 0; i < 5; i++) addWare(shape, i * 0.7 - 1.4, i)
  })
export const COUNTERS = {
  spices: counter((shape, x, i) =>
    shape.column([0xd8401c, 0xf4c020, 0x8a4a1c, 0xf08018, 0x7a9a2c][i], [x, 0.75, -0.6], 5, [0, 0.33], [0.55, 0]),
  ),
  cloth: counter((shape, x, i) =>
    shape.tube([0x3848b0, 0xf0e8d8, 0x20a8a0, 0x7048a0, 0x58a0e0][i], [x, 0.98], 5, [-1, 0.27], [0.1, 0.27]),
  ),
  fruit: counter((shape, x, i) =>
    shape.column([0x70a830, 0xf09020, 0xc03030][i % 3], [x, 0.75, -0.6], 5, [0, 0.33], [0.28, 0.18]),
  ),
}

/** What stands behind an island's stalls. Each is lower than the camera. */
export const CENTREPIECES = [
  model((shape) =>
    shape
      .box(0xe8d2a8, FEET, [5, 3.1, 5])
      .column(0xf4e6c8, [0, 3.1, 0], 8, [0, 1.7], [0.25, 1.7])
      .column(0x3aa0a8, [0, 3.35, 0], 8, [0, 1.5], [0.55, 1.35], [1, 0.8], [1.35, 0]),
  ),
  model((shape) =>
    shape
      .box(0xd8a878, FEET, [5, 3.3, 5])
      .box(0xc48e60, [0.8, 3.3, 0.7], [2.4, 1, 2.6])
      .box(0xa83828, [-1.4, 3.3, -0.4], [1.3, 0.05, 2.6]),
  ),
  model((shape) => {
    shape.box(0xb89868, FEET, [5, 0.5, 5]).column(0x8a6840, FEET, 5, [0, 0.28], [4.4, 0.16])
    for (const [x, , z] of disc(1, 7)) {
      const middle = (side: number): Corner => [1.2 * x + side * z, 4.7, 1.2 * z - side * x]
      shape.sheet(0x4c8c34, [0, 4.3, 0], middle(0.42), middle(-0.42))
      shape.sheet(0x5c9c3c, middle(0.42), [2.5 * x, 3.9, 2.5 * z], middle(-0.42))
    }
  }),
]

/** One block's flagstones. */
export const paving = (width: number): MeshChain =>
  model((shape) => {
    const stones = 9
    for (let i = 0; i < stones * stones; i++) {
      const [x, z] = [i % stones, Math.floor(i / stones)].map((at) => (at / stones - 0.5) * width)
      const size = width / stones
      const color = [0xd9bb8a, 0xd3b482, 0xdec192, 0xcfb080][(i * i * 7 + (i >> 2)) % 4]
      shape.face(color, [x, 0, z], [x, 0, z + size], [x + size, 0, z + size], [x + size, 0, z])
    }
  })
