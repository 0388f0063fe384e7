// A chunk's page holds its roots' mementos, the stragglers that rest in it, and whatever is inside any of those.
import type { StoredMemento } from '@farfield/memento'
import { change } from '../change'
import { keyOf } from '../fates'
import { carrierOf, motionOf } from '../inspect'
import { GroupNode } from '../nodes/group'
import { holdKeyOf } from '../nodes/hold'
import type { Node } from '../nodes/node'
import { TOUCHED } from '../nodes/roster'
import { Straggler } from '../nodes/straggler'
import type { Realm } from '../realm'
import { makeResident, removeRoot, rootsOfChunk, setFree } from '../residence'
import type { Root } from '../roots'
import type { Spot } from '../tree'
import type { ChunkGrid } from './grid'
import { writePage } from './page'
import { enterSurplus } from './surplus'

type Keep = (page: Uint8Array | undefined) => void

/** For each pinned leaf, itself or the outermost leaf that it rides in. */
function listAnchored(realm: Realm): Spot[] {
  return realm.active
    .filter((node) => node.pinnedLeaves > 0 && node instanceof Straggler)
    .map((node) => {
      let spot: Spot = { node, slot: 0 }
      while (spot.node.isInside) spot = realm.tree.locate(carrierOf(realm, spot.node) as number) as Spot
      return spot
    })
}

/** Runs listeners, which may move or pin leaves. Afterwards, nothing that the page will hold is live. */
function vacate(realm: Realm, grid: ChunkGrid, at: readonly number[], roots: readonly Root[]): void {
  const { active, leaves } = realm
  for (const kind of grid.roots) removeRoot(realm, kind, at)
  for (const node of active.filter(({ isFree, live }) => isFree && live > 0)) {
    if (leaves.catchUp(node.rosterNow(), 0) === 0 || !node.isFree) continue
    const isLeaving =
      grid.holds(at, motionOf(realm, { node, slot: 0 }).position) &&
      !listAnchored(realm).some((spot) => spot.node === node)
    if (isLeaving) leaves.fold(node, 0, 'unloaded')
  }
  for (const { node, slot } of listAnchored(realm)) {
    if (node instanceof GroupNode && roots.includes(node.root)) setFree(realm, node.referenceAt(slot))
  }
}

function listContents(realm: Realm, grid: ChunkGrid, at: readonly number[], roots: readonly Root[]): Node[] {
  const { store, tree } = realm
  tree.flush()
  const anchored = new Set(listAnchored(realm).map(({ node }) => node))
  const belongs = ({ key, place, holder }: StoredMemento): boolean =>
    place
      ? grid.holds(at, place)
      : holder === undefined && !key.endsWith('+') && roots.some((root) => key.startsWith(root.key))
  const nodes = store
    .all(belongs)
    .map(({ key }) => tree.nodeAt(key) as Node)
    .filter((node) => node.live === 0 && !anchored.has(node))
  // The list grows as it is read, since passengers may carry others.
  for (const node of nodes) {
    for (let slot = 0; slot < node.marks.length; slot++) {
      if (node.marks[slot] !== TOUCHED) continue
      node.rosterNow()
      const carrier = keyOf(realm, { node, slot })
      const hold = store.get(holdKeyOf(carrier))
      for (const { key } of [...(hold ? [hold] : []), ...store.heldBy(carrier)]) nodes.push(tree.nodeAt(key) as Node)
    }
  }
  return nodes
}

/** As if the player had just looked away, which starts the time to being forgotten. */
function deactivate(realm: Realm, isLeaving: (node: Node) => boolean): void {
  for (const node of realm.active.splice(0)) {
    node.isActive = !isLeaving(node)
    if (node.isActive) realm.active.push(node)
    else realm.restartForgetting(node)
  }
  realm.tree.flush()
}

function pageOut(realm: Realm, at: readonly number[], roots: readonly Root[], keep: Keep): void {
  const { absentees, store, tree } = realm
  const grid = realm.roots.chunks as ChunkGrid
  vacate(realm, grid, at, roots)
  const nodes = new Set(listContents(realm, grid, at, roots))
  deactivate(realm, (node) => nodes.has(node) || (node instanceof GroupNode && roots.includes(node.root)))
  const mementos = [...nodes].map(({ key }) => store.get(key) as StoredMemento)
  const kinds = new Set([...nodes].map(({ species }) => species.leaf))
  const written = nodes.size > 0 ? writePage(realm, at, mementos, kinds) : undefined
  keep(written?.page)

  absentees.bytes += written?.bytes ?? 0
  absentees.hash = (absentees.hash + (written?.hash ?? 0)) >>> 0
  for (const node of nodes) {
    enterSurplus(realm, node, 'out')
    if (node instanceof Straggler) absentees.setStored(node.birthplace, true)
  }
  for (const node of nodes) tree.evict(node)
  for (const root of roots) Object.assign(root, { isPagedOut: true, node: null })
}

export function unloadChunk(realm: Realm, at: readonly number[], keep: Keep): void {
  const roots = rootsOfChunk(realm, at, true)
  try {
    change(realm, () => pageOut(realm, at, roots, keep))
  } finally {
    // If the page wasn't kept, the chunk stays.
    for (const root of roots) if (!root.isPagedOut && !root.isResident) makeResident(realm, root)
  }
}
