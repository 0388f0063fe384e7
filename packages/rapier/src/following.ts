// Before a step, bodies follow whatever has happened to their leaves. After it, leaves follow their bodies.
import { RigidBodyType } from '@dimforge/rapier3d-deterministic-compat'
import { FarfieldError } from '@farfield/base'
import { isDynamic } from './body-definition'
import { MOVED, STEERED } from './columns'
import type { Parts } from './parts'
import { type LeafBody, VELOCITY } from './scene'
import { dot, gapOf, lengthOf, ZERO } from './vectors'
import { driftOf, isPushed, putBack, rest, stir, wakeAbove } from './waking'

/** This far from 0, f32 is right only to 4 mm. */
const FARTHEST = 32_768

const complain = ({ report, population }: Parts, { reference }: LeafBody, problem: string): void =>
  report(new FarfieldError(`The body of ${population.textOf(reference)} ${problem}`))

function lead(parts: Parts, leaf: LeafBody, changes: number, dt: number): void {
  const { scene } = parts
  const { body } = leaf
  if (leaf.state !== 'led') {
    leaf.state = 'led'
    body.setBodyType(RigidBodyType.KinematicPositionBased, true)
  } else if (!(changes & MOVED)) return
  const { position, radius } = leaf
  const from = scene.space.positionOf(body)
  // A jump would throw whatever it met across the world.
  if (body.isFixed() || gapOf(from, position) > 2 * (radius + lengthOf(leaf.velocity) * dt)) {
    putBack(scene, leaf)
    wakeAbove(parts, from, radius)
    return
  }
  scene.space.steer(body, position)
  body.setNextKinematicRotation(leaf.rotation)
  scene.space.watch(position, radius)
}

export function followLeaf(parts: Parts, leaf: LeafBody, dt: number): void {
  const { scene, driving, columns } = parts
  const { body, noted } = leaf
  const mayFall = isDynamic(leaf.definition)
  const mover = driving.follow(leaf.entity, !mayFall)
  let changes = columns.read(leaf)
  if (Number.isNaN(changes)) {
    complain(
      parts,
      leaf,
      'was given a Position, a Velocity or an Orientation that is not all numbers, so that was put back.',
    )
    changes = MOVED | STEERED
  }
  const hasVelocity = noted[VELOCITY] !== 0 || noted[VELOCITY + 1] !== 0 || noted[VELOCITY + 2] !== 0
  if (!mayFall || mover === 'path' || (mover === 'place' && hasVelocity)) {
    lead(parts, leaf, changes, dt)
    return
  }
  if (leaf.state === 'led') {
    body.setBodyType(RigidBodyType.Dynamic, true)
    leaf.state = 'resting'
    changes = MOVED | STEERED
  }
  if (mover === 'place' && changes & MOVED) {
    putBack(scene, leaf)
    rest(leaf)
  } else if (changes !== 0) {
    const from = scene.space.positionOf(body)
    if (changes & MOVED) putBack(scene, leaf)
    if (changes & STEERED) body.setLinvel(leaf.velocity, true)
    stir(leaf)
    if (leaf.state !== 'moving') wakeAbove(parts, from, leaf.radius)
    leaf.state = 'moving'
  } else if (isPushed(leaf)) stir(leaf)
}

export function followBody(parts: Parts, leaf: LeafBody, dt: number): void {
  const { scene, driving, columns, tolerance } = parts
  const { body } = leaf
  const isAsleep = body.isSleeping()
  const [position, rotation] = [scene.space.positionOf(body), body.rotation()]
  const velocity = isAsleep ? ZERO : body.linvel()
  leaf.seconds += dt
  if (!Number.isFinite(dot(position, position) + dot(velocity, velocity) + rotation.w)) {
    complain(parts, leaf, 'was no longer all numbers after a step, so it was put back.')
    body.resetForces(false)
    body.resetTorques(false)
    putBack(scene, leaf)
    rest(leaf)
    return
  }
  const from = leaf.position
  const setsOff = leaf.state === 'stirred' && driftOf(scene, leaf) > tolerance
  if (setsOff || leaf.state === 'moving') {
    leaf.state = 'moving'
    columns.write(leaf, position, velocity, rotation)
    driving.takeOver(leaf.entity)
  }
  if (isAsleep) leaf.state = 'resting'
  if (!setsOff) return
  if (lengthOf(body.translation()) > FARTHEST)
    complain(
      parts,
      leaf,
      `is over ${FARTHEST} m from the middle of all bodies, with no gap between that could be left out, which is too far for Rapier. ` +
        'Make fewer leaves live, or divide a very large collider into tiles.',
    )
  wakeAbove(parts, from, leaf.radius)
}
