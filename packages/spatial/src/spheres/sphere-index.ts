import {
  type Arena,
  checkInteger,
  checkRows,
  FarfieldError,
  type Hider,
  type Lease,
  type Spheres,
  type View,
  writeFrustum,
} from '@farfield/base'
import { copyIds } from '../copy-ids'
import { Contents } from './contents'
import { ABSENT, FIRST_TIER, SETTLED } from './layer'
import { isLength, isPoint, lengthError, pointError } from './limits'
import { type Load, linkLoad } from './load'
import { NearestSearch } from './nearest'
import { RaySearch } from './ray'
import { BOX, FRUSTUM, RegionSearch, SPHERE } from './region'
import { type Header, writeIndex } from './saved-index'
import type { Grid } from './spatial-index'
import { UnhiddenSearch } from './unhidden'

/** A grid tries its cells first, and an octree has none. All else is the same. */
export class SphereIndex implements Grid {
  readonly arena: Arena
  readonly capacity: number
  readonly cellSize: number
  private readonly contents: Contents
  private readonly region: RegionSearch
  private readonly ray: RaySearch
  private readonly unhidden: UnhiddenSearch
  private readonly near: NearestSearch
  /** 0 for the axis that a planar index ignores, and otherwise 1. */
  private readonly keepY: number
  private readonly keepZ: number
  private readonly load: Load
  private idLimit: number

  constructor(
    private readonly lease: Lease,
    private readonly header: Header,
  ) {
    this.arena = lease.arena
    this.capacity = this.idLimit = header.capacity
    this.cellSize = header.cellSize
    this.keepY = header.plane === 'xz' ? 0 : 1
    this.keepZ = header.plane === 'xy' ? 0 : 1
    this.contents = new Contents(lease, header.capacity, header.cellSize)
    this.region = new RegionSearch(lease, header.capacity)
    this.load = linkLoad(lease, this.contents, this.keepY, this.keepZ)
    this.ray = new RaySearch(this.region)
    this.unhidden = new UnhiddenSearch(this.region, this.contents.spheres)
    this.near = new NearestSearch(lease, this.contents.states)
  }

  get count(): number {
    return this.contents.count
  }

  cellOf(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize) + 0
  }

  set(id: number, x: number, y: number, z: number, radius: number): void {
    if (!(this.isId(id) && isPoint(x, y, z) && isLength(radius))) this.refuseSphere(id, x, y, z, radius)
    this.contents.set(id, x, y * this.keepY, z * this.keepZ, radius)
  }

  delete(id: number): boolean {
    if (!this.has(id)) return false
    this.contents.delete(id)
    return true
  }

  has(id: number): boolean {
    if (!this.isId(id)) this.refuseId(id)
    return this.contents.states[id] !== ABSENT
  }

  build(spheres: Spheres, count: number, ids?: ArrayLike<number>): void {
    this.lease.checkOpen()
    checkRows(spheres, count, this.capacity)
    if (!this.load(spheres, count, ids)) this.loadEach(spheres, count, ids)
    this.sort()
  }

  private loadEach({ x, y, z, radius }: Spheres, count: number, ids?: ArrayLike<number>): void {
    const { contents, keepY, keepZ } = this
    for (let i = 0; i < count; i++) {
      const id = ids ? ids[i] : i
      const size = typeof radius === 'number' ? radius : radius[id]
      if (!(this.isId(id) && isPoint(x[id], y[id], z[id]) && isLength(size)))
        this.refuseSphere(id, x[id], y[id], z[id], size)
    }
    contents.reset(0)
    for (let i = 0; i < count; i++) {
      const id = ids ? ids[i] : i
      contents.set(id, x[id], y[id] * keepY, z[id] * keepZ, typeof radius === 'number' ? radius : radius[id])
    }
  }

  /** Does now what the first query would do. */
  sort(): void {
    if (this.cellSize > 0) this.contents.sortedCells()
    else this.contents.sortedTree()
  }

  // This is small so that V8 inlines it, and so needn't allocate its arguments.
  withinRadius(x: number, y: number, z: number, radius: number, out: Uint32Array): number {
    this.begin()
    const { query } = this.region
    query[0] = x
    query[1] = y
    query[2] = z
    query[3] = radius
    return this.searchSphere(out)
  }

  withinBox(
    minX: number,
    minY: number,
    minZ: number,
    maxX: number,
    maxY: number,
    maxZ: number,
    out: Uint32Array,
  ): number {
    if (!isPoint(minX, minY, minZ)) throw pointError("A box's low corner", minX, minY, minZ)
    if (!isPoint(maxX, maxY, maxZ)) throw pointError("A box's high corner", maxX, maxY, maxZ)
    if (minX > maxX || minY > maxY || minZ > maxZ) {
      throw new FarfieldError(`A box from (${minX}, ${minY}, ${minZ}) to (${maxX}, ${maxY}, ${maxZ}) is inside out.`)
    }
    this.aim(BOX, minX, minY, minZ, maxX, maxY, maxZ, 0)
    return copyIds(this.region.found, this.searchRegion(), out)
  }

  withinView(view: View, out: Uint32Array, hider?: Hider): number {
    const { region } = this
    this.aim(FRUSTUM, view.x, 0, 0, 0, 0, 0, 0)
    writeFrustum(view, region.planes)
    // The eye may be off a planar index's plane.
    region.query[1] = view.y
    region.query[2] = view.z
    if (!hider) return copyIds(region.found, this.searchRegion(), out)
    this.unhidden.hider = hider
    this.unhidden.searchTree(this.contents.sortedTree())
    this.takeInChanges(this.unhidden)
    return copyIds(region.found, region.count, out)
  }

  alongRay(
    x: number,
    y: number,
    z: number,
    towardX: number,
    towardY: number,
    towardZ: number,
    length: number,
    out: Uint32Array,
  ): number {
    const { contents, region, keepY, keepZ } = this
    const { ray } = this.ray
    const { ranking } = this.near
    const norm = Math.sqrt(towardX * towardX + towardY * towardY * keepY + towardZ * towardZ * keepZ)
    if (!isPoint(x, y, z)) throw pointError("A ray's origin", x, y, z)
    if (!isPoint(towardX, towardY, towardZ)) throw pointError("A ray's direction", towardX, towardY, towardZ)
    if (norm === 0)
      throw new FarfieldError(
        `A ray's direction is (${towardX}, ${towardY}, ${towardZ}), which has no length in this index.`,
      )
    if (!isLength(length)) throw lengthError("A ray's length", length)
    ray[0] = x
    ray[1] = y * keepY
    ray[2] = z * keepZ
    ray[3] = towardX / norm
    ray[4] = (towardY * keepY) / norm
    ray[5] = (towardZ * keepZ) / norm
    ray[6] = length

    this.begin()
    this.ray.searchTree(contents.sortedTree())
    this.takeInChanges(this.ray)
    ranking.start(Math.min(region.count, out.length))
    for (let i = 0; i < region.count && out.length > 0; i++) {
      const entry = this.ray.entryOf(contents.spheres, region.found[i] * 4)
      if (ranking.wants(entry, region.found[i])) ranking.add(entry, region.found[i])
    }
    ranking.finish(out)
    return region.count
  }

  nearest(x: number, y: number, z: number, k: number, out: Uint32Array): number {
    const { contents, near } = this
    if (!isPoint(x, y, z)) throw pointError("A query's point", x, y, z)
    if (k >>> 0 !== k) checkInteger('k', k, 0, Number.MAX_SAFE_INTEGER)
    this.begin()
    const count = Math.min(k, contents.count)
    if (count === 0 || out.length === 0) return count
    near.point[0] = x
    near.point[1] = y * this.keepY
    near.point[2] = z * this.keepZ
    const tree = contents.sortedTree()
    near.ranking.start(Math.min(count, out.length))
    contents.waste += near.search(tree, contents.stale > 0 ? SETTLED : 0)
    const { changes } = contents
    for (let tier = 0; tier < changes.tierCount; tier++)
      contents.waste += near.search(changes.tiers[tier], FIRST_TIER + tier)
    if (changes.recent.count > 0) near.search(changes.recent, 0)
    near.ranking.finish(out)
    return count
  }

  closePairs(gap: number, out: Uint32Array): number {
    if (!isLength(gap)) throw lengthError('The gap between pairs', gap)
    this.lease.checkOpen()
    const { spheres, states, end } = this.contents
    const { found } = this.region
    let pairs = 0
    for (let id = 0; id < end; id++) {
      if (states[id] === ABSENT) continue
      const x = spheres[id * 4]
      const y = spheres[id * 4 + 1]
      const z = spheres[id * 4 + 2]
      this.aim(SPHERE, x, y, z, x, y, z, spheres[id * 4 + 3] + gap)
      for (let i = 0, count = this.searchRegion(); i < count; i++) {
        if (found[i] <= id) continue
        if (++pairs * 2 > out.length) continue
        out[pairs * 2 - 2] = id
        out[pairs * 2 - 1] = found[i]
      }
    }
    return pairs
  }

  save(): ArrayBuffer {
    this.lease.checkOpen()
    return writeIndex(this.header, this.contents)
  }

  dispose(): void {
    this.idLimit = 0
    this.lease.dispose()
  }

  private isId(id: number): boolean {
    return id >>> 0 === id && id < this.idLimit
  }

  private refuseId(id: number): never {
    this.lease.checkOpen()
    throw new FarfieldError(`The id ${id} is not a whole number below the index's capacity of ${this.capacity}.`)
  }

  private refuseSphere(id: number, x: number, y: number, z: number, radius: number): never {
    if (!this.isId(id)) this.refuseId(id)
    throw isPoint(x, y, z)
      ? lengthError(`The radius of sphere ${id}`, radius)
      : pointError(`The centre of sphere ${id}`, x, y, z)
  }

  private begin(): void {
    if (this.idLimit === 0) this.lease.checkOpen()
    this.contents.tidy()
    this.region.count = 0
  }

  private aim(
    shape: number,
    x0: number,
    y0: number,
    z0: number,
    x1: number,
    y1: number,
    z1: number,
    radius: number,
  ): void {
    const { query } = this.region
    this.begin()
    this.region.shape = shape
    query[0] = x0
    query[1] = y0 * this.keepY
    query[2] = z0 * this.keepZ
    query[3] = radius
    query[4] = x1
    query[5] = y1 * this.keepY
    query[6] = z1 * this.keepZ
  }

  /** The query block holds a centre and a radius, as they were given. */
  private searchSphere(out: Uint32Array): number {
    const { region } = this
    const { query } = region
    if (!(isPoint(query[0], query[1], query[2]) && isLength(query[3]))) {
      const [x, y, z, radius] = query
      throw isPoint(x, y, z) ? lengthError("A query's radius", radius) : pointError("A query's centre", x, y, z)
    }
    region.shape = SPHERE
    query[4] = query[0]
    query[5] = query[1] *= this.keepY
    query[6] = query[2] *= this.keepZ
    return copyIds(region.found, this.searchRegion(), out)
  }

  private searchRegion(): number {
    const { contents, region, cellSize } = this
    const fitsCells = cellSize > 0 && region.shape !== FRUSTUM && region.searchCells(contents.sortedCells())
    const tree = fitsCells ? contents.large : contents.sortedTree()
    if (tree.count > 0) region.searchTree(tree)
    if (contents.stale + contents.changes.count > 0) this.takeInChanges(region)
    return region.count
  }

  /** Corrects what a search of the sorted layers found. */
  private takeInChanges(search: RegionSearch | RaySearch | UnhiddenSearch): void {
    const { tiers, tierCount, recent } = this.contents.changes
    this.dropStale(0, SETTLED)
    for (let tier = 0; tier < tierCount; tier++) {
      const first = this.region.count
      search.searchTree(tiers[tier])
      this.dropStale(first, FIRST_TIER + tier)
    }
    if (recent.count > 0) search.searchTree(recent)
  }

  /** Of the ids found from `first` on, keeps those in `state`. */
  private dropStale(first: number, state: number): void {
    const { contents, region } = this
    const { found } = region
    let kept = first
    for (let i = first; i < region.count; i++) if (contents.states[found[i]] === state) found[kept++] = found[i]
    contents.waste += region.count - kept
    region.count = kept
  }
}
