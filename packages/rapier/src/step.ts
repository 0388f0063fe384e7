import type { EventQueue, PhysicsHooks, World } from '@dimforge/rapier3d-deterministic-compat'
import { FarfieldError } from '@farfield/base'
import { followBody, followLeaf } from './following'
import type { Parts } from './parts'
import { choosePins } from './pins'
import { surround } from './surroundings'
import { judgeWaking } from './waking'

/** `World.step` then goes through every body and collider in JavaScript, which only soft bodies need. */
function stepWorld(world: World, queue: EventQueue, hooks: PhysicsHooks | undefined): void {
  if (world.softBodies.len() > 0) world.step(queue, hooks)
  else
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      queue,
      hooks,
    )
}

/** Rapier would halt on any use of such a body. */
function dropRemoved({ scene, population, report }: Parts): void {
  for (const leaf of scene.leaves.values()) {
    if (scene.world.getRigidBody(leaf.body.handle) === leaf.body) continue
    scene.remove(leaf)
    const address = population.textOf(leaf.reference)
    report(
      new FarfieldError(
        `The body of ${address} was removed, so it has none until it next unfolds. End the leaf instead.`,
      ),
    )
  }
}

export function step(parts: Parts, dt: number, queue: EventQueue, hooks: PhysicsHooks | undefined): void {
  const { world, space, leaves } = parts.scene
  dropRemoved(parts)
  for (const leaf of leaves.values()) if (leaf.entity !== 0) followLeaf(parts, leaf, dt)
  const threatened = surround(parts, dt)
  space.layOut(world)
  world.timestep = dt
  stepWorld(world, queue, hooks)
  judgeWaking(parts)
  for (const leaf of leaves.values()) if (leaf.isAwake) followBody(parts, leaf, dt)
  choosePins(parts, threatened)
}
