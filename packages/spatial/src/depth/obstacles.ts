import { checkNumber, checkPositive, FarfieldError, type Lease, type Triangles, writeBasis } from '@farfield/base'
import type { Obstacle, Pose } from './occluder'
import { buildTriangleTree, type TriangleTree } from './triangle-tree'

/** A mesh's tree in the arena, for as long as any obstacle uses it. */
export interface Shape extends TriangleTree {
  readonly links: Int32Array
  users: number
}

export interface Body extends Pose {
  readonly shape: Shape
  isSolid: boolean
  /** Whether `basis` and `sphere` lag behind the pose. */
  isStale: boolean
  /** Where its x, y and z axes point. */
  readonly basis: Float64Array
  readonly sphere: Float64Array
}

const REST: Pose = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, scale: 1 }
const POSE_FIELDS = Object.keys(REST) as (keyof Pose)[]

const checkField = (field: keyof Pose, value: number): number =>
  (field === 'scale' ? checkPositive : checkNumber)(`An obstacle's ${field}`, value)

export function settle(body: Body): void {
  const { qx, qy, qz, qw, scale, basis, sphere, shape } = body
  const length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
  if (!(Math.abs(length - 1) < 1e-3))
    throw new FarfieldError(`An obstacle's rotation must be a unit quaternion, but is (${qx}, ${qy}, ${qz}, ${qw}).`)
  writeBasis(body, basis)
  const { x, y, z } = shape.centre
  sphere[0] = body.x + scale * (x * basis[0] + y * basis[3] + z * basis[6])
  sphere[1] = body.y + scale * (x * basis[1] + y * basis[4] + z * basis[7])
  sphere[2] = body.z + scale * (x * basis[2] + y * basis[5] + z * basis[8])
  sphere[3] = scale * shape.radius
  body.isStale = false
}

/** All that an occluder draws. */
export class Obstacles {
  readonly bodies = new Set<Body>()
  /** Counts changes, so that what was drawn from a point is drawn again only when it must be. */
  changes = 0
  private readonly shapes = new Map<Triangles, Shape>()

  constructor(private readonly lease: Lease) {}

  add(mesh: Triangles, given: Partial<Pose>, built?: TriangleTree): Obstacle {
    const pose = { ...REST }
    for (const field of POSE_FIELDS) pose[field] = checkField(field, given[field] ?? REST[field])
    const shape = this.shapes.get(mesh) ?? this.keep(built ?? buildTriangleTree(mesh))
    const body = {
      ...pose,
      shape,
      isSolid: true,
      isStale: true,
      basis: new Float64Array(9),
      sphere: new Float64Array(4),
    }
    shape.users++
    this.shapes.set(mesh, shape)
    this.bodies.add(body)
    this.changes++
    const handle = new Handle(this, body, mesh)
    try {
      settle(body)
    } catch (error) {
      handle.remove()
      throw error
    }
    return handle as Handle & Obstacle
  }

  has(mesh: Triangles): boolean {
    return this.shapes.has(mesh)
  }

  remove(body: Body, mesh: Triangles): void {
    if (!this.bodies.delete(body)) return
    this.changes++
    if (--body.shape.users > 0) return
    this.shapes.delete(mesh)
    this.lease.free(body.shape.words)
  }

  private keep(tree: TriangleTree): Shape {
    const words = this.lease.allocate(Float32Array, tree.words.length)
    const links = new Int32Array(words.buffer, words.byteOffset, words.length)
    // As integers, since a link may look like a NaN.
    links.set(new Int32Array(tree.words.buffer, 0, words.length))
    return { ...tree, words, links, users: 0 }
  }
}

/** What a game holds of a body. Its fields are accessors, which note each change. */
class Handle {
  constructor(
    private readonly owner: Obstacles,
    private readonly body: Body,
    private readonly mesh: Triangles,
  ) {}

  static {
    for (const field of POSE_FIELDS) {
      Object.defineProperty(Handle.prototype, field, {
        get(this: Handle): number {
          return this.body[field]
        },
        set(this: Handle, value: number): void {
          if (value === this.body[field]) return
          this.body[field] = Number.isFinite(value) && field !== 'scale' ? value : checkField(field, value)
          this.body.isStale = true
          this.owner.changes++
        },
      })
    }
  }

  get isSolid(): boolean {
    return this.body.isSolid
  }

  set isSolid(isSolid: boolean) {
    if (isSolid !== this.body.isSolid) this.owner.changes++
    this.body.isSolid = isSolid
  }

  remove(): void {
    this.owner.remove(this.body, this.mesh)
  }
}
