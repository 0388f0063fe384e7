// docs/formats.md describes this.
import { Collider, version, World } from '@dimforge/rapier3d-deterministic-compat'
import { FarfieldError, openSaved, type SavedData, type SavedValue } from '@farfield/base'
import { Axis } from './axis'
import { LocalSpace, solidsIn } from './local-space'
import type { Parts } from './parts'
import { LeafBody, NOTED, Scene, STATES } from './scene'
import { AXES, numbersOf, pointAt } from './vectors'

// How many numbers each has.
const [ANCHOR, LEAF, ERRAND] = [10, 4 + NOTED, 10]

export function saveScene({ scene, population }: Parts): SavedData {
  const { world, space, leaves, errands, pinned } = scene
  const anchors = solidsIn(world).flatMap((solid) => {
    const anchor = space.anchors.get(solid)
    if (!anchor) return []
    const { position, local, radius, isAdrift } = anchor
    return [solid.handle, +(solid instanceof Collider), ...numbersOf(position), ...numbersOf(local), radius, +isAdrift]
  })
  const bodies = [...leaves.values()].flatMap(({ body, state, seconds, placed, noted }) => [
    ...[body.handle, STATES.indexOf(state), seconds, placed],
    ...noted,
  ])
  const moves = [...errands.values()].flatMap(({ velocity, spin, impulse, isOverdue }) => [
    ...[velocity, spin, impulse].flatMap(numbersOf),
    +isOverdue,
  ])
  return {
    format: 'physics',
    version: 1,
    rapier: version(),
    snapshot: world.takeSnapshot(),
    axes: AXES.map((axis) => ({ zones: space.axes[axis].zones, spans: space.axes[axis].spans })),
    isStale: space.isStale,
    anchors: Float64Array.from(anchors),
    leaves: { addresses: [...leaves.keys()].map(population.textOf), numbers: Float64Array.from(bodies) },
    errands: { addresses: [...errands.keys()].map(population.textOf), numbers: Float64Array.from(moves) },
    pinned: [...pinned].map(population.textOf),
  }
}

function rowsOf(saved: SavedValue, width: number, count?: number): Float64Array[] {
  const numbers = saved.column(Float64Array, count === undefined ? undefined : width * count)
  if (numbers.length % width !== 0) saved.refuse(`rows of ${width} numbers`)
  return Array.from({ length: numbers.length / width }, (_, i) => numbers.subarray(width * i, width * (i + 1)))
}

function readAxis(saved: SavedValue): Axis {
  const [zones, spans] = ['zones', 'spans'].map((key, i) =>
    saved
      .get(key)
      .list()
      .map((each) => each.list(2 + i).map((value) => value.number())),
  )
  if (spans.length === 0) saved.get('spans').refuse('a list that is not empty')
  return new Axis(zones as Axis['zones'], spans as Axis['spans'])
}

function restoreWorld(saved: SavedValue, name: string): World {
  const theirs = saved.get('rapier').text()
  if (theirs !== version())
    throw new FarfieldError(
      `This save holds a snapshot of Rapier ${theirs}, which Rapier ${version()} can't read. ` +
        `To load it with bodies made afresh, set the snapshot of the section "${name}" to null in a migration.`,
    )
  return (
    World.restoreSnapshot(saved.get('snapshot').column(Uint8Array)) ??
    saved.get('snapshot').refuse('a snapshot of Rapier')
  )
}

/** The population has been loaded, and none of its leaves has a body in `parts.scene`. If this throws, nothing has changed. */
export function loadScene(parts: Parts, data: unknown, name: string): Scene {
  const { population, driving, definitions } = parts
  const saved = openSaved(data, 'physics', 1)
  const referencesIn = (list: SavedValue) => list.list().map((address) => population.referenceTo(address.text()))
  const rowsIn = (key: string, width: number) => {
    const references = referencesIn(saved.get(key).get('addresses'))
    return rowsOf(saved.get(key).get('numbers'), width, references.length).map(
      (row, i) => [references[i], row] as const,
    )
  }
  const [leaves, errands, anchors] = [
    rowsIn('leaves', LEAF),
    rowsIn('errands', ERRAND),
    rowsOf(saved.get('anchors'), ANCHOR),
  ]
  const pinned = referencesIn(saved.get('pinned')).filter((reference) => driving.find(reference)?.pins)
  const [x, y, z] = saved.get('axes').list(3).map(readAxis)
  const space = new LocalSpace({ x, y, z }, saved.get('isStale').flag())
  if (leaves.some(([, row]) => !STATES[row[1]])) saved.get('leaves').refuse('leaves in known states')

  const isAfresh = saved.get('snapshot').value === null
  const scene = isAfresh ? parts.scene : new Scene(restoreWorld(saved, name), space)
  const { world } = scene
  scene.pinned = new Set(pinned)
  scene.errands.clear()
  for (const [reference, row] of errands) {
    const [velocity, spin, impulse] = [0, 3, 6].map((at) => pointAt(row, at))
    scene.errands.set(reference, { velocity, spin, impulse, isOverdue: row[9] !== 0 })
  }
  if (isAfresh) return scene

  for (const row of anchors) {
    const solid = row[1] ? world.getCollider(row[0]) : world.getRigidBody(row[0])
    const anchor = { position: pointAt(row, 2), local: pointAt(row, 5), radius: row[8], isAdrift: row[9] !== 0 }
    if (solid) space.anchors.set(solid, anchor)
  }
  for (const [reference, row] of leaves) {
    const [body, state, found] = [world.getRigidBody(row[0]), STATES[row[1]], driving.find(reference)]
    const definition = found && definitions.get(found.kind)
    if (!body) continue
    // The game may have changed, or have been loaded from a save that had no physics.
    if (!definition || (state === 'standing in') !== (found.entity === 0)) {
      world.removeRigidBody(body)
      continue
    }
    const leaf = new LeafBody(reference, found.entity, definition, body, state)
    leaf.seconds = row[2]
    leaf.placed = row[3]
    leaf.noted.set(row.subarray(4))
    scene.add(leaf)
  }
  return scene
}
