// Finds the entities whose `Position` has been written, for code that moves entities and must give way to the game.
import { hasBit } from './bits'
import type { ColumnsOf, Component } from './component'
import wasm from './moves.as?wasm'
import { Position } from './standard'
import { columnsOf } from './storage'
import { type World, worldStateOf } from './world'

export interface Moves {
  /** Where each entity is taken to be. Whoever moves one writes it here too. */
  readonly known: ColumnsOf<typeof Position>
  /** The first entity after this one that has the component and is not where it is known to be, or else 0. */
  next(component: Component, after: number): number
}

function createMoves(world: World): Moves {
  const state = worldStateOf(world)
  const { x, y, z } = columnsOf(world, Position)
  const [knownX, knownY, knownZ] = [x, y, z].map(() => state.lease.allocate(Float64Array, state.rows))
  const kernel = state.arena.link<{ find(...addresses: number[]): number }>(wasm)
  const [xs, ys, zs, knownXs, knownYs, knownZs] = [x, y, z, knownX, knownY, knownZ].map(({ byteOffset }) => byteOffset)

  function findScalar(mask: Uint32Array, from: number): number {
    for (let row = from; row < state.usedRows; row++)
      if (hasBit(mask, row) && (x[row] !== knownX[row] || y[row] !== knownY[row] || z[row] !== knownZ[row])) return row
    return 0
  }

  return {
    known: { x: knownX, y: knownY, z: knownZ },
    next(component, after) {
      const { bits } = state.membershipOf(component)
      if (!kernel) return findScalar(bits, after + 1)
      return kernel.find(xs, ys, zs, knownXs, knownYs, knownZs, bits.byteOffset, after + 1, state.usedRows)
    },
  }
}

export const movesOf = (world: World): Moves => worldStateOf(world).once(createMoves, world)
