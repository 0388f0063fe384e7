import { finishHash, mixHash, type Triangles, type Walls } from '@farfield/base'
import { checkWalls } from '../check-walls'

const place = new Float64Array(3)
const words = new Int32Array(place.buffer)

/** 64 bits that depend on where each triangle is. Sums leave out the order of the triangles, and of their corners. */
function fingerprintOf({ positions, indices }: Triangles = { positions: [], indices: [] }): string {
  const sums = [1, 2].map((seed) => {
    const corners = new Int32Array(positions.length / 3).map((_, corner) => {
      // Adding zero turns −0 into 0.
      for (let k = 0; k < 3; k++) place[k] = positions[3 * corner + k] + 0
      let hash = seed
      for (let i = 0; i < words.length; i++) hash = mixHash(hash, words[i])
      return finishHash(hash, words.length)
    })
    let sum = 0
    for (let at = 0; at < indices.length; at += 3)
      sum = (sum + finishHash(corners[indices[at]] + corners[indices[at + 1]] + corners[indices[at + 2]], 3)) | 0
    return sum
  })
  return `${indices.length} ${sums}`
}

function describe(walls: Walls): string {
  const doors = (walls.doors ?? []).map((door) => `${fingerprintOf(door)} ${fingerprintOf(door.panes)} ${door.name}`)
  return JSON.stringify([fingerprintOf(walls), ...doors.sort()])
}

export function areSameWalls(baked: Walls, given: Walls): boolean {
  checkWalls(given)
  return describe(baked) === describe(given)
}
