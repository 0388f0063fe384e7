import { checkNumber, type Point } from '@farfield/base'
import type { Collective } from './definitions'
import type { Node } from './group'
import type { Leaves } from './leaves'
import type { Tree, Walker } from './tree'

/** A walk to the collectives whose leaves may touch a sphere. */
export abstract class SphereWalker implements Walker {
  kind: Collective
  protected x = 0
  protected y = 0
  protected z = 0
  protected time = 0
  /** How near to the centre a slot must be for its leaf to touch the sphere, if it strays as far as it may. */
  protected reach = 0

  constructor(protected readonly tree: Tree) {
    this.kind = tree.holder
  }

  abstract visit(node: Node): void

  reaches(node: Node): boolean {
    const pose = node.poseAt(this.time)
    const x = pose.x - this.x
    const y = pose.y - this.y
    const z = pose.z - this.z
    const limit = pose.radius + this.reach
    return x * x + y * y + z * z <= limit * limit
  }

  protected walk(centre: Point, radius: number, time: number): void {
    const { leaf } = this.kind
    this.x = checkNumber("A search's x", centre.x)
    this.y = checkNumber("A search's y", centre.y)
    this.z = checkNumber("A search's z", centre.z)
    this.time = checkNumber("A search's time", time)
    this.reach = checkNumber("A search's radius", radius, 0) + leaf.radius + leaf.stray
    this.tree.walk(this)
  }
}

export class GroupSearch extends SphereWalker {
  private visitor: ((node: Node) => void) | null = null

  run(kind: Collective, centre: Point, radius: number, time: number, visitor: (node: Node) => void): void {
    if (this.visitor) {
      new GroupSearch(this.tree).run(kind, centre, radius, time, visitor)
      return
    }
    this.kind = kind
    this.visitor = visitor
    try {
      this.walk(centre, radius, time)
    } finally {
      this.visitor = null
    }
  }

  visit(node: Node): void {
    this.visitor?.(node)
  }
}

export class LeafSearch extends SphereWalker {
  private out: Float64Array | null = null
  private found = 0

  constructor(
    tree: Tree,
    private readonly leaves: Leaves,
  ) {
    super(tree)
  }

  run(centre: Point, radius: number, now: number, out: Float64Array): number {
    // Catching a leaf up runs the game's code, which may search too.
    if (this.out) return new LeafSearch(this.tree, this.leaves).run(centre, radius, now, out)
    this.out = out
    this.found = 0
    try {
      this.walk(centre, radius, now)
    } finally {
      this.out = null
    }
    return this.found
  }

  visit(node: Node): void {
    const { leaves, reach, time } = this
    const { position } = leaves
    const roster = this.tree.rosterOf(node)
    const { offsets } = roster
    const pose = node.poseAt(time)
    const { basis } = roster.frame.update(node.kind, node.traits, pose, time)
    const touch = reach - leaves.kind.stray
    // Turning the centre into the collective's frame is cheaper than turning every slot out of it.
    const x = this.x - pose.x
    const y = this.y - pose.y
    const z = this.z - pose.z
    const right = basis[0] * x + basis[1] * y + basis[2] * z
    const up = basis[3] * x + basis[4] * y + basis[5] * z
    const back = basis[6] * x + basis[7] * y + basis[8] * z
    for (let slot = 0; slot < node.size; slot++) {
      let squared = squareOf(offsets[slot * 3] - right, offsets[slot * 3 + 1] - up, offsets[slot * 3 + 2] - back)
      if (squared > reach * reach) continue
      const entity = leaves.catchUp(roster, slot)
      if (entity !== 0)
        squared = squareOf(position.x[entity] - this.x, position.y[entity] - this.y, position.z[entity] - this.z)
      if (squared <= touch * touch && !roster.isDead[slot]) (this.out as Float64Array)[this.found++] = node.first + slot
    }
  }
}

const squareOf = (x: number, y: number, z: number): number => x * x + y * y + z * z
