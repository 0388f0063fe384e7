// Rapier wakes a body whenever a neighbour comes or goes, which here depends on who is looking. So a leaf at rest is let
// go only for a cause: the game, or the touch of something that moves. Any other is sent back to sleep.
import type { RigidBody, World } from '@dimforge/rapier3d-deterministic-compat'
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { isDynamic } from './body-definition'
import { collidersOf } from './extent'
import type { Parts } from './parts'
import { type Errand, type LeafBody, PLACED, PUT_BACK, type Scene, SETTLED } from './scene'
import { dot, gapOf, isSame, minus, plus, ZERO } from './vectors'

const IDLE: Errand = { velocity: ZERO, spin: ZERO, impulse: ZERO, isOverdue: false }

export function stir(leaf: LeafBody): void {
  if (leaf.state === 'resting') {
    leaf.state = 'stirred'
    leaf.seconds = 0
    leaf.placed = SETTLED
  }
  leaf.body.wakeUp()
}

/** For a body that has just been put in its place. It is sent to sleep after the next step. */
export function rest(leaf: LeafBody, placed = PLACED): void {
  leaf.state = 'resting'
  leaf.placed = placed
  leaf.body.setLinvel(ZERO, false)
  leaf.body.setAngvel(ZERO, false)
  leaf.body.wakeUp()
}

/** Whether the game has done something to a resting leaf's body since the last step. */
export function isPushed({ state, placed, body }: LeafBody): boolean {
  if (state !== 'resting' || body.isSleeping()) return false
  return placed === SETTLED || body.isMoving() || !isSame(body.userForce(), ZERO) || !isSame(body.userTorque(), ZERO)
}

/** Puts a body where its leaf was last noted. */
export function putBack({ space }: Scene, leaf: LeafBody): void {
  leaf.body.setRotation(leaf.rotation, false)
  space.put(leaf.body, leaf.position)
}

/** About how far any part of a body is from where its leaf was last noted, as a share of its radius. */
export function driftOf({ space }: Scene, leaf: LeafBody): number {
  const [a, b] = [leaf.body.rotation(), leaf.rotation]
  const cosine = (dot(a, b) + a.w * b.w) / Math.sqrt((dot(a, a) + a.w * a.w) * (dot(b, b) + b.w * b.w))
  return (
    gapOf(space.positionOf(leaf.body), leaf.position) / leaf.radius + 2 * Math.sqrt(Math.max(1 - cosine * cosine, 0))
  )
}

/** A leaf that isn't live gets it once it is. */
export function push({ scene, driving, definitions }: Parts, reference: Reference, impulse: Point): void {
  const leaf = scene.leaves.get(reference)
  if (leaf && leaf.state !== 'standing in') {
    if (leaf.state === 'led') return
    stir(leaf)
    leaf.body.applyImpulse(impulse, true)
    return
  }
  const found = driving.find(reference)
  if (found ? !isDynamic(definitions.get(found.kind)) : !driving.isStored(reference)) return
  const errand = scene.errands.get(reference) ?? IDLE
  scene.errands.set(reference, { ...errand, impulse: plus(errand.impulse, impulse), isOverdue: false })
}

export function wakeWithin(parts: Parts, centre: Point, radius: number): void {
  const found: Reference[] = []
  parts.population.withinRadius(centre, radius, found)
  for (const reference of found) push(parts, reference, ZERO)
}

/** For a leaf that is leaving its place. What may have stood on it must fall, whether or not it is live. */
export function wakeAbove(parts: Parts, centre: Point, radius: number): void {
  const { scene, driving, population } = parts
  const isAbove = (position: Point): boolean => dot(minus(position, centre), scene.world.gravity) < -1e-3 * radius
  const found: Reference[] = []
  population.withinRadius(centre, radius, found)
  for (const reference of found) {
    const leaf = scene.leaves.get(reference)
    if (leaf?.state === 'resting' && isAbove(leaf.position)) stir(leaf)
  }
  for (const { reference, motion } of driving.foldedWithin(centre, radius))
    if (isAbove(motion.position) && !scene.errands.has(reference)) push(parts, reference, ZERO)
}

/** Those that it touches or is joined to. */
function neighboursOf(world: World, body: RigidBody): RigidBody[] {
  const found: RigidBody[] = []
  const { narrowPhase, bodies, impulseJoints } = world
  for (const { handle } of collidersOf(body)) {
    const others: number[] = []
    narrowPhase.contactPairsWith(handle, (other) => void others.push(other))
    for (const other of others) {
      const parent = world.getCollider(other)?.parent()
      if (!parent) continue
      narrowPhase.contactPair(handle, other, bodies, (manifold) => {
        if (manifold.numSolverContacts() > 0) found.push(parent)
      })
    }
  }
  const joints: number[] = []
  impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (joint) => void joints.push(joint))
  for (const joint of joints.map((handle) => world.getImpulseJoint(handle))) found.push(joint.body1(), joint.body2())
  return found
}

/** A multibody's joints don't say what they join, so its links are never held back. */
function isLink({ multibodyJoints }: World, { handle }: RigidBody): boolean {
  let joints = 0
  multibodyJoints.forEachJointHandleAttachedToRigidBody(handle, () => void joints++)
  return joints > 0
}

/** After a step, sorts the resting leaves that Rapier woke into those that were disturbed and those that weren't. */
export function judgeWaking({ scene, tolerance }: Parts): void {
  const { world, byBody } = scene
  const woken = new Map<RigidBody, RigidBody[]>()
  world.forEachActiveRigidBody((body) => {
    if (byBody.get(body)?.state === 'resting') woken.set(body, [])
  })
  const isCause = (body: RigidBody): boolean =>
    body.isKinematic() ? body.isMoving() : (byBody.get(body)?.isAwake ?? (!body.isFixed() && !body.isSleeping()))
  const disturbed = new Set<RigidBody>()
  for (const body of woken.keys()) {
    const neighbours = neighboursOf(world, body)
    woken.set(body, neighbours)
    if (neighbours.some(isCause) || isLink(world, body)) disturbed.add(body)
  }
  // The set grows as it is read.
  for (const body of disturbed) for (const other of woken.get(body) ?? []) if (woken.has(other)) disturbed.add(other)
  const leaves = [...woken.keys()].map((body) => byBody.get(body) as LeafBody)
  // Putting one back wakes its neighbours, so they would otherwise take turns for ever.
  const mayPutBack = leaves.every(({ placed }) => placed !== PUT_BACK)
  for (const leaf of leaves) {
    if (disturbed.has(leaf.body)) stir(leaf)
    else if (mayPutBack && !(driftOf(scene, leaf) <= tolerance / 8)) {
      putBack(scene, leaf)
      rest(leaf, PUT_BACK)
    } else {
      leaf.placed = SETTLED
      leaf.body.sleep()
    }
  }
}

/** After a reset, those that were stirred have no cause to be. */
export function calm({ scene }: Parts): void {
  scene.errands.clear()
  for (const leaf of scene.leaves.values()) {
    if (leaf.state !== 'stirred') continue
    putBack(scene, leaf)
    rest(leaf)
  }
}
