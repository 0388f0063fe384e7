import { cos, type Point, sin } from '@farfield/base'
import type { Leaf } from './leaf'

const GOLDEN_ANGLE = 2.399963229728653

export const spiralRadiusOf = (slot: number, { radius }: Leaf): number => 1.5 * radius * Math.sqrt(slot)

/** The default formation, which packs any number of leaves into a disc. */
export function spiralAt(slot: number, leaf: Leaf): Point {
  const distance = spiralRadiusOf(slot, leaf)
  const x = distance * cos(slot * GOLDEN_ANGLE) + 0
  const down = distance * sin(slot * GOLDEN_ANGLE) + 0
  return leaf.plane === 'xy' ? { x, y: down, z: 0 } : { x, y: 0, z: down }
}
