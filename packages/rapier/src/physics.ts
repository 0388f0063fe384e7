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

export interface PhysicsOptions {
  /** One for each kind of leaf that has a body. */
  bodies: readonly BodyDefinition[]
  /** Default: 9.81 m/s² down Y. */
  gravity?: Point
  /** The height of a level floor that has no end. Default: none. */
  ground?: number
  /** The share of its radius by which a leaf at rest may be shifted before it counts as moved. Default 0.05. */
  tolerance?: number
  /** The most leaves that are pinned because they move, or are about to be hit. Default: half the population's budget. */
  maxPins?: number
  /** The seconds after which a leaf that is still moving is no longer kept live for that. Default 20. */
  linger?: number
  hooks?: PhysicsHooks
  /** Of the plugin, its system and its section in a save. Default `physics`. */
  name?: string
}

interface Pair {
  readonly colliders: readonly [Collider, Collider]
  /** Whose they are. Null stands for a collider of the game's own. */
  readonly leaves: readonly [Reference | null, Reference | null]
}

export interface Contact extends Pair {
  /** False when they part. */
  readonly isStart: boolean
}

export interface Impact extends Pair {
  /** In newtons. */
  readonly force: number
}

/** A Rapier world that holds a body for each live leaf. Add it to the population's scheduler with `addPlugin`. */
export interface Physics extends Plugin, Saveable<SavedData> {
  /** A load replaces it and all its objects, but their handles stay right. Its coordinates are local ones. */
  readonly world: World
  /** Null unless the entity is a live leaf that has a body. */
  bodyOf(entity: Entity): RigidBody | null
  /** Null if it is the game's own. */
  leafOf(part: Collider | RigidBody): Reference | null
  /** Gives a leaf an impulse, live or not. One that its own motion is moving ignores that. */
  push(reference: Reference, impulse: Point): void
  /** Lets the leaves that touch a sphere fall, live or not, such as when you have taken away what they stood on. */
  wakeWithin(centre: Point, radius: number): void
  /** Adds a body of the game's own, whose translation is a point in the game's world. */
  addBody(body: RigidBodyDesc, colliders: readonly ColliderDesc[]): RigidBody
  /** Where a body is in the game's world. */
  positionOf(body: RigidBody): Point
  /** Puts a body of the game's own anywhere in the game's world, without pushing what lies between. */
  moveBody(body: RigidBody, position: Point): void
  /** A point in the game's world as Rapier has it until the next step. */
  toLocal(point: Point): Point
  toWorld(point: Point): Point
  /** For colliders with `ActiveEvents.COLLISION_EVENTS`. Each of these returns a function that stops the listener. */
  onContact(listener: (contact: Contact) => void): () => void
  /** For colliders with `ActiveEvents.CONTACT_FORCE_EVENTS`. */
  onImpact(listener: (impact: Impact) => void): () => void
  /** After a load has replaced `world`, so that you can make your controllers again. */
  onLoad(listener: () => void): () => void
  /** How many leaves have a body, are awake, are folded but solid, are pinned, and have a move to finish once they unfold. */
  census(): { bodies: number; awake: number; standIns: number; pinned: number; waiting: number }
}
