import {
  type ColliderDesc,
  type Rotation as Quaternion,
  type RigidBody,
  RigidBodyDesc,
  type World,
} from '@dimforge/rapier3d-deterministic-compat'
import type { Point } from '@farfield/base'
import type { Entity, Reference } from '@farfield/collective'
import type { BodyDefinition } from './body-definition'
import { radiusOf } from './extent'
import { LocalSpace } from './local-space'
import { pointAt } from './vectors'

export const STATES = [
  /** Dynamic, and held asleep until something disturbs it. */
  'resting',
  /** Simulated, but still within the tolerance, so the leaf knows nothing of it. */
  'stirred',
  /** Simulated, and written to the leaf's columns. */
  'moving',
  /** Kinematic or fixed, and following the leaf's columns. */
  'led',
  /** Fixed, in place of a leaf that isn't live. */
  'standing in',
] as const

export type State = (typeof STATES)[number]

// A leaf's columns, as they are noted.
export const [POSITION, VELOCITY, ORIENTATION, NOTED] = [0, 3, 6, 10]

export const [SETTLED, PLACED, PUT_BACK] = [0, 1, 2]

export class LeafBody {
  /** How long it has been awake. */
  seconds = 0
  /**
   * Why a resting body is awake until the next step. Rapier overlooks the contacts of a body that is put somewhere asleep,
   * and a stack would then sink into itself when it woke.
   */
  placed = SETTLED
  /** The leaf's columns when they last agreed with the body. A write by anyone else shows as a difference. */
  readonly noted = new Float64Array(NOTED)

  constructor(
    readonly reference: Reference,
    /** 0 if it stands in. */
    readonly entity: Entity,
    readonly definition: BodyDefinition,
    readonly body: RigidBody,
    public state: State,
  ) {}

  get isAwake(): boolean {
    return this.state === 'stirred' || this.state === 'moving'
  }

  get radius(): number {
    return this.definition.kind.radius
  }

  get position(): Point {
    return pointAt(this.noted, POSITION)
  }

  get velocity(): Point {
    return pointAt(this.noted, VELOCITY)
  }

  get rotation(): Quaternion {
    const { noted } = this
    return { x: noted[ORIENTATION], y: noted[ORIENTATION + 1], z: noted[ORIENTATION + 2], w: noted[ORIENTATION + 3] }
  }
}

/** What a leaf that isn't live has yet to do. */
export interface Errand {
  readonly velocity: Point
  readonly spin: Point
  readonly impulse: Point
  /** It had moved for too long to be pinned again, so it waits until an observer wants it. */
  readonly isOverdue: boolean
}

/** All the state of physics. A load replaces it whole. Its collections are in an order that depends only on what has happened. */
export class Scene {
  readonly leaves = new Map<Reference, LeafBody>()
  readonly byBody = new Map<RigidBody, LeafBody>()
  readonly errands = new Map<Reference, Errand>()
  pinned = new Set<Reference>()

  constructor(
    readonly world: World,
    readonly space = new LocalSpace(),
  ) {}

  /** `changes` has its translation, which is a point in the game's world. */
  createBody(
    given: RigidBodyDesc,
    changes: Partial<RigidBodyDesc> & { translation: Point },
    colliders: readonly ColliderDesc[],
    radius?: number,
  ): RigidBody {
    const { world, space } = this
    const translation = space.toLocal(changes.translation)
    const body = world.createRigidBody(Object.assign(new RigidBodyDesc(given.status), given, changes, { translation }))
    try {
      for (const collider of colliders) world.createCollider(collider, body)
    } catch (error) {
      world.removeRigidBody(body)
      throw error
    }
    space.put(body, changes.translation, radius ?? radiusOf(body))
    return body
  }

  add(leaf: LeafBody): void {
    this.leaves.set(leaf.reference, leaf)
    this.byBody.set(leaf.body, leaf)
  }

  remove({ reference, body }: LeafBody): void {
    this.leaves.delete(reference)
    this.byBody.delete(body)
    if (body.isValid()) this.world.removeRigidBody(body)
  }
}
