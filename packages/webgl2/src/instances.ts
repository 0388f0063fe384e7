import { FarfieldError, type Instances, type Points } from '@farfield/base'

export const MOST_ROWS = 0x1000000
export const ROW_MASK = MOST_ROWS - 1

export const hasAxes = (scale: Instances['scale']): scale is Points => scale !== undefined && 'x' in scale

const shortest = (points: Points | undefined): number =>
  points ? Math.min(points.x.length, points.y.length, points.z.length) : MOST_ROWS

/** How many rows every column has. */
export function rowsOf({ position, orientation, scale, color, previous, velocity, clock }: Instances): number {
  return Math.min(
    shortest(position),
    shortest(orientation),
    shortest(previous),
    shortest(velocity),
    hasAxes(scale) ? shortest(scale) : (scale?.length ?? MOST_ROWS),
    orientation?.w.length ?? MOST_ROWS,
    color?.length ?? MOST_ROWS,
    clock?.length ?? MOST_ROWS,
    MOST_ROWS,
  )
}

export function isMirrored(scale: Instances['scale'], row: number): boolean {
  return hasAxes(scale) ? scale.x[row] * scale.y[row] * scale.z[row] < 0 : scale !== undefined && scale[row] < 0
}

export function writeScale(scale: Instances['scale'], row: number, out: Float32Array, at: number): void {
  if (hasAxes(scale)) {
    out[at] = scale.x[row]
    out[at + 1] = scale.y[row]
    out[at + 2] = scale.z[row]
  } else out[at] = out[at + 1] = out[at + 2] = scale ? scale[row] : 1
}

export function missingColumn(name: string, names: readonly string[]): FarfieldError {
  return new FarfieldError(
    `A shader reads the column "${name}", but the instances have: ${names.join(', ') || 'none'}.`,
  )
}
