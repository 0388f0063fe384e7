// Finds who stands close to a soldier, with a small grid that wraps round.
import type { Entity } from '@farfield/collective'

const CELLS = 64
/** In metres. Two soldiers who can touch within a beat are never two cells apart at its start. */
const CELL = 2.2

const cellOf = (metres: number): number => Math.floor(metres / CELL) & (CELLS - 1)

export function createCrowd(x: Float64Array, z: Float64Array) {
  const firsts = new Uint32Array(CELLS * CELLS)
  const nexts = new Uint32Array(x.length)
  const found = new Uint32Array(x.length)

  return {
    found,
    file(sides: readonly { readonly entities: readonly Entity[] }[]): void {
      firsts.fill(0)
      for (const { entities } of sides) {
        for (const entity of entities) {
          const cell = CELLS * cellOf(x[entity]) + cellOf(z[entity])
          nexts[entity] = firsts[cell]
          firsts[cell] = entity
        }
      }
    },
    /** Lists in `found` the others who are within a distance of at most a cell, and returns how many. */
    around(entity: Entity, metres: number): number {
      const fromX = x[entity]
      const fromZ = z[entity]
      const row = cellOf(fromX)
      const column = cellOf(fromZ)
      let count = 0
      for (let i = row - 1; i <= row + 1; i++) {
        for (let k = column - 1; k <= column + 1; k++) {
          for (let other = firsts[CELLS * (i & (CELLS - 1)) + (k & (CELLS - 1))]; other !== 0; other = nexts[other]) {
            const dx = x[other] - fromX
            const dz = z[other] - fromZ
            if (other !== entity && dx * dx + dz * dz < metres * metres) found[count++] = other
          }
        }
      }
      return count
    },
  }
}
