declare module 'd3-octree' {
  interface Octree<T> {
    find(x: number, y: number, z: number): T
  }
  export function octree<T>(
    data: T[],
    x: (datum: T) => number,
    y: (datum: T) => number,
    z: (datum: T) => number,
  ): Octree<T>
}
