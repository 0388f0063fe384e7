import { type Arena, createView, setRotation, type View } from '@farfield/base'
import { createRandom, randomColumn } from './job'

export interface Scene {
  readonly count: number
  readonly side: number
  readonly x: Float64Array
  readonly y: Float64Array
  readonly z: Float64Array
  readonly radius: Float32Array
}

/** One point per 1,000 m³, or per 100 m² on a plane, whatever the count. */
export function uniformScene(count: number, { isFlat = false, hasRadii = false, seed = 5 } = {}): Scene {
  const random = createRandom(seed)
  const side = 10 * (isFlat ? Math.sqrt(count) : Math.cbrt(count))
  const [x, y, z] = [side, side, isFlat ? 0 : side].map((reach) => randomColumn(random, count, 0, reach))
  return {
    count,
    side,
    x,
    y,
    z,
    radius: Float32Array.from(randomColumn(random, count, hasRadii ? 0.5 : 0, hasRadii ? 2 : 0)),
  }
}

/** A hundred bell-shaped clusters, from 5 to 80 m wide, in a 10 km cube. Another seed samples the same clusters. */
export function clusteredScene(count: number, seed = 6): Scene {
  const place = createRandom(7)
  const clusters = Array.from({ length: 100 }, () => ({
    centre: [place(), place(), place()],
    width: 5 * 16 ** place(),
  }))
  const random = createRandom(seed)
  const [x, y, z] = [0, 1, 2].map((axis) =>
    Float64Array.from({ length: count }, (_, i) => {
      const { centre, width } = clusters[i % clusters.length]
      return centre[axis] * 10_000 + (random() + random() + random() - 1.5) * width
    }),
  )
  return { count, side: 10_000, x, y, z, radius: new Float32Array(count) }
}

export function copyInto(arena: Arena, scene: Scene): Scene {
  const copy = <T extends Float64Array | Float32Array>(column: T, into: T): T => {
    into.set(column)
    return into
  }
  const [x, y, z] = [scene.x, scene.y, scene.z].map((column) => copy(column, arena.allocate(Float64Array, scene.count)))
  return { ...scene, x, y, z, radius: copy(scene.radius, arena.allocate(Float32Array, scene.count)) }
}

/** Views from the middle of a uniform scene, each of which sees about 5% of it. */
export const viewsOf = ({ side }: Scene): View[] =>
  Array.from({ length: 8 }, (_, i) => {
    const view = createView({ x: side / 2, y: side / 2, z: side / 2, near: 1, far: side * 0.4 })
    setRotation(view, i * 0.8, (i % 3) * 0.2 - 0.2)
    return view
  })
