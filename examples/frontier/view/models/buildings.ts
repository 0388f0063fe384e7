import { type Corner, Shape } from '../../../shared/shape'
import { modelOf, TINTED } from './model'

const [PLASTER, TIMBER, STONE, DARK, STRAW, WEATHERED] = [0xf4e6c8, 0x6b4a32, 0xbdb5a4, 0x3a3030, 0xe2bb5c, 0xa8845c]

/** Walls and gables under a ridge that runs along x. They go on below the ground, which may slope. */
function addHall(shape: Shape, wall: number, width: number, depth: number, eaves: number, ridge: number): Shape {
  const gable = (x: number): Corner[] => [
    [x, -1, -depth],
    [x, eaves, -depth],
    [x, ridge, 0],
    [x, eaves, depth],
    [x, -1, depth],
  ]
  const low = eaves - (0.55 * (ridge - eaves)) / depth
  const roof = (x: number): Corner[] => [
    [x, low, -depth - 0.55],
    [x, low + 0.35, -depth - 0.6],
    [x, ridge + 0.45, 0],
    [x, ridge, 0],
  ]
  const mirrored = (ring: Corner[]): Corner[] => ring.map(([x, y, z]) => [x, y, -z])
  const [left, right] = [roof(-width - 0.4), roof(width + 0.4)]
  return shape
    .loft(wall, gable(-width), gable(width))
    .loft(TINTED, left, right)
    .loft(TINTED, mirrored(left), mirrored(right))
}

/** Paints rectangles, each as its middle, bottom, width and height, on two opposite walls. */
function addPanels(shape: Shape, color: number, axis: 'x' | 'z', out: number, ...panels: number[][]): void {
  for (const side of [-1, 1]) {
    const at = (along: number, y: number): Corner =>
      axis === 'z' ? [side * along, y, side * out] : [side * out, y, -side * along]
    for (const [middle, bottom, width, height] of panels) {
      const [from, to, top] = [middle - width / 2, middle + width / 2, bottom + height]
      shape.face(color, at(from, bottom), at(to, bottom), at(to, top), at(from, top))
    }
  }
}

function houseOf(width: number, depth: number, eaves: number): Shape {
  const shape = addHall(new Shape(), PLASTER, width, depth, eaves, eaves + depth)
  const posts = [0.1 - width, -width / 3, width / 3, width - 0.1].map((x) => [x, 0, 0.2, eaves])
  const upstairs = eaves > 4 ? [-0.66, 0, 0.66].map((x) => [x * width, 2.9, 0.7, 0.8]) : []
  addPanels(shape, TIMBER, 'z', depth + 0.02, ...posts, [0, 2.15, 2 * width, 0.18], [0, 0, 1, 1.9])
  addPanels(shape, TIMBER, 'x', width + 0.02, [0, eaves - 0.1, 2 * depth, 0.2], [0, eaves, 0.2, depth])
  addPanels(shape, TIMBER, 'x', width + 0.02, [0.1 - depth, 0, 0.2, eaves], [depth - 0.1, 0, 0.2, eaves])
  addPanels(shape, 0x46525c, 'z', depth + 0.03, [-0.66 * width, 1, 0.7, 0.7], [0.66 * width, 1, 0.7, 0.7], ...upstairs)
  addPanels(shape, 0x46525c, 'x', width + 0.03, [0, 1, 0.8, 0.7])
  addPanels(shape, STONE, 'z', depth + 0.01, [0, -1, 2 * width, 1.45])
  addPanels(shape, STONE, 'x', width + 0.01, [0, -1, 2 * depth, 1.45])
  return shape.box(STONE, [0.55 * width, eaves + 0.5, 0.7], [0.7, depth + 0.5, 0.7])
}

function granaryOf(): Shape {
  const shape = addHall(new Shape(), 0xa8623c, 7, 4.2, 4.6, 9.4)
  addPanels(shape, 0x7c4428, 'z', 4.22, ...[-6.8, -4.5, -2.2, 2.2, 4.5, 6.8].map((x) => [x, 0, 0.35, 4.6]))
  addPanels(shape, DARK, 'z', 4.24, [0, 0, 3, 3.4])
  addPanels(shape, DARK, 'x', 7.02, [0, 5, 1.4, 1.6])
  addPanels(shape, PLASTER, 'x', 7.02, [0, 4.3, 8.4, 0.3])
  return shape.box(PLASTER, [0, 9.3, 0], [1.4, 1.5, 1.4]).column(TINTED, [0, 10.8, 0], 4, [0, 1.5], [1.6, 0])
}

function chapelOf(): Shape {
  const shape = addHall(new Shape(), 0xe0d6c0, 4.5, 2.8, 4.2, 7.6).box(0xe0d6c0, [5.6, -1, 0], [3.6, 13, 3.6])
  addPanels(shape, 0x46525c, 'z', 2.82, ...[-2.6, 0, 2.6].map((x) => [x, 1.6, 0.7, 2]))
  return shape
    .box(DARK, [5.6, 9.6, 0], [3.64, 1.4, 0.9])
    .box(DARK, [5.6, 9.6, 0], [0.9, 1.4, 3.64])
    .column(TINTED, [5.6, 12, 0], 8, [0, 2.7], [1.2, 1.5], [7, 0])
}

function keepOf(): Shape {
  const shape = new Shape().box(STONE, [0, -1, 0], [11, 17, 11]).column(TINTED, [0, 16, 0], 4, [0, 5], [6, 0])
  for (const x of [-5.5, 5.5])
    for (const z of [-5.5, 5.5])
      shape.column(0xcfc7b4, [x, -1, z], 7, [0, 2.3], [20, 2.1]).column(TINTED, [x, 19, z], 7, [0, 2.8], [5.5, 0])
  for (const axis of ['x', 'z'] as const)
    addPanels(shape, DARK, axis, 5.52, [0, 0, 2.2, 3.4], [-1.3, 9, 0.7, 2], [1.3, 9, 0.7, 2])
  return shape
}

function farHouseOf(): Shape {
  const [w, d] = [3.9, 2.9]
  return new Shape().box(PLASTER, [0, -1, 0], [2 * w - 0.8, 3.6, 2 * d - 1]).loft(
    TINTED,
    ...[-w, w].map((x): Corner[] => [
      [x, 2.3, -d],
      [x, 5.5, 0],
      [x, 2.3, d],
    ]),
  )
}

export const HOUSES = [houseOf(3.5, 2.4, 2.7), houseOf(4.2, 2.3, 2.6), houseOf(3.2, 2.5, 4.4)].map((shape) =>
  modelOf(shape),
)
export const FAR_HOUSE = modelOf(farHouseOf())
export const GRANARY = modelOf(granaryOf())
export const CHAPEL = modelOf(chapelOf())
export const KEEP = modelOf(keepOf())
export const MILL = modelOf(
  new Shape()
    .column(PLASTER, [0, -1, 0], 8, [0, 3.4], [11, 2.2])
    .column(TINTED, [0, 10, 0], 8, [0, 2.7], [1.6, 2], [3.2, 0])
    .box(TIMBER, [-2.9, 0, 0], [0.6, 2.1, 1.2]),
)
/** They turn about x, as a copy leans. */
export const SAILS = modelOf(
  [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ].reduce(
    (shape, [y, z]) => {
      const at = (out: number, aside: number): Corner => [-3.3, y * out + z * aside, z * out - y * aside]
      return shape
        .sheet(TIMBER, at(0, -0.15), at(8, -0.15), at(8, 0.15), at(0, 0.15))
        .sheet(0xfffaec, at(1.8, 0.15), at(7.8, 0.15), at(7.8, 2), at(1.8, 1.7))
    },
    new Shape().box(TIMBER, [-2.4, -0.25, 0], [2.2, 0.5, 0.5]),
  ),
)
/** Along x, as long as a house's frontage. */
export const FENCE = modelOf(
  [-5.5, -2.75, 0, 2.75].reduce(
    (shape, x) => shape.column(WEATHERED, [x, 0, 0], 3, [0, 0.12], [1.2, 0.1]),
    [0.45, 0.9].reduce(
      (shape, y) => shape.sheet(WEATHERED, [-5.5, y, 0], [5.5, y, 0], [5.5, y + 0.14, 0], [-5.5, y + 0.14, 0]),
      new Shape(),
    ),
  ),
)
export const HAYSTACK = modelOf(new Shape().column(STRAW, [0, -0.2, 0], 7, [0, 1.2], [1.2, 1.35], [2.2, 0.8], [2.9, 0]))
export const WELL = modelOf(
  new Shape()
    .column(STONE, [0, -0.2, 0], 8, [0, 1.1], [1.1, 1.1])
    .column(0x35586a, [0, 0.9, 0], 8, [0, 0.8], [0.02, 0.8])
    .box(TIMBER, [-0.95, 0.9, 0], [0.15, 1.5, 0.15])
    .box(TIMBER, [0.95, 0.9, 0], [0.15, 1.5, 0.15])
    .column(0xb5583a, [0, 2.3, 0], 4, [0, 1.6], [0.9, 0]),
)
