// What isn't live is still in the way. Each folded leaf next to something that moves gets a fixed body to stand in for it,
// and those that may be hit are pinned, so that they are live by then.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { isDynamic } from './body-definition'
import { createLeafBody } from './leaf-bodies'
import type { Parts } from './parts'
import { ORIENTATION, POSITION } from './scene'
import { gapOf, isSame, lengthOf, numbersOf, quaternionOf } from './vectors'
import { putBack } from './waking'

/** How far ahead a body looks for what it may hit, in seconds and at most in its own radii. */
const [WARNING, MOST_RADII] = [0.25, 16]
/** Movers share a search if they are in one cube of this width. */
const CELL = 8

interface Mover {
  readonly position: Point
  /** How far from there it may touch something in this step. */
  readonly touch: number
  /** How far from there it wants leaves live, or 0. */
  readonly reach: number
}

interface Huddle {
  readonly centre: Point
  radius: number
  readonly movers: Mover[]
}

/** Leaves that are awake, and the game's own bodies that aren't fixed. */
function listHuddles({ scene, linger }: Parts, dt: number): Huddle[] {
  const { world, space, byBody } = scene
  const huddles = new Map<string, Huddle>()
  world.forEachRigidBody((body) => {
    const leaf = byBody.get(body)
    if (leaf ? !leaf.isAwake : body.isFixed() || !body.isEnabled()) return
    const [position, radius, speed] = [space.positionOf(body), space.radiusOf(body), lengthOf(body.linvel())]
    if (!Number.isFinite(lengthOf(position) + speed)) return
    space.watch(position, radius)
    const touch = 1.125 * radius + 2 * speed * dt
    const mayHit = speed > radius / 16 && (!leaf || (leaf.state === 'moving' && leaf.seconds <= linger))
    const reach = mayHit ? Math.max(touch, Math.min(3 * radius + speed * WARNING, MOST_RADII * radius)) : 0
    const key = numbersOf(position)
      .map((value) => Math.floor(value / CELL))
      .join()
    const huddle = huddles.get(key) ?? { centre: position, radius: 0, movers: [] }
    huddle.radius = Math.max(huddle.radius, gapOf(huddle.centre, position) + Math.max(touch, reach))
    huddle.movers.push({ position, touch, reach })
    huddles.set(key, huddle)
  })
  return [...huddles.values()]
}

/** Brings the stand-ins up to date, and returns the leaves that may soon be hit, nearest first. */
export function surround(parts: Parts, dt: number): Reference[] {
  const { scene, driving, definitions } = parts
  const huddles = listHuddles(parts, dt)
  const solid = new Set<Reference>()
  const threatened = new Map<Reference, number>()

  function rate({ movers }: Huddle, reference: Reference, position: Point, radius: number, mayFall: boolean): void {
    for (const mover of movers) {
      const gap = gapOf(mover.position, position) - radius
      if (gap <= mover.touch) solid.add(reference)
      if (mayFall && mover.reach > 0 && gap <= mover.reach)
        threatened.set(reference, Math.min(gap, threatened.get(reference) ?? gap))
    }
  }

  for (const huddle of huddles) {
    for (const { reference, kind, motion } of driving.foldedWithin(huddle.centre, huddle.radius)) {
      const definition = definitions.get(kind)
      if (!definition) continue
      rate(huddle, reference, motion.position, kind.radius, isDynamic(definition))
      if (!solid.has(reference)) continue
      const leaf = scene.leaves.get(reference)
      try {
        if (!leaf) createLeafBody(parts, reference, definition, 'standing in')
      } catch (error) {
        parts.report(error)
      }
      const rotation = quaternionOf(motion.orientation)
      if (!leaf || (isSame(leaf.position, motion.position) && isSame(leaf.rotation, rotation))) continue
      leaf.noted.set(numbersOf(motion.position), POSITION)
      leaf.noted.set([...numbersOf(rotation), rotation.w], ORIENTATION)
      putBack(scene, leaf)
    }
  }
  for (const leaf of scene.leaves.values())
    if (leaf.state === 'standing in' && !solid.has(leaf.reference)) scene.remove(leaf)
  // Those that were pinned for this are live now, so the searches passed over them.
  for (const reference of scene.pinned) {
    const leaf = scene.leaves.get(reference)
    if (!leaf?.entity || leaf.isAwake) continue
    const { position, radius } = leaf
    for (const huddle of huddles)
      if (gapOf(huddle.centre, position) <= huddle.radius + radius) rate(huddle, reference, position, radius, true)
  }
  return [...threatened].sort((a, b) => a[1] - b[1]).map(([reference]) => reference)
}
