import type {
  Collider,
  ColliderDesc,
  PhysicsHooks,
  RigidBody,
  RigidBodyDesc,
  World,
} from '@dimforge/rapier3d-deterministic-compat'
import type { Point, Saveable, SavedData } from '@farfield/base'
import type { Entity, Reference } from '@farfield/collective'
import type { Plugin } from '@farfield/scheduler'
import type { BodyDefinition } from './body-definition'

/** How a population's physics is set up. Lengths are in metres. */
export interface PhysicsOptions {
  /** What `defineBody` gave, for each kind of leaf that has a body. */
  bodies: readonly BodyDefinition[]
  /** The acceleration of falling things. Default: 9.81 m/s² down Y. */
  gravity?: Point
  /** The height of a level floor that has no end. Default: none. */
  ground?: number
  /** The share of its radius by which a leaf at rest may be shifted before it counts as moved. Default 0.05. */
  tolerance?: number
  /** The most leaves that are pinned because they move, or are about to be hit. Default: half the population's budget. */
  maxPins?: number
  /** The seconds after which a leaf that is still moving is no longer kept live for that. Default 20. */
  linger?: number
  /** Rapier's hooks, which filter contacts. Default: none. */
  hooks?: PhysicsHooks
  /** The name of the plugin, its system and its section in a save. Default `physics`. */
  name?: string
}

interface Pair {
  /** The two colliders that met. */
  readonly colliders: readonly [Collider, Collider]
  /** The leaf that each collider belongs to. Null stands for a collider of the game's own. */
  readonly leaves: readonly [Reference | null, Reference | null]
}

/** Two colliders have begun or ceased to touch. */
export interface Contact extends Pair {
  /** True when they meet, and false when they part. */
  readonly isStart: boolean
}

/** Two colliders press on each other. */
export interface Impact extends Pair {
  /** The size of the force between them, in newtons. */
  readonly force: number
}

/** A Rapier world that holds a body for each live leaf. Add it to the population's scheduler with `addPlugin`. */
export interface Physics extends Plugin, Saveable<SavedData> {
  /**
   * Rapier's world, for queries, joints, controllers and settings. Its coordinates are local ones. A load replaces it
   * and all its objects, but their handles stay right.
   */
  readonly world: World
  /** Gives a live leaf's body, or null. Use it for forces and joints, but don't move or remove it. */
  bodyOf(entity: Entity): RigidBody | null
  /** Gives the leaf that a collider or a body belongs to, or null if it is the game's own. */
  leafOf(colliderOrBody: Collider | RigidBody): Reference | null
  /** Gives a leaf an impulse, live or not. A leaf that its own path or route is moving ignores the impulse. */
  push(reference: Reference, impulse: Point): void
  /** Lets the leaves that touch a sphere fall, live or not, such as when you have taken away what they stood on. */
  wakeWithin(centre: Point, radius: number): void
  /** Adds a body of the game's own, whose translation is a point in the game's world. */
  addBody(body: RigidBodyDesc, colliders: readonly ColliderDesc[]): RigidBody
  /** Gives a body's position in the game's world. */
  positionOf(body: RigidBody): Point
  /** Puts a body of the game's own anywhere in the game's world, without pushing what lies between. */
  moveBody(body: RigidBody, position: Point): void
  /** Converts a point in the game's world to Rapier's coordinates. The result is right until the next step. */
  toLocal(point: Point): Point
  /** Converts one of Rapier's points, such as where a ray hit, to the game's world. */
  toWorld(point: Point): Point
  /**
   * Hears of colliders with `ActiveEvents.COLLISION_EVENTS` after each step. Returns a function that stops the
   * listener.
   */
  onContact(listener: (contact: Contact) => void): () => void
  /**
   * Hears of colliders with `ActiveEvents.CONTACT_FORCE_EVENTS` after each step. Returns a function that stops the
   * listener.
   */
  onImpact(listener: (impact: Impact) => void): () => void
  /**
   * Calls the listener after a load has replaced `world`, so that you can make your controllers again. Returns a
   * function that stops it.
   */
  onLoad(listener: () => void): () => void
  /** How many leaves have a body, are awake, are folded but solid, are pinned, and have a move to finish once they unfold. */
  census(): { bodies: number; awake: number; standIns: number; pinned: number; waiting: number }
}
