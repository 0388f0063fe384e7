import { checkInteger, checkPositive } from '@farfield/base'
import { isPoint, pointError } from '../spheres/limits'
import { countTriangles, groupFaces, type Triangles } from './face-groups'
import { Implications, type Region } from './implications'

export interface FaceListsOptions {
  /** A sphere that the eye usually stays in. It adds lists between faces that are not parallel. */
  region?: Region
}

/** Back-face culling for a rigid mesh, in which testing one group of faces settles others. */
export interface FaceLists {
  /** How many planes the triangles lie in. At most 8,192. */
  readonly groupCount: number
  /** Of the last `facing`: the planes that it tested, and how many fewer that is than one for each triangle. */
  readonly report: { readonly tested: number; readonly saved: number }
  /** −1 if the triangle has no area. */
  groupOf(triangle: number): number
  /** The groups that must face the eye, and those that can't, when this one shows that side. */
  listsOf(group: number, side: 'front' | 'back'): { includes: number[]; excludes: number[] }
  /** Writes the triangles that face an eye in the mesh's space. Returns how many, even if `out` is short. */
  facing(x: number, y: number, z: number, out: Uint32Array): number
}

/** Groups a rigid mesh's triangles by their planes, so that fewer tests find those that face an eye. */
export function createFaceLists(mesh: Triangles, options: FaceListsOptions = {}): FaceLists {
  const region = options.region && { ...options.region }
  if (region) {
    if (!isPoint(region.x, region.y, region.z)) throw pointError("A region's centre", region.x, region.y, region.z)
    checkPositive("A region's radius", region.radius)
  }
  const groups = groupFaces(mesh)
  const groupCount = groups.length
  const { words, includes, excludes } = new Implications(groups, region)
  const planes = Float64Array.from(
    groups.flatMap(({ direction: { x, y, z }, offset, side }) => [x * side, y * side, z * side, offset * side]),
  )
  const triangles = Uint32Array.from(groups.flatMap((group) => group.triangles))
  const starts = new Uint32Array(groupCount + 1)
  const owners = new Int32Array(countTriangles(mesh)).fill(-1)
  for (const [i, group] of groups.entries()) {
    starts[i + 1] = starts[i] + group.triangles.length
    for (const triangle of group.triangles) owners[triangle] = i
  }
  const front = new Int32Array(words)
  const unsure = new Int32Array(words)
  const report = { tested: 0, saved: 0 }

  /** Groups are tested in rising order, so the words before `first` are settled already. */
  function settle(row: number, first: number): void {
    for (let word = first, at = row * words + first; word < words; word++, at++) {
      front[word] |= includes[at]
      unsure[word] &= ~(includes[at] | excludes[at])
    }
  }

  function listsHoldAt(x: number, y: number, z: number): boolean {
    if (!region) return true
    const dx = x - region.x
    const dy = y - region.y
    const dz = z - region.z
    return dx * dx + dy * dy + dz * dz <= region.radius * region.radius
  }

  return {
    groupCount,
    report,
    groupOf: (triangle) => owners[checkInteger('A triangle', triangle, 0, owners.length - 1)],
    listsOf(group, side) {
      const row = checkInteger('A group', group, 0, groupCount - 1) * 2 + (side === 'front' ? 1 : 0)
      const read = (bits: Int32Array) => [...groups.keys()].filter((i) => (bits[row * words + (i >> 5)] >> i) & 1)
      return { includes: read(includes), excludes: read(excludes) }
    },
    facing(x, y, z, out) {
      if (!isPoint(x, y, z)) throw pointError('The eye', x, y, z)
      const listsHold = listsHoldAt(x, y, z)
      let tested = 0
      let found = 0
      front.fill(0)
      unsure.fill(-1)
      if (groupCount & 31) unsure[words - 1] = ~(-1 << groupCount)
      if (listsHold) settle(groupCount * 2, 0)
      for (let word = 0; word < words; word++) {
        while (unsure[word] !== 0) {
          const bit = unsure[word] & -unsure[word]
          const group = word * 32 + 31 - Math.clz32(bit)
          const at = group * 4
          const isFront = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z > planes[at + 3]
          tested++
          unsure[word] ^= bit
          if (isFront) front[word] |= bit
          if (listsHold) settle(group * 2 + (isFront ? 1 : 0), word)
        }
        for (let left = front[word]; left !== 0; left &= left - 1) {
          const group = word * 32 + 31 - Math.clz32(left & -left)
          for (let at = starts[group]; at < starts[group + 1]; at++) out[found++] = triangles[at]
        }
      }
      report.tested = tested
      report.saved = owners.length - tested
      return found
    },
  }
}
