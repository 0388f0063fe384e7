// What a section of quay looks like: paving, a row of warehouses, and perhaps a crane and a ship.
import type { MeshChain } from '@farfield/base'
import { type Corner, Shape } from '../../shared/shape'
import { HALF_WIDTH, SECTION, WATER, YARD } from '../sim/quay'

const STONES = [0xb8ac9c, 0xb0a494, 0xbeb2a0, 0xaaa092]
const WALLS = [0xb85a40, 0xe0b060, 0x5c8494, 0xe8dcc4, 0x8c4438, 0x789470]
const [TIMBER, IRON, CANVAS] = [0x7c5838, 0x505864, 0xf8f0dc]

function pave(shape: Shape, variant: number): void {
  for (let x = -HALF_WIDTH; x < HALF_WIDTH; x += 2) {
    for (let z = -SECTION / 2; z < SECTION / 2; z += 2) {
      const isLane = Math.abs(Math.abs(x + 1) - YARD / 2) < 2
      const color = STONES[Math.floor(Math.abs(Math.sin(x * 12.9 + z * 78.2 + variant) * 437)) % STONES.length]
      shape.face(isLane ? color - 0x181410 : color, [x, 0, z], [x, 0, z + 2], [x + 2, 0, z + 2], [x + 2, 0, z])
    }
  }
  shape.box(0x8c8478, [HALF_WIDTH - 0.2, -3, 0], [0.6, 3.04, SECTION])
  for (const z of [-12, -4, 4, 12])
    shape.column(IRON, [HALF_WIDTH + 0.25, -3, z], 7, [0, 0.24], [3.7, 0.24], [3.75, 0.34], [3.95, 0.3])
}

function warehouse(shape: Shape, z: number, number: number): void {
  const [front, half, storeys] = [-HALF_WIDTH, SECTION / 8, 2 + (number % 3)]
  const eaves = 3 * storeys + 1
  const across =
    (...corners: number[][]) =>
    (x: number): Corner[] =>
      corners.map(([along, y]) => [x, y, z + along])
  const walls = across([-half, 0], [half, 0], [half, eaves], [0, eaves + 4], [-half, eaves])
  shape.loft(WALLS[number % WALLS.length], walls(front), walls(front - 16))
  for (const side of [-half, half]) {
    const roof = across([side, eaves], [0, eaves + 4], [0, eaves + 4.4], [side, eaves + 0.4])
    shape.loft(number % 2 ? 0x7c3c2c : 0x484c58, roof(front + 0.5), roof(front - 16))
  }
  shape.box(TIMBER, [front, 0, z], [0.2, 2.8, 2.6]).box(TIMBER, [front + 0.7, eaves + 2, z], [1.6, 0.25, 0.25])
  for (let storey = 1; storey <= storeys; storey++) {
    for (const along of storey < storeys ? [-2.4, 0, 2.4] : [0]) {
      shape.box(CANVAS, [front, 3 * storey + 0.8, z + along], [0.14, 1.7, 1.3])
      shape.box(0x283844, [front, 3 * storey + 0.95, z + along], [0.22, 1.4, 1])
    }
  }
}

function beam(shape: Shape, color: number, width: number, ...ends: Corner[]): void {
  const ringAt = ([x, y, z]: Corner): Corner[] => [
    [x - width, y, z - width],
    [x + width, y, z - width],
    [x + width, y, z + width],
    [x - width, y, z + width],
  ]
  shape.loft(color, ...ends.map(ringAt))
}

function crane(shape: Shape, z: number): void {
  const x = HALF_WIDTH + 2
  shape.column(0x8c8478, [x, -3, z], 8, [0, 1.9], [3.4, 1.7]).box(0xc84830, [x, 5, z], [3, 2.2, 2.2])
  beam(shape, IRON, 0.45, [x, 0, z], [x, 11, z])
  beam(shape, 0xe8b030, 0.3, [x - 1, 7, z], [x - 9, 16, z])
  beam(shape, IRON, 0.06, [x, 11, z], [x - 9, 16, z])
  beam(shape, IRON, 0.04, [x - 9, 10, z], [x - 9, 16, z])
  shape.box(0xd49a58, [x - 9, 9, z], [1, 1, 1])
}

function ship(shape: Shape, hull: number): void {
  const x = HALF_WIDTH + 9
  const sections = [
    [-15, 0.1, 4.6],
    [-10, 3, 3.8],
    [-3, 4, 3.3],
    [7, 3.8, 3.4],
    [13, 2.8, 4],
  ]
  const plank = (color: number, low: number, high: number) =>
    shape.loft(
      color,
      ...sections.map(([z, half, top]) =>
        [
          [-1, low],
          [1, low],
          [1, high],
          [-1, high],
        ].map(([side, share]): Corner => [x + side * half * (0.7 + 0.3 * share), WATER + top * share, z]),
      ),
    )
  plank(hull, -0.1, 0.72)
  plank(CANVAS, 0.72, 0.86)
  plank(0x9c7448, 0.86, 1)
  shape.box(TIMBER, [x, 2, 9.5], [4.4, 2.2, 5])
  for (const [z, height] of [
    [-7, 19],
    [3, 22],
  ]) {
    beam(shape, TIMBER, 0.17, [x, 1, z], [x, height, z])
    shape.sheet(0xd03828, [x, height, z], [x, height - 0.9, z], [x, height - 0.45, z + 2.6])
    for (const [low, high, half] of [
      [0.28, 0.56, 4.6],
      [0.6, 0.85, 3.4],
    ]) {
      const rowAt = (share: number, belly: number, width: number): Corner[] =>
        [-1, 1].map((side) => [x + side * width, height * share, z - belly])
      const [foot, middle, head] = [
        rowAt(low, 0.5, half),
        rowAt((low + high) / 2, 1.4, half - 0.3),
        rowAt(high, 0.3, half - 0.7),
      ]
      shape.sheet(CANVAS, ...foot, ...middle.toReversed()).sheet(CANVAS, ...middle, ...head.toReversed())
      shape.box(TIMBER, [x, height * high, z - 0.25], [2 * half - 0.6, 0.2, 0.2])
    }
  }
}

export const SECTIONS: MeshChain[] = [0, 1, 2, 3, 4].map((variant) => {
  const shape = new Shape()
  pave(shape, variant)
  for (let i = 0; i < 4; i++) warehouse(shape, ((i - 1.5) * SECTION) / 4, 5 * i + 7 * variant + (i >> 1))
  if (variant % 2 === 0) crane(shape, 8 - 4 * variant)
  if (variant !== 2) ship(shape, [0x406490, 0x9c4434, 0x407460][variant % 3])
  return { levels: [shape.mesh()] }
})
