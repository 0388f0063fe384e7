import type { Mesh } from '@farfield/base'
import { type Corner, Shape } from '../../shared/shape'
import { MODELS, type Model, SIZES } from '../sim/furniture'
import { bake } from './light'

const [WOOD, DARK, BRASS, LINEN, BLACK] = [0x7a4a2a, 0x4a2a18, 0xe0b04c, 0xf4eee0, 0x22222a]
const BASE: Corner = [0, 0, 0]
const around = (count: number): number[][] =>
  Array.from({ length: count }, (_, i) => [Math.sin((2 * Math.PI * i) / count), Math.cos((2 * Math.PI * i) / count)])

/** Each stands on the origin. */
const BUILDERS: Record<Model, (shape: Shape) => void> = {
  table: (shape) =>
    shape
      .column(DARK, BASE, 6, [0, 0.36], [0.1, 0.08], [0.4, 0.13], [0.72, 0.07])
      .column(WOOD, BASE, 14, [0.72, 0.6], [0.79, 0.64])
      .column(LINEN, BASE, 14, [0.79, 0.42], [0.8, 0.42]),
  bowl: (shape) =>
    shape.column(0x78e0ff, BASE, 12, [0.01, 0.16], [0.11, 0.28], [0.26, 0.32], [0.41, 0.26], [0.5, 0.19]),
  goldfish: (shape) =>
    shape
      .tube(0xff7a10, [0, 0.06], 6, [-0.13, 0.004], [-0.09, 0.024, 0.04], [-0.02, 0.028, 0.048], [0.06, 0.006])
      .sheet(0xffa838, [0, 0.06, 0.05], [0, 0.115, 0.13], [0, 0.005, 0.13])
      .sheet(0xffa838, [0, 0.09, -0.07], [0, 0.12, 0], [0, 0.08, 0.02])
      .box(BLACK, [0, 0.065, -0.095], [0.046, 0.012, 0.012]),
  platter: (shape) => shape.column(0xb8bcc8, BASE, 10, [0.002, 0.22], [0.025, 0.25]),
  cake: (shape) =>
    shape.column(0x8a5030, BASE, 8, [0, 0.15], [0.08, 0.15]).column(0xffb0c8, BASE, 8, [0.08, 0.15], [0.14, 0.1]),
  lid: (shape) =>
    shape
      .column(0xd8dce8, BASE, 10, [0, 0.3], [0.14, 0.28], [0.25, 0.19], [0.3, 0.03])
      .column(BRASS, BASE, 5, [0.3, 0.02], [0.36, 0.04]),
  gramophone: (shape) =>
    shape
      .box(DARK, BASE, [0.46, 0.16, 0.46])
      .box(BRASS, [0, 0.16, -0.23], [0.04, 0.3, 0.04])
      .tube(
        BRASS,
        [0, 0.46],
        8,
        [-0.26, 0.03],
        [0, 0.08, 0.08, 0.04],
        [0.18, 0.16, 0.15, 0.08],
        [0.26, 0.28, 0.23, 0.1],
      )
      .tube(DARK, [0, 0.56], 8, [0.26, 0.2, 0.16], [0.27, 0.2, 0.16]),
  record: (shape) =>
    shape.column(BLACK, BASE, 10, [0, 0.2], [0.01, 0.2]).box(0xd03030, [0, 0.01, 0], [0.16, 0.01, 0.06]),
  clock: (shape) =>
    shape
      .box(DARK, BASE, [0.56, 0.5, 0.36])
      .box(WOOD, [0, 0.5, -0.03], [0.44, 1.15, 0.28])
      .box(BLACK, [0, 0.62, 0.11], [0.34, 0.95, 0.02])
      .box(DARK, [0, 1.65, -0.02], [0.56, 0.65, 0.32])
      .tube(LINEN, [0, 1.97], 12, [0.14, 0.21], [0.16, 0.21])
      .box(BLACK, [0, 1.96, 0.17], [0.02, 0.18, 0.01])
      .box(BLACK, [0.06, 1.96, 0.17], [0.12, 0.02, 0.01]),
  pendulum: (shape) =>
    shape.box(BRASS, [0, 0.1, 0], [0.02, 0.7, 0.01]).tube(BRASS, [0, 0.08], 8, [-0.01, 0.08], [0.01, 0.08]),
  plant(shape) {
    shape.column(0xb8623a, BASE, 7, [0, 0.17], [0.45, 0.26])
    for (const [i, [x, z]] of around(9).entries()) {
      const top = 1.2 + (i % 3) * 0.24
      const edge = (side: number): Corner => [x * 0.16 + z * side, top - 0.3, z * 0.16 - x * side]
      shape.sheet(i % 2 ? 0x3f8a3c : 0x5aa848, [0, 0.45, 0], edge(0.13), [x * 0.44, top, z * 0.44], edge(-0.13))
    }
  },
  armchair: (shape) =>
    shape
      .box(DARK, BASE, [0.7, 0.14, 0.7])
      .box(0xb8884c, [0, 0.14, 0.06], [0.52, 0.32, 0.64])
      .box(0x96602e, [0, 0.14, -0.31], [0.76, 0.9, 0.16])
      .box(0x96602e, [-0.33, 0.14, 0.08], [0.13, 0.5, 0.62])
      .box(0x96602e, [0.33, 0.14, 0.08], [0.13, 0.5, 0.62]),
  chandelier(shape) {
    shape.column(BRASS, BASE, 5, [0, 0.01], [0.12, 0.1], [0.3, 0.02], [0.95, 0.02])
    for (const [x, z] of around(6)) {
      shape.sheet(BRASS, [0, 0.08, 0], [x * 0.52, 0.2, z * 0.52], [x * 0.5, 0.24, z * 0.5], [0, 0.14, 0])
      shape.column(0xffffff, [x * 0.5, 0.2, z * 0.5], 4, [0, 0.02], [0.1, 0.07], [0.24, 0])
    }
  },
  servant: (shape) =>
    shape
      .column(BLACK, BASE, 8, [0, 0.29], [0.95, 0.15], [1.38, 0.22], [1.48, 0.06])
      .column(LINEN, BASE, 8, [0.6, 0.21], [0.97, 0.16])
      .box(BLACK, [-0.2, 1.02, -0.1], [0.07, 0.07, 0.36])
      .box(BLACK, [0.2, 1.02, -0.1], [0.07, 0.07, 0.36])
      .column(0xe8b898, BASE, 8, [1.46, 0.06], [1.56, 0.11], [1.7, 0.11])
      .column(LINEN, BASE, 8, [1.7, 0.13], [1.8, 0.07])
      .box(0xd8dce8, [0, 1.08, -0.25], [0.5, 0.02, 0.2]),
  servantWithGlass(shape) {
    BUILDERS.servant(shape)
    shape.column(BRASS, [0, 1.1, -0.28], 5, [0, 0.04], [0.02, 0.01], [0.09, 0.01], [0.13, 0.05], [0.22, 0.06])
  },
  leaf(shape) {
    shape.box(WOOD, BASE, [SIZES.leaf[0], SIZES.leaf[1], 0.03])
    for (const x of [-0.33, 0.27])
      shape.box(DARK, [x, 0.3, 0], [0.42, 0.7, 0.038]).box(DARK, [x, 1.2, 0], [0.42, 1.05, 0.038])
    shape.box(BRASS, [-0.63, 1, 0], [0.05, 0.2, 0.04])
  },
}

/** In the order of `MODELS`, and centred as nodes are. */
export const createModels = (): Mesh[] =>
  MODELS.map((model) => {
    const shape = new Shape()
    const glow = ['chandelier', 'goldfish', 'bowl'].includes(model) ? 1.1 : 0.55
    BUILDERS[model](shape)
    const mesh = bake(shape, (_, { x, y, z }) => glow + 0.3 * y + 0.16 * x + 0.12 * Math.abs(z))
    return { ...mesh, positions: mesh.positions.map((part, i) => (i % 3 === 1 ? part - SIZES[model][1] / 2 : part)) }
  })
