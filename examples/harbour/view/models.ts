import type { MeshChain } from '@farfield/base'
import { createPerson } from '../../shared/humanoid'
import { type Corner, Shape } from '../../shared/shape'
import { Ball } from '../sim/cargo'

/** Each face is a frame around three planks and a brace. It is grey, so that each crate's own colour shows. */
function plankedCrate(): Shape {
  const shape = new Shape()
  for (let axis = 0; axis < 3; axis++) {
    for (const side of [-1, 1]) {
      const paint = (color: number, depth: number, ...corners: number[][]) =>
        shape.face(
          color,
          ...corners.map(([u, v]) => {
            const point = [side * depth, side * u, v]
            return [0, 1, 2].map((i) => point[(i + 3 - axis) % 3]) as unknown as Corner
          }),
        )
      const board = (color: number, depth: number, left: number, right: number, low: number, high: number) =>
        paint(color, depth, [left, low], [right, low], [right, high], [left, high])
      board(0x686868, 0.47, -0.47, 0.47, -0.47, 0.47)
      for (const [i, color] of [0xc8c8c8, 0xd8d8d8, 0xbcbcbc].entries())
        board(color, 0.48, -0.4, 0.4, 0.265 * i - 0.385, 0.265 * i - 0.145)
      paint(0xf0f0f0, 0.49, [-0.33, -0.43], [0.43, 0.33], [0.33, 0.43], [-0.43, -0.33])
      for (const edge of [-0.5, 0.39]) {
        board(0xffffff, 0.5, -0.5, 0.5, edge, edge + 0.11)
        board(0xf4f4f4, 0.5, edge, edge + 0.11, -0.39, 0.39)
      }
    }
  }
  return shape
}

export const CRATE: MeshChain = {
  levels: [plankedCrate().mesh(), { ...new Shape().box(0xdcdcdc, [0, -0.5, 0], [1, 1, 1]).mesh(), error: 0.09 }],
}

function buoy(): Shape {
  const shape = new Shape()
  const ringAt = (i: number): [number, number] => [
    -Ball.radius * Math.cos((Math.PI * i) / 9),
    Ball.radius * Math.sin((Math.PI * i) / 9),
  ]
  for (let i = 0; i < 9; i++)
    shape.column(i >= 3 && i < 6 ? 0xfff4e0 : 0xe03820, [0, 0, 0], 14, ringAt(i), ringAt(i + 1))
  return shape
}

export const BALL: MeshChain = { levels: [buoy().mesh()] }

export const PEOPLE = [
  createPerson({ legs: 0x384058, hem: 0.8 }, ({ head }, sides) =>
    head.column(0x283850, [0, 1.67, 0], sides, [0, 0.15], [0.12, 0.11]),
  ),
  createPerson({ skin: 0x9a6440, hem: 0.8 }, ({ head, trunk }, sides) => {
    head.column(0xb03028, [0, 1.66, 0], sides, [0, 0.145], [0.11, 0.1])
    trunk.column(0xd8c090, [0, 1.02, 0.3], sides, [0, 0.14], [0.2, 0.24], [0.5, 0.2], [0.62, 0.05])
  }),
  createPerson({ skin: 0xd8a070, legs: 0x484038, hem: 0.8 }, ({ head }, sides) =>
    head.column(0xe0c878, [0, 1.68, 0], sides, [0, 0.27], [0.04, 0.14], [0.14, 0.11]),
  ),
]

export const SKIPPER = createPerson({ shirt: 0xffc820, legs: 0x203048, hem: 0.55 }, ({ head }, sides) =>
  head.column(0xffc820, [0, 1.66, 0], sides, [0, 0.22], [0.06, 0.15], [0.16, 0.11]),
)
