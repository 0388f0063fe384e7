/** Every three corners are a triangle. */
export interface Triangles {
  readonly positions: Float32Array
  readonly corners: Uint32Array
}

export const nextCorner = (at: number): number => (at % 3 === 2 ? at - 2 : at + 1)

/** Squared, of the edge that leaves a corner. */
export function lengthOf({ positions: p, corners }: Triangles, at: number): number {
  const a = 3 * corners[at]
  const b = 3 * corners[nextCorner(at)]
  const x = p[a] - p[b]
  const y = p[a + 1] - p[b + 1]
  const z = p[a + 2] - p[b + 2]
  return x * x + y * y + z * z
}

/** The corner that it leaves. */
export function longestEdge(triangles: Triangles, triangle: number): number {
  const at = 3 * triangle
  const longer = lengthOf(triangles, at) >= lengthOf(triangles, at + 1) ? at : at + 1
  return lengthOf(triangles, longer) >= lengthOf(triangles, at + 2) ? longer : at + 2
}

export function areaOf(triangles: Triangles, triangle: number): number {
  const a = lengthOf(triangles, 3 * triangle)
  const b = lengthOf(triangles, 3 * triangle + 1)
  const rest = a + b - lengthOf(triangles, 3 * triangle + 2)
  return Math.sqrt(Math.max(0, 4 * a * b - rest * rest)) / 4
}

/** The radius of the largest circle inside it. */
export function inradiusOf(triangles: Triangles, triangle: number): number {
  let perimeter = 0
  for (let k = 0; k < 3; k++) perimeter += Math.sqrt(lengthOf(triangles, 3 * triangle + k))
  return (2 * areaOf(triangles, triangle)) / perimeter || 0
}

/** Blends a triangle's `values`, of which each vertex has as many as `out`. Its second corner has s, and its third t. */
export function blend(
  out: Float64Array,
  values: Float32Array,
  corners: Uint32Array,
  triangle: number,
  s: number,
  t: number,
): void {
  const a = out.length * corners[3 * triangle]
  const b = out.length * corners[3 * triangle + 1]
  const c = out.length * corners[3 * triangle + 2]
  for (let k = 0; k < out.length; k++)
    out[k] = values[a + k] + s * (values[b + k] - values[a + k]) + t * (values[c + k] - values[a + k])
}

/** The shares s and t of the nth of some points that spread evenly and fall in with no pattern (Roberts's R2 sequence). */
export function scatter(n: number): [number, number] {
  const s = (n * 0.7548776662) % 1
  const t = (n * 0.569840291) % 1
  return s + t > 1 ? [1 - s, 1 - t] : [s, t]
}

/** The shares s and t of the nearest point that `toTriangle` last found. */
export const foot = /* @__PURE__ */ new Float64Array(2)
const along = /* @__PURE__ */ new Float64Array(1)

/** The squared distance from a point to a segment that starts at the origin. */
export function toSegment(x: number, y: number, z: number, dx: number, dy: number, dz: number): number {
  const share = Math.min(Math.max((x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) || 0, 0), 1)
  const ex = x - share * dx
  const ey = y - share * dy
  const ez = z - share * dz
  along[0] = share
  return ex * ex + ey * ey + ez * ez
}

/** The squared distance from a point to a triangle. */
export function toTriangle(
  { positions: p, corners }: Triangles,
  triangle: number,
  pointX: number,
  pointY: number,
  pointZ: number,
): number {
  const a = 3 * corners[3 * triangle]
  const b = 3 * corners[3 * triangle + 1]
  const c = 3 * corners[3 * triangle + 2]
  const x = pointX - p[a]
  const y = pointY - p[a + 1]
  const z = pointZ - p[a + 2]
  const ux = p[b] - p[a]
  const uy = p[b + 1] - p[a + 1]
  const uz = p[b + 2] - p[a + 2]
  const vx = p[c] - p[a]
  const vy = p[c + 1] - p[a + 1]
  const vz = p[c + 2] - p[a + 2]
  const nx = uy * vz - uz * vy
  const ny = uz * vx - ux * vz
  const nz = ux * vy - uy * vx
  const area = nx * nx + ny * ny + nz * nz
  // The weights of b and c in the point's foot on the plane, times `area`.
  const s = nx * (y * vz - z * vy) + ny * (z * vx - x * vz) + nz * (x * vy - y * vx)
  const t = nx * (uy * z - uz * y) + ny * (uz * x - ux * z) + nz * (ux * y - uy * x)
  if (area > 0 && s >= 0 && t >= 0 && s + t <= area) {
    const height = nx * x + ny * y + nz * z
    foot[0] = s / area
    foot[1] = t / area
    return (height * height) / area
  }
  const toFirst = toSegment(x, y, z, ux, uy, uz)
  const onFirst = along[0]
  const toSecond = toSegment(x, y, z, vx, vy, vz)
  const onSecond = along[0]
  const least = Math.min(toFirst, toSecond, toSegment(x - ux, y - uy, z - uz, vx - ux, vy - uy, vz - uz))
  foot[0] = least === toFirst ? onFirst : least === toSecond ? 0 : 1 - along[0]
  foot[1] = least === toFirst ? 0 : least === toSecond ? onSecond : along[0]
  return least
}

/** The share of the way from one point to another at which a line meets a triangle, or NaN (Möller and Trumbore). */
export function crossingOf(
  { positions: p, corners }: Triangles,
  triangle: number,
  from: Float64Array,
  to: Float64Array,
): number {
  const a = 3 * corners[3 * triangle]
  const b = 3 * corners[3 * triangle + 1]
  const c = 3 * corners[3 * triangle + 2]
  let volume = 0
  let s = 0
  let t = 0
  let share = 0
  for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    const across = (to[j] - from[j]) * (p[c + k] - p[a + k]) - (to[k] - from[k]) * (p[c + j] - p[a + j])
    const around = (from[j] - p[a + j]) * (p[b + k] - p[a + k]) - (from[k] - p[a + k]) * (p[b + j] - p[a + j])
    volume += (p[b + i] - p[a + i]) * across
    s += (from[i] - p[a + i]) * across
    t += (to[i] - from[i]) * around
    share += (p[c + i] - p[a + i]) * around
  }
  const isInside = s / volume >= 0 && t / volume >= 0 && (s + t) / volume <= 1
  return isInside && share / volume >= 0 ? share / volume : Number.NaN
}
