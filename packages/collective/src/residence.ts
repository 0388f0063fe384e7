// Roots come and go, but what is stored about them stays.
import { checkInteger, FarfieldError } from '@farfield/base'
import type { Reference } from './address'
import { passengersOf } from './cargo'
import type { Collective } from './definitions'
import { locateNow } from './inspect'
import { split } from './moves'
import { GroupNode } from './nodes/group'
import type { Realm } from './realm'
import type { Root } from './roots'

export function checkUnchunked({ roots }: Realm, kind: Collective): Collective {
  if (!roots.isChunked(kind)) return kind
  throw new FarfieldError(`Each ${kind.name} comes and goes with its chunk. Use loadChunk and unloadChunk.`)
}

/** The roots of a chunk that is about to be loaded or unloaded. */
export function rootsOfChunk({ roots, events }: Realm, at: readonly number[], mustBeLoaded: boolean): Root[] {
  if (!roots.chunks) throw new FarfieldError('This population has no chunks. Pass chunks to createPopulation.')
  if (events.depth > 0) throw new FarfieldError("A population's listener can't load or unload its chunks.")
  const own = roots.chunks.roots.map(({ name }) => roots.rootAt(name, at))
  if (own[0].isPagedOut !== mustBeLoaded) return own
  throw new FarfieldError(`The chunk at [${at.join(', ')}] is ${mustBeLoaded ? 'not loaded' : 'loaded already'}.`)
}

export function makeResident({ roots }: Realm, root: Root): void {
  root.isResident = true
  roots.resident = [...roots.resident, root]
}

export function addRoot(realm: Realm, kind: Collective, at: readonly number[], size: number): void {
  const { roots, tree, active } = realm
  roots.checkKnown(kind)
  checkInteger(`The size of ${kind.name}`, size, 1, kind.leaves)
  const root = roots.rootAt(kind.name, at)
  if (root.isResident) throw new FarfieldError(`${root.key} was added already.`)
  if (size !== root.size) {
    tree.flush()
    if (root.hasMementos) {
      throw new FarfieldError(
        `${root.key} has mementos from when its size was ${root.size}, so that can't become ${size}.`,
      )
    }
    for (const node of active) if (node instanceof GroupNode && node.root === root) node.isGone = true
    Object.assign(root, { size, node: null })
  }
  makeResident(realm, root)
}

/** Catching a leaf up runs the game's code, which may end it. */
export function setFree(realm: Realm, reference: Reference): void {
  if (locateNow(realm, reference)) split(realm, reference)
}

/** Pinned leaves, and those that joined from elsewhere, split off and stay. */
export function removeRoot(realm: Realm, kind: Collective, at: readonly number[]): void {
  const { roots, leaves, active } = realm
  const root = roots.rootAt(kind.name, at)
  if (!root.isResident) throw new FarfieldError(`${root.key} can't be removed, since it isn't resident.`)
  // First, so that no listener can pin or join anything in it.
  root.isResident = false
  roots.resident = roots.resident.filter((other) => other !== root)
  const guests = [...root.hosts].sort().flatMap((host) => passengersOf(realm, host))
  root.hosts.clear()
  for (const { node, slot } of guests) setFree(realm, node.referenceAt(slot))
  for (const node of active.filter((each) => each instanceof GroupNode && each.root === root)) {
    const roster = node.rosterNow()
    node.isWanted = false
    for (let slot = 0; slot < node.marks.length; slot++) {
      if (roster.pins[slot] > 0) setFree(realm, node.referenceAt(slot))
      else if (roster.entities[slot] !== 0) leaves.fold(node, slot, 'unloaded')
    }
    node.granted = 0
  }
}
