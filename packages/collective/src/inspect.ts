import type { Point, Rotation } from '@farfield/base'
import { parseAddress, type Reference } from './address'
import type { Kept, Leaf } from './leaf'
import { Hold } from './nodes/hold'
import type { Node } from './nodes/node'
import type { Roster } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { Realm } from './realm'
import { referenceAt } from './roots'
import type { Spot } from './tree'

/** A copy of one living leaf's state. */
export interface Snapshot<K = Kept> {
  readonly reference: Reference
  readonly kind: Leaf
  readonly status: 'implicit' | 'live' | 'folded'
  /** 0 unless it is live. */
  readonly entity: number
  readonly kept: K
  /** The leaf that it is inside, whose motion it has. */
  readonly carrier: Reference | null
  readonly position: Point
  readonly velocity: Point
  readonly orientation: Rotation
}

type Whereabouts = Pick<Snapshot, 'position' | 'velocity' | 'orientation'>

export function carrierOf({ roots }: Realm, node: Node): Reference | null {
  if (node instanceof Hold) return referenceAt(node.carrier)
  const anchor = node instanceof Straggler ? node.anchor : null
  return anchor?.to === 'carrier' ? referenceAt(roots.birthplaceAt(parseAddress(anchor.holder))) : null
}

const located = /* @__PURE__ */ new Float64Array(6)

export function motionOf(realm: Realm, { node, slot }: Spot): Whereabouts {
  const roster = node.roster as Roster
  const id = roster.entities[slot]
  if (id !== 0) {
    const { position, velocity, orientation } = realm.leaves
    return {
      position: { x: position.x[id], y: position.y[id], z: position.z[id] },
      velocity: { x: velocity.x[id], y: velocity.y[id], z: velocity.z[id] },
      orientation: { qx: orientation.x[id], qy: orientation.y[id], qz: orientation.z[id], qw: orientation.w[id] },
    }
  }
  const pose = node.poseAt(realm.now)
  roster.frame.update(node, pose, realm.now).locate(pose, roster.offsets, slot, located)
  return {
    position: { x: located[0], y: located[1], z: located[2] },
    velocity: { x: located[3], y: located[4], z: located[5] },
    orientation: { qx: pose.qx, qy: pose.qy, qz: pose.qz, qw: pose.qw },
  }
}

/** Reads a leaf as it is, from its columns or its roster. */
export function snapshotOf(realm: Realm, spot: Spot): Snapshot {
  const { node, slot } = spot
  const roster = node.roster as Roster
  const carrier = carrierOf(realm, node)
  const outer = carrier === null ? null : (realm.leaving.get(carrier) ?? inspect(realm, carrier))
  const { position, velocity, orientation } = outer ?? motionOf(realm, spot)
  return {
    reference: node.referenceAt(slot),
    kind: node.species.leaf,
    status: roster.statusOf(slot),
    entity: roster.entities[slot],
    kept: node.species.keptOf(roster, slot),
    carrier,
    position,
    velocity,
    orientation,
  }
}

/** Catches a leaf up and finds it again, since catching up runs the game's code. Null if it is gone. */
export function locateNow({ tree, leaves }: Realm, reference: Reference): Spot | null {
  const spot = tree.locate(reference)
  const roster = spot?.node.roster
  if (!spot || !roster || roster.entities[spot.slot] === 0) return spot
  return leaves.catchUp(roster, spot.slot) !== 0 ? spot : tree.locate(reference)
}

export function inspect(realm: Realm, reference: Reference): Snapshot | null {
  const spot = locateNow(realm, reference)
  return spot && snapshotOf(realm, spot)
}
