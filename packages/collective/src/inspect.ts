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

export function motionOf({ leaves, time }: Realm, { node, slot }: Spot): Whereabouts {
  const roster = node.roster as Roster
  const entity = roster.entities[slot]
  if (entity !== 0) {
    const [position, velocity] = [leaves.position, leaves.velocity].map(({ x, y, z }) => ({
      x: x[entity],
      y: y[entity],
      z: z[entity],
    }))
    const { x, y, z, w } = leaves.orientation
    return { position, velocity, orientation: { qx: x[entity], qy: y[entity], qz: z[entity], qw: w[entity] } }
  }
  const pose = node.poseAt(time.now)
  const located = new Float64Array(6)
  roster.frame.update(node, pose, time.now).locate(pose, roster.offsets, slot, located)
  const [x, y, z, vx, vy, vz] = located
  const { qx, qy, qz, qw } = pose
  return { position: { x, y, z }, velocity: { x: vx, y: vy, z: vz }, orientation: { qx, qy, qz, qw } }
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
