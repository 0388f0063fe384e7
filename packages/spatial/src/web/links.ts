import type { Cells } from './cells'
import { NeighbourSearch } from './neighbours'

/** A face with more cells beyond it links to their junction. Otherwise two crossed rows would need n² links. */
const MOST_PER_FACE = 8

/** A node's links are in `targets`, from its `firsts` up to the next node's. */
export interface Links {
  readonly firsts: Uint32Array
  readonly targets: readonly number[]
}

/** Adds the cells under `node` that share part of a cell's face, until there are too many. Returns their junction. */
function findBeyond(cells: Cells, cell: number, face: number, from: number, found: number[]): number {
  const { boxes, uppers, axes } = cells
  let node = from
  while (uppers[node] !== 0) {
    const axis = axes[node]
    const cut = boxes[uppers[node] * 6 + axis]
    const low = boxes[cell * 6 + axis]
    const high = boxes[cell * 6 + 3 + axis]
    const hasLower = face === axis ? low <= cut : face === axis + 3 ? high < cut : low < cut
    const hasUpper = face % 3 === axis ? !hasLower : high > cut
    if (hasLower && hasUpper) {
      if (found.length <= MOST_PER_FACE) findBeyond(cells, cell, face, node + 1, found)
      if (found.length <= MOST_PER_FACE) findBeyond(cells, cell, face, uppers[node], found)
      return node
    }
    node = hasLower ? node + 1 : uppers[node]
  }
  found.push(node)
  return node
}

/** Links each cell to its six neighbours, and to whatever else shares its faces. A junction links to its halves. */
export function linkCells(cells: Cells): Links {
  const firsts = new Uint32Array(cells.count + 1)
  const targets: number[] = []
  const linkedFrom = new Int32Array(cells.count).fill(-1)
  const neighbours = new NeighbourSearch(cells)

  function link(from: number, to: number): void {
    if (to < 0 || linkedFrom[to] === from) return
    linkedFrom[to] = from
    targets.push(to)
  }

  function linkCell(cell: number): void {
    const nearest = neighbours.around(cell)
    for (let face = 0; face < 6; face++) {
      link(cell, nearest[face])
      if (!Number.isFinite(cells.boxes[cell * 6 + face])) continue
      const beyond: number[] = []
      const junction = findBeyond(cells, cell, face, 0, beyond)
      if (beyond.length > MOST_PER_FACE) link(cell, junction)
      else for (const other of beyond) link(cell, other)
    }
  }

  for (let node = 0; node < cells.count; node++) {
    if (cells.uppers[node] === 0) linkCell(node)
    else targets.push(node + 1, cells.uppers[node])
    firsts[node + 1] = targets.length
  }
  return { firsts, targets }
}
