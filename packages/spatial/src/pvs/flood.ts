import { wordsFor } from './flow'
import type { Openings } from './openings'

/** Whether any corner of `other` is on one side of an opening's plane. */
function reachesPast(
  { shapes, corners, firstCorners, tolerance }: Openings,
  opening: number,
  other: number,
  side: 1 | -1,
): boolean {
  const at = opening * 8
  for (let i = firstCorners[other]; i < firstCorners[other + 1]; i += 3) {
    const height =
      shapes[at] * corners[i] + shapes[at + 1] * corners[i + 1] + shapes[at + 2] * corners[i + 2] + shapes[at + 3]
    if (side * height > tolerance) return true
  }
  return false
}

/** Gives each opening a first, generous set: the cells behind openings that face away from it. Returns their sizes. */
export function flood(openings: Openings, sets: Int32Array): Int32Array {
  const { cellCount, targets, firstExits, exits } = openings
  const words = wordsFor(cellCount)
  const queue = new Int32Array(cellCount)
  return targets.map((first, source) => {
    const set = source * words
    let size = 1
    queue[0] = first
    sets[set + (first >> 5)] |= 1 << first
    for (let head = 0; head < size; head++) {
      for (let i = firstExits[queue[head]]; i < firstExits[queue[head] + 1]; i++) {
        const exit = exits[i]
        const cell = targets[exit]
        if ((sets[set + (cell >> 5)] >> cell) & 1) continue
        if (!reachesPast(openings, source, exit, 1) || !reachesPast(openings, exit, source, -1)) continue
        sets[set + (cell >> 5)] |= 1 << cell
        queue[size++] = cell
      }
    }
    return size
  })
}
