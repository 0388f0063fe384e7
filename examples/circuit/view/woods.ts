import { seedOf, uniform } from '@farfield/memento'
import type { TrackScope } from '@farfield/spatial'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { Shape } from '../../shared/shape'
import { BARRIER, type Course } from '../sim/course'
import { isClear, pointIn } from './ground'

const TREES_PER_SECTOR = 5
const LEAVES = [0x3f7a3f, 0x2f6a42, 0x5a9140, 0x356f35, 0x74a03f, 0xc9a23a]
/** Trees grow and shrink over this long, so that the scope's ends don't pop. */
const SECONDS = 0.8

function plant(course: Course, sector: number) {
  const trees = Array.from({ length: TREES_PER_SECTOR }, (_, i) => {
    const draw = (key: string): number => uniform(seedOf(sector, i), key)
    const right = ((sector + i) % 2 ? 1 : -1) * (BARRIER + 5 + 55 * draw('right') ** 2)
    const color = LEAVES[Math.floor(draw('color') * LEAVES.length)]
    return { at: pointIn(course, sector, draw('along'), right, -0.4), size: 0.8 + 0.8 * draw('size'), color }
  })
  return { sector, growth: 0, trees: trees.filter(({ at }) => isClear(course, at, BARRIER + 4)) }
}

/** Trees exist only in scope: a sector is planted as it enters, and forgotten once it has left and shrunk. */
export function createWoods(course: Course, scope: TrackScope): (renderer: Renderer, dt: number) => void {
  const tree = new Shape()
    .column(0x8a5a4a, [0, 0, 0], 4, [0, 0.45], [2, 0.35])
    .column(0xe2e2e2, [0, 1.8, 0], 6, [0, 3], [5, 0.6])
    .column(0xffffff, [0, 4.8, 0], 6, [0, 2.2], [5.5, 0])
  const batch = new Batch({ levels: [tree.mesh()] }, course.sectors.length * TREES_PER_SECTOR)
  const groves = new Map<number, ReturnType<typeof plant>>()
  const entered = new Uint32Array(course.sectors.length)

  return (renderer, dt) => {
    const growth = groves.size === 0 ? 1 : 0
    for (let i = scope.entered(entered); i-- > 0; ) {
      if (!groves.has(entered[i])) groves.set(entered[i], { ...plant(course, entered[i]), growth })
    }
    for (const grove of groves.values()) {
      grove.growth = Math.min(1, grove.growth + (scope.has(grove.sector) ? dt : -dt) / SECONDS)
      if (grove.growth < 0) groves.delete(grove.sector)
      else for (const { at, size, color } of grove.trees) batch.add(at[0], at[1], at[2], size * grove.growth, color)
    }
    batch.flush(renderer)
  }
}
