// Making a leaf's body, and handing it back.
import { type RigidBodyDesc, RigidBodyType } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity, ExitReason, Reference, Snapshot } from '@farfield/collective'
import { type BodyDefinition, checkColliders, isDynamic } from './body-definition'
import type { Parts } from './parts'
import { LeafBody, ORIENTATION, POSITION, type State } from './scene'
import { isSame, numbersOf, quaternionOf, ZERO } from './vectors'
import { isPushed, rest, stir, wakeAbove } from './waking'

export function createLeafBody(
  { scene, population }: Parts,
  reference: Reference,
  definition: BodyDefinition,
  state: State,
): LeafBody | null {
  const { kind, body: given, colliders } = definition
  const snapshot = population.inspect(reference) as Snapshot<never> | null
  if (!snapshot) return null
  const { position, orientation, entity } = snapshot
  const shapes = typeof colliders === 'function' ? colliders(snapshot) : colliders
  const isFixed = state === 'standing in' || given.status === RigidBodyType.Fixed
  const status = isFixed ? RigidBodyType.Fixed : state === 'led' ? RigidBodyType.KinematicPositionBased : given.status
  const rotation = quaternionOf(orientation)
  const changes: Partial<RigidBodyDesc> = { status, rotation, linvel: ZERO, angvel: ZERO, sleeping: false }
  const checked = checkColliders(population.textOf(reference), shapes)
  const body = scene.createBody(given, { ...changes, translation: position }, checked, kind.radius)
  const leaf = new LeafBody(reference, entity, definition, body, state)
  leaf.noted.set(numbersOf(position), POSITION)
  leaf.noted.set([...numbersOf(rotation), rotation.w], ORIENTATION)
  scene.add(leaf)
  return leaf
}

/** `isKnown` is false for an entity that the game has just adopted, which may be anywhere, such as in mid-air. */
export function unfold(parts: Parts, entity: Entity, isKnown: boolean): void {
  const { scene, population, driving, definitions, columns } = parts
  const reference = population.referenceTo(entity)
  const found = driving.find(reference)
  const definition = found?.entity === entity ? definitions.get(found.kind) : undefined
  const present = scene.leaves.get(reference)
  if (present?.entity === entity) return
  if (present) scene.remove(present)
  const errand = scene.errands.get(reference)
  scene.errands.delete(reference)
  if (!definition) return

  const lead = driving.follow(entity, false)
  const isLed = !isDynamic(definition) || lead === 'path'
  const leaf = createLeafBody(parts, reference, definition, isLed ? 'led' : 'resting')
  if (!leaf) return
  columns.read(leaf)
  if (isLed) return
  const { body, velocity } = leaf
  rest(leaf)
  if (lead === 'place' && !isSame(velocity, ZERO)) return
  if (errand || lead === 'line' || !isKnown || !isSame(velocity, ZERO)) stir(leaf)
  if (!leaf.isAwake) return
  // A leaf that coasted, or that the game has sent off since, knows its velocity better.
  const isStopped = errand && lead !== 'line' && !definition.kind.coast
  body.setLinvel(isStopped ? errand.velocity : velocity, true)
  body.setAngvel(errand?.spin ?? ZERO, true)
  body.applyImpulse(errand?.impulse ?? ZERO, true)
  if (!isSame(velocity, ZERO)) leaf.state = 'moving'
}

export function exit(parts: Parts, entity: Entity, reason: ExitReason): void {
  const { scene, population, linger } = parts
  const leaf = scene.leaves.get(population.referenceTo(entity))
  if (leaf?.entity !== entity) return
  const { body, reference, position, radius } = leaf
  const isFolding = reason === 'folded' || reason === 'unloaded'
  if (isFolding && body.isValid() && (leaf.isAwake || isPushed(leaf))) {
    const isOverdue = leaf.seconds > linger
    scene.errands.set(reference, { velocity: body.linvel(), spin: body.angvel(), impulse: ZERO, isOverdue })
  }
  scene.remove(leaf)
  if (reason === 'joined' || reason === 'retired') wakeAbove(parts, position, radius)
}
