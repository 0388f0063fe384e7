// An oracle for occlusion. It works in doubles, and shares no code with the packages.
export type Vector = readonly number[]

export interface Mesh {
  readonly positions: ArrayLike<number>
  readonly indices: ArrayLike<number>
}

export interface RayCaster {
  /** The share of the way from `from` to `to` at which the first triangle is met, or infinity. */
  firstHit(from: Vector, to: Vector): number
  isClear(from: Vector, to: Vector): boolean
  /** The metres between a segment, which may be a point, and the nearest triangle, or `most` if that is less. */
  clearance(from: Vector, to: Vector, most: number): number
}

interface Branch {
  box: number[]
  children: Branch[]
  triangles: Vector[][]
}

export const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const along = (a: Vector, b: Vector, t: number): Vector => [a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t]
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const lengthOf = (a: Vector): number => Math.sqrt(dot(a, a))
export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]
const clamp = (t: number): number => (t > 0 ? Math.min(t, 1) : 0)

/** Keeps a ray from slipping between two triangles that share an edge. */
const SEAM = 1e-9

function branchOf(triangles: Vector[][]): Branch {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]
  const middles = [...box]
  for (const [a, b, c] of triangles) {
    for (let i = 0; i < 3; i++) {
      box[i] = Math.min(box[i], a[i], b[i], c[i])
      box[i + 3] = Math.max(box[i + 3], a[i], b[i], c[i])
      middles[i] = Math.min(middles[i], a[i] + b[i] + c[i])
      middles[i + 3] = Math.max(middles[i + 3], a[i] + b[i] + c[i])
    }
  }
  const sizes = minus(middles.slice(3), middles)
  const axis = sizes.indexOf(Math.max(...sizes))
  const halves: Vector[][][] = [[], []]
  for (const each of triangles)
    halves[Number(each[0][axis] + each[1][axis] + each[2][axis] > middles[axis] + sizes[axis] / 2)].push(each)
  if (triangles.length <= 4 || halves.some((half) => half.length === 0)) return { box, children: [], triangles }
  return { box, children: halves.map(branchOf), triangles: [] }
}

function meetsBox(box: number[], from: Vector, step: Vector, margin: number, end: number): boolean {
  let [enter, leave] = [0, end]
  for (let i = 0; i < 3; i++) {
    const low = (box[i] - margin - from[i]) / step[i]
    const high = (box[i + 3] + margin - from[i]) / step[i]
    if (Math.min(low, high) > enter) enter = Math.min(low, high)
    if (Math.max(low, high) < leave) leave = Math.max(low, high)
  }
  return enter <= leave
}

/** Where a line meets a triangle, in steps from `from`, or NaN. */
function meet(from: Vector, step: Vector, [a, b, c]: Vector[]): number {
  const first = minus(b, a)
  const second = minus(c, a)
  const offset = minus(from, a)
  const normal = cross(first, second)
  const swept = cross(offset, step)
  const rate = -dot(step, normal)
  const u = dot(second, swept) / rate
  const v = -dot(first, swept) / rate
  return u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM ? dot(offset, normal) / rate : NaN
}

function betweenSegments(p: Vector, d: Vector, q: Vector, e: Vector): number {
  const r = minus(p, q)
  const guess = clamp((dot(d, e) * dot(e, r) - dot(d, r) * dot(e, e)) / (dot(d, d) * dot(e, e) - dot(d, e) ** 2))
  const t = clamp((dot(d, e) * guess + dot(e, r)) / dot(e, e))
  const s = clamp((dot(d, e) * t - dot(d, r)) / dot(d, d))
  return lengthOf(minus(along(p, d, s), along(q, e, t)))
}

function distanceTo(from: Vector, step: Vector, triangle: Vector[]): number {
  const t = meet(from, step, triangle)
  if (t >= 0 && t <= 1) return 0
  const normal = cross(minus(triangle[1], triangle[0]), minus(triangle[2], triangle[0]))
  const drops = [from, along(from, step, 1)].map((end) => Math.abs(meet(end, normal, triangle)) * lengthOf(normal))
  const edges = triangle.map((corner, i) => betweenSegments(from, step, corner, minus(triangle[(i + 1) % 3], corner)))
  return Math.min(...edges, ...drops.filter((drop) => drop >= 0))
}

/** Casts against all the meshes given, such as a level and its shut doors. */
export function createRayCaster(...meshes: Mesh[]): RayCaster {
  const root = branchOf(
    meshes.flatMap(({ positions, indices }) =>
      Array.from({ length: indices.length / 3 }, (_, i) =>
        [0, 1, 2].map((corner) => [0, 1, 2].map((axis) => positions[3 * indices[3 * i + corner] + axis])),
      ),
    ),
  )

  function cast(branch: Branch, from: Vector, step: Vector, soonest: number, takesAny: boolean): number {
    if (!meetsBox(branch.box, from, step, 1e-6, Math.min(soonest, 1))) return soonest
    for (const triangle of branch.triangles) {
      const t = meet(from, step, triangle)
      if (t >= 0 && t <= 1 && t < soonest) soonest = t
    }
    for (const child of branch.children)
      if (!takesAny || soonest > 1) soonest = cast(child, from, step, soonest, takesAny)
    return soonest
  }

  function approach(branch: Branch, from: Vector, step: Vector, least: number): number {
    if (!meetsBox(branch.box, from, step, least, 1)) return least
    for (const triangle of branch.triangles) least = Math.min(least, distanceTo(from, step, triangle))
    for (const child of branch.children) least = approach(child, from, step, least)
    return least
  }

  return {
    firstHit: (from, to) => cast(root, from, minus(to, from), Infinity, false),
    isClear: (from, to) => cast(root, from, minus(to, from), Infinity, true) > 1,
    clearance: (from, to, most) => approach(root, from, minus(to, from), most),
  }
}
