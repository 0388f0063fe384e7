import { FarfieldError } from './errors'

/** A position in metres, or a direction. */
export interface Point {
  x: number
  y: number
  z: number
}

/** A unit quaternion. Unrotated things and views face −Z with +Y up. */
export interface Rotation {
  qx: number
  qy: number
  qz: number
  qw: number
}

/** Columns of points. Those that are `Float64Array`s in the reader's arena are read in place. */
export interface Points {
  readonly x: ArrayLike<number>
  readonly y: ArrayLike<number>
  readonly z: ArrayLike<number>
}

/** Points with a radius each, or one for all. A `Float32Array` in the reader's arena is read in place. */
export interface Spheres extends Points {
  readonly radius: ArrayLike<number> | number
}

/** Throws unless every column has `count` values, and `count` fits in `capacity`. */
export function checkRows(columns: Points | Spheres, count: number, capacity: number): void {
  const radius = 'radius' in columns ? columns.radius : 0
  const radii = typeof radius === 'number' ? count : radius.length
  const shortest = Math.min(columns.x.length, columns.y.length, columns.z.length, radii)
  if (count >>> 0 !== count) throw new FarfieldError(`A count must be a whole number, but is ${count}.`)
  if (count > shortest) throw new FarfieldError(`The count is ${count}, but a column has only ${shortest} values.`)
  if (count > capacity) {
    throw new FarfieldError(`The count is ${count}, past the capacity of ${capacity}. Pass a larger capacity.`)
  }
}
