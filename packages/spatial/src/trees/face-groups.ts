import { checkNumber, FarfieldError, type Mesh, type Point } from '@farfield/base'

/** Their lists take 32 MiB. */
const MOST_GROUPS = 8192

/** Triangles in one plane that face one way. Its front is where side × (direction · eye − offset) > 0. */
export interface FaceGroup {
  /** Parallel and opposed groups share one such object. */
  readonly direction: Point
  readonly offset: number
  readonly side: number
  readonly triangles: number[]
}

export type Triangles = Pick<Mesh, 'positions' | 'indices'>

export function countTriangles({ positions, indices }: Triangles): number {
  const corners = indices ? indices.length : positions.length / 3
  if (corners % 3 === 0) return corners / 3
  throw new FarfieldError(`A mesh needs three corners for each triangle, but has ${corners}.`)
}

function cornerOf({ positions, indices }: Triangles, corner: number): Point {
  const vertex = indices ? indices[corner] : corner
  if (vertex * 3 + 2 >= positions.length) {
    throw new FarfieldError(`Index ${corner} is ${vertex}, but the mesh has ${positions.length / 3} vertices.`)
  }
  const [x, y, z] = positions.subarray(vertex * 3, vertex * 3 + 3)
  checkNumber(`The sum of the coordinates of vertex ${vertex}`, x + y + z)
  return { x, y, z }
}

/** The middle, then the middles of both halves, and so on. Skipping what is settled makes that a binary search. */
function bisect(sorted: readonly FaceGroup[]): FaceGroup[] {
  const ranges = [[0, sorted.length]]
  const order = []
  for (const [start, end] of ranges) {
    const middle = (start + end) >> 1
    order.push(sorted[middle])
    if (start < middle) ranges.push([start, middle])
    if (middle + 1 < end) ranges.push([middle + 1, end])
  }
  return order
}

/** In the order in which to test them. Triangles with no area are in no group. */
export function groupFaces(mesh: Triangles): FaceGroup[] {
  const families = new Map<string, { direction: Point; groups: Map<string, FaceGroup> }>()
  let count = 0
  for (let triangle = 0, total = countTriangles(mesh); triangle < total; triangle++) {
    const [a, b, c] = [0, 1, 2].map((corner) => cornerOf(mesh, triangle * 3 + corner))
    const x = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y)
    const y = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)
    const z = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    // Unlike a square root, this scale gives parallel normals of any length the same digits.
    const largest = [y, z].reduce((most, part) => (Math.abs(part) > Math.abs(most) ? part : most), x)
    if (largest === 0) continue
    const direction = { x: x / largest, y: y / largest, z: z / largest }
    const name = `${direction.x} ${direction.y} ${direction.z}`
    const family = families.get(name) ?? { direction, groups: new Map<string, FaceGroup>() }
    families.set(name, family)
    const offset = direction.x * a.x + direction.y * a.y + direction.z * a.z
    const side = Math.sign(largest)
    const group = family.groups.get(`${offset} ${side}`) ?? { direction: family.direction, offset, side, triangles: [] }
    family.groups.set(`${offset} ${side}`, group)
    if (group.triangles.push(triangle) === 1 && ++count > MOST_GROUPS) {
      throw new FarfieldError(`The mesh has faces in more than ${MOST_GROUPS} planes. Split it into smaller meshes.`)
    }
  }
  return [...families.values()].flatMap(({ groups }) =>
    bisect([...groups.values()].sort((a, b) => a.offset - b.offset || a.side - b.side)),
  )
}
