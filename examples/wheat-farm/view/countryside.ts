import { uniform } from '@farfield/memento'
import type { Renderer, Sky } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Field } from '../sim/field'
import { HILL, MEADOW, TREE } from './models'

export const SKY: Sky = {
  sun: { x: -0.55, y: 0.62, z: 0.4 },
  sunColor: 0xfff0d4,
  skyLight: 0x9aa2b2,
  groundLight: 0x8a7a58,
  zenith: 0x3f7fd0,
  horizon: 0xdde6e6,
  visibility: 2400,
}

/** What lies around the field: a meadow, a hedge of trees, and hills. */
export function createCountryside({ max }: Field): (renderer: Renderer) => void {
  const meadow = new Batch(MEADOW, 1).add(0, -0.6, 0, 9000)
  const trees = new Batch(TREE, 240)
  const hills = new Batch(HILL, 30)
  for (let i = 0; i < 240; i++) {
    const angle = ((i + uniform(7, i) * 3) * Math.PI) / 120
    const [x, z] = [Math.sin(angle), Math.cos(angle)]
    const toEdge = (max.x + 12 + 30 * uniform(8, i)) / Math.max(Math.abs(x), Math.abs(z))
    trees.add(x * toEdge, -1, z * toEdge, 11 + 10 * uniform(9, i))
    const toHill = max.x + 1100 + 900 * uniform(10, i)
    if (i % 8 === 0) hills.add(x * toHill, -1, z * toHill, 400 + 400 * uniform(11, i)).turn(i)
  }
  return (renderer) => {
    trees.draw(renderer)
    hills.draw(renderer)
    meadow.draw(renderer)
  }
}
