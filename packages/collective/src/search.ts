import { checkNumber, type Point } from '@farfield/base'
import type { StoredMemento } from '@farfield/memento'
import type { Reference } from './address'
import type { Collective } from './definitions'
import type { Leaf } from './leaf'
import type { Node } from './nodes/node'
import { DEAD } from './nodes/roster'
import type { Realm } from './realm'
import { BOXED_TIME, createFinds, type Walker, walk } from './walk'

/** A walk to the nodes whose leaves may touch a sphere. */
abstract class SphereWalker implements Walker {
  kind: Collective | null = null
  readonly stragglers = createFinds()
  x = 0
  y = 0
  z = 0
  protected radius = 0
  protected time = BOXED_TIME
  /** The most that any leaf reaches past its slot. */
  private readonly margin: number

  constructor(protected readonly realm: Realm) {
    this.margin = Math.max(0, ...realm.kinds.map(({ radius, stray }) => radius + stray))
  }

  abstract visit(node: Node): void

  reaches(node: Node): boolean {
    const pose = node.poseAt(this.time)
    const limit = pose.radius + this.radius + this.margin
    return squareOf(pose.x - this.x, pose.y - this.y, pose.z - this.z) <= limit * limit
  }

  findStragglers(found: StoredMemento[]): void {
    this.realm.store.withinRadius(this, this.radius, found)
  }

  protected walk(centre: Point, radius: number, time: number): void {
    this.x = checkNumber("A search's x", centre.x)
    this.y = checkNumber("A search's y", centre.y)
    this.z = checkNumber("A search's z", centre.z)
    this.time = checkNumber("A search's time", time)
    this.radius = checkNumber("A search's radius", radius, 0)
    walk(this.realm, this)
  }
}

export class GroupSearch extends SphereWalker {
  private visitor: ((node: Node) => void) | null = null

  run(kind: Collective, centre: Point, radius: number, time: number, visitor: (node: Node) => void): void {
    if (this.visitor) {
      new GroupSearch(this.realm).run(kind, centre, radius, time, visitor)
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
    if (node.living > 0) this.visitor?.(node)
  }
}

export class LeafSearch extends SphereWalker {
  private out: Float64Array | Reference[] | null = null
  private leaf: Leaf | undefined
  private found = 0

  run(centre: Point, radius: number, out: Float64Array | Reference[], leaf?: Leaf): number {
    // Catching a leaf up runs the game's code, which may search too.
    if (this.out) return new LeafSearch(this.realm).run(centre, radius, out, leaf)
    this.out = out
    this.leaf = leaf
    this.found = 0
    try {
      this.walk(centre, radius, this.realm.now)
    } finally {
      this.out = null
    }
    return this.found
  }

  visit(node: Node): void {
    const { time, realm } = this
    const { leaf } = node.species
    if (leaf !== (this.leaf ?? leaf)) return
    const { leaves } = realm
    const { position } = leaves
    const roster = node.rosterNow()
    const { offsets, marks } = roster
    const pose = node.poseAt(time)
    const { basis } = roster.frame.update(node, pose, time)
    const touch = this.radius + leaf.radius
    const reach = touch + leaf.stray
    // Turning the centre into the collective's frame is cheaper than turning every slot out of it.
    const x = this.x - pose.x
    const y = this.y - pose.y
    const z = this.z - pose.z
    const right = basis[0] * x + basis[1] * y + basis[2] * z
    const up = basis[3] * x + basis[4] * y + basis[5] * z
    const back = basis[6] * x + basis[7] * y + basis[8] * z
    for (let slot = 0; slot < marks.length; slot++) {
      let squared = squareOf(offsets[slot * 3] - right, offsets[slot * 3 + 1] - up, offsets[slot * 3 + 2] - back)
      if (squared > reach * reach) continue
      const entity = leaves.catchUp(roster, slot)
      if (entity !== 0)
        squared = squareOf(position.x[entity] - this.x, position.y[entity] - this.y, position.z[entity] - this.z)
      if (squared <= touch * touch && marks[slot] < DEAD)
        (this.out as Float64Array)[this.found++] = node.referenceAt(slot)
    }
  }
}

const squareOf = (x: number, y: number, z: number): number => x * x + y * y + z * z
