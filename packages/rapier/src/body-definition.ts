import { ColliderDesc, RigidBodyDesc, RigidBodyType } from '@dimforge/rapier3d-deterministic-compat'
import { FarfieldError } from '@farfield/base'
import type { Leaf, Snapshot } from '@farfield/collective'

/** A kind's body, in Rapier's own descriptions. */
export interface BodyOptions<Kept> {
  /** Its type, damping and the like. The leaf gives the pose and the velocity. Default: `RigidBodyDesc.dynamic()`. */
  body?: RigidBodyDesc
  /**
   * The shapes, measured from the leaf's position. The kind's `radius` must hold them all. A function is given the
   * leaf as `inspect` shows it, each time that a body is made.
   */
  colliders: readonly ColliderDesc[] | ((leaf: Snapshot<Kept>) => readonly ColliderDesc[])
}

/** The body that each leaf of a kind gets. It holds no state, so games may share it. */
export interface BodyDefinition {
  readonly kind: Leaf
  readonly body: RigidBodyDesc
  readonly colliders: BodyOptions<never>['colliders']
}

export const isDynamic = (definition?: BodyDefinition): boolean => definition?.body.status === RigidBodyType.Dynamic

const ADVICE = 'Import it from @dimforge/rapier3d-deterministic-compat.'

export function checkBody(owner: string, body: RigidBodyDesc): RigidBodyDesc {
  if (body instanceof RigidBodyDesc) return body
  throw new FarfieldError(`The body of ${owner} must be a RigidBodyDesc. ${ADVICE}`)
}

export function checkColliders(owner: string, colliders: readonly ColliderDesc[]): readonly ColliderDesc[] {
  if (Array.isArray(colliders) && colliders.every((each) => each instanceof ColliderDesc)) return colliders
  throw new FarfieldError(`The colliders of ${owner} must be a list of ColliderDesc. ${ADVICE}`)
}

/** Describes the body that each leaf of a kind has while it is live. Pass the result to `createPhysics`. */
export function defineBody<Kept>(kind: Leaf<Kept>, options: BodyOptions<Kept>): BodyDefinition {
  if (kind?.leaves !== 1 || 'member' in kind)
    throw new FarfieldError(`A body is for a kind of leaf, from defineLeaf, but got ${kind?.name ?? kind}.`)
  const { body = RigidBodyDesc.dynamic(), colliders } = options
  if (typeof colliders !== 'function') checkColliders(kind.name, colliders)
  return { kind, body: checkBody(kind.name, body), colliders }
}
