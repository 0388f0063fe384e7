import type { Mesh, MeshChain } from '@farfield/base'
import { uniform } from '@farfield/memento'
import { type Corner, Shape } from '../../shared/shape'
import { CUTTER } from '../sim/harvester'

const chainOf = (mesh: Mesh): MeshChain => ({ levels: [mesh] })

/** Stalks a metre tall, spread over a tile. They are grey, so that an instance's colour can ripen them. */
function clump(stalks: number, spread: number, thickness: number): MeshChain {
  const shape = new Shape()
  for (let i = 0; i < stalks; i++) {
    const [angle, turn] = [i * 2.4, uniform(1, i) * 2 - 1]
    const radius = spread * Math.sqrt((i + 0.5) / stalks)
    const tall = 0.8 + 0.3 * uniform(2, i)
    const at = (side: number, up: number): Corner => [
      Math.cos(angle) * radius * (0.8 + 0.3 * up) + Math.cos(turn) * side * thickness,
      up * tall,
      Math.sin(angle) * radius * (0.8 + 0.3 * up) + Math.sin(turn) * side * thickness,
    ]
    shape.face(0xbdbdb0, at(-0.6, 0), at(0.6, 0), at(0, 0.85))
    shape.face(i % 3 ? 0xffffff : 0xe2ded2, at(0, 0.62), at(1, 0.75), at(0, 1), at(-1, 0.75))
  }
  // Lit like the ground, so that near stalks match the flat blocks behind them.
  const mesh = shape.mesh()
  return chainOf({ ...mesh, normals: mesh.normals.map((_, i) => Number(i % 3 === 1)) })
}

/** These have no backs, so they must be turned to face the camera. */
export const STALKS = clump(14, 0.66, 0.04)
export const TUFT = clump(14, 1.3, 0.085)

/** Slabs from 2 to 32 tiles wide, which hang a metre below their positions. */
export const BLOCKS = [2, 4, 8, 16, 32].map((width) =>
  chainOf(new Shape().box(0xffffff, [0, -1, 0], [width, 1, width]).mesh()),
)

const [RED, STEEL, RUBBER] = [0xd0301e, 0x4a4f55, 0x202022]

function harvester(): MeshChain {
  const shape = new Shape()
    .box(RED, [0, 0.7, 0.7], [2, 1.5, 3.8])
    .box(0xe9e4d8, [0, 2.2, 0.7], [1.7, 0.35, 1.9])
    .box(0xe8b93e, [0, 2.55, 0.7], [1.45, 0.06, 1.65])
    .box(0x27485c, [0, 1.7, -1.1], [1.6, 1.2, 1.2])
    .box(0xf2efe6, [0, 2.9, -1.1], [1.8, 0.14, 1.5])
    .box(STEEL, [0, 1, 2.6], [1.5, 0.7, 0.25])
    .box(STEEL, [0, 0.4, -1.6], [1.2, 0.8, 1.2])
    .box(RED, [0, 0.2, 0.6 - CUTTER.ahead], [2 * CUTTER.halfWidth, 0.9, 0.15])
    .column(STEEL, [0.7, 2.2, 2.1], 6, [0, 0.09], [1, 0.09])
    .tube(0xe9e4d8, [-1.15, 2.25], 6, [-0.3, 0.14], [3.2, 0.14, 0.14, 0.3])
  for (const side of [-1, 1]) {
    shape.box(RED, [side * CUTTER.halfWidth, 0.2, -CUTTER.ahead], [0.12, 0.9, 1.4])
    for (const [z, radius] of [
      [-0.6, 0.85],
      [1.9, 0.6],
    ]) {
      const rim = (x: number) =>
        Array.from({ length: 12 }, (_, i): Corner => {
          const angle = (i * Math.PI) / 6
          return [side * x, radius * (1 + Math.sin(angle)), z + radius * Math.cos(angle)]
        })
      shape.loft(RUBBER, rim(1), rim(1.55))
    }
  }
  return chainOf(shape.mesh())
}

function reel(): MeshChain {
  const shape = new Shape()
  for (let bar = 0; bar < 6; bar++) {
    const at: Corner = [0, 0.5 * Math.sin((bar * Math.PI) / 3), 0.5 * Math.cos((bar * Math.PI) / 3)]
    shape.box(STEEL, at, [2 * CUTTER.halfWidth, 0.07, 0.07])
  }
  return chainOf(shape.mesh())
}

export const HARVESTER = harvester()
export const REEL = reel()
export const TREE = chainOf(
  new Shape().column(0x3f6b35, [0, 0, 0], 5, [0, 0.1], [0.25, 0.36], [0.7, 0.3], [1, 0.04]).mesh(),
)
export const HILL = chainOf(new Shape().column(0x5f8355, [0, 0, 0], 9, [0, 1], [0.1, 0.55], [0.15, 0.15]).mesh())
export const MEADOW = chainOf(new Shape().face(0x6f9448, [-1, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]).mesh())
