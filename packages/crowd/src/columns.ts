export interface Vectors<Column> {
  readonly x: Column
  readonly y: Column
  readonly z: Column
}

export const createPoints = (capacity: number): Vectors<Float64Array> => ({
  x: new Float64Array(capacity),
  y: new Float64Array(capacity),
  z: new Float64Array(capacity),
})
