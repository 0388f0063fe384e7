import { createPerson, placeOf } from '../../../shared/humanoid'
import { type Corner, Shape } from '../../../shared/shape'
import { modelOf, TINTED } from './model'

const [SKIN, LEATHER, STEEL, WOOD, LINEN, STRAW, HAIR] = [
  0xffd0ac, 0x5c4230, 0xc4ccd6, 0x8a6440, 0xf8f0dc, 0xe8c870, 0x8a4e28,
]

const [LEFT, RIGHT] = [placeOf('leftHand')[0], placeOf('rightHand')[0]]
const LOOKS = { skin: SKIN, legs: LEATHER }

const man = createPerson(LOOKS, ({ head, rightHand }, sides) => {
  head.column(STRAW, [0, 1.67, 0], sides, [0, 0.3], [0.05, 0.14], [0.15, 0.1])
  rightHand
    .tube(WOOD, [RIGHT, 0.8], 3, [-1.05, 0.022], [0.2, 0.022])
    .box(STEEL, [RIGHT, 0.64, -1.05], [0.14, 0.18, 0.02])
})

const woman = createPerson({ ...LOOKS, hem: 0.18 }, ({ head, trunk, leftHand }, sides) => {
  head.column(LINEN, [0, 1.66, 0.015], sides, [0, 0.165], [0.08, 0.135], [0.13, 0.05])
  head.column(HAIR, [0, 1.38, 0.06], sides, [0, 0.1], [0.29, 0.145])
  leftHand.column(WOOD, [LEFT, 0.56, -0.06], Math.min(sides, 5), [0, 0.1], [0.2, 0.16])
  const edgeAt = (y: number, x: number, z: number): Corner[] => [-x, x].map((side) => [side, y, z])
  const apron = [edgeAt(0.55, 0.11, -0.25), edgeAt(0.88, 0.09, -0.18), edgeAt(1.04, 0.075, -0.135)]
  for (const i of [0, 1]) trunk.face(LINEN, apron[i][0], ...apron[i + 1], apron[i][1])
})

const soldier = createPerson(LOOKS, ({ head, leftHand, rightHand }, sides) => {
  head.column(STEEL, [0, 1.645, 0], sides, [0, 0.165], [0.11, 0.125], [0.22, 0])
  rightHand.tube(STEEL, [RIGHT, 0.8], 4, [-0.9, 0], [-0.06, 0.018, 0.055])
  leftHand.tube(TINTED, [LEFT, 0.8], sides, [-0.13, 0], [-0.06, 0.3])
})

export const BODIES = [man, woman, soldier]
/** Places among the bodies. */
export const [MAN, WOMAN, SOLDIER] = BODIES.keys()

function throngOf(): Shape {
  const shape = new Shape()
  for (let i = 0; i < 24; i++) {
    const out = Math.sqrt(i / 24)
    shape.column(TINTED, [out * Math.sin(2.4 * i), 0, out * Math.cos(2.4 * i)], 3, [0, 0.11], [1, 0.08])
  }
  return shape
}

/** Stands for a whole party. It is as tall as a person, and as wide as the party. */
export const THRONG = { levels: [throngOf().mesh()] }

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

export const WAGON = wagonOf()
export const BANNER = modelOf(
  new Shape()
    .column(WOOD, [0, 0, 0], 3, [0, 0.06], [5, 0.05])
    .sheet(TINTED, [0, 4.9, 0], [0, 3.5, 0], [1.1, 3.6, 0.2], [1.1, 4.8, 0.2])
    .sheet(TINTED, [1.1, 4.8, 0.2], [1.1, 3.6, 0.2], [2.5, 4.1, -0.1]),
)
