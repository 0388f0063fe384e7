import type { StoredMemento } from '@farfield/memento'
import type { Collective } from './definitions'
import type { GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { DEAD } from './nodes/roster'
import type { Sphere } from './perception'
import type { Realm } from './realm'

/** A walker's scratch lists, which each of its walks reuses. */
export const createFinds = () => ({ stored: [] as StoredMemento[], reached: [] as Node[] })

/** A field that starts as this stays boxed in V8, so passing a walk's time to each node allocates nothing. */
export const BOXED_TIME = undefined as unknown as number

/** What a walk does. It descends while `reaches` is true. */
export interface Walker {
  /** The collectives to visit. Null means every node that holds leaves, stragglers too. */
  readonly kind: Collective | null
  readonly stragglers: ReturnType<typeof createFinds>
  reaches(node: Node): boolean
  visit(node: Node): void
  /** Adds the stored stragglers that it might reach. */
  findStragglers(found: StoredMemento[]): void
  /** Rules one of those out by its stored place, which is far cheaper than reading it. */
  mayReach?(place: Sphere): boolean
}

function descend(realm: Realm, walker: Walker, node: GroupNode): void {
  if (!walker.reaches(node)) return
  if (node.kind === walker.kind || node.holdsLeaves) {
    walker.visit(node)
    if (!walker.kind && node.root.hosts.size > 0) visitStragglers(realm, walker, realm.store.heldBy(node.key))
    return
  }
  for (let slot = 0; slot < node.marks.length; slot++) {
    if (node.marks[slot] !== DEAD) descend(realm, walker, realm.tree.childOf(node, slot))
  }
}

const byKey = (a: Node, b: Node): number => (a.key < b.key ? -1 : 1)

function visitStragglers(realm: Realm, walker: Walker, stored: readonly StoredMemento[], withLive = false): void {
  const { tree, active } = realm
  const { reached } = walker.stragglers
  reached.length = 0
  for (let i = 0; i < stored.length; i++) {
    const { key, place } = stored[i]
    if (place && walker.mayReach?.(place) === false) continue
    const node = tree.nodeAt(key) as Node
    node.isInUse = true
    if (walker.reaches(node)) reached.push(node)
  }
  // A live one has moved on from where it is stored.
  for (let i = 0; withLive && i < active.length; i++) {
    if (active[i].live > 0 && active[i].isFree && walker.reaches(active[i])) reached.push(active[i])
  }
  // The store finds them in an order that depends on its history, which logic must not.
  if (reached.length > 1) reached.sort(byKey)
  for (let i = 0; i < reached.length; i++) {
    if ((i === 0 || reached[i] !== reached[i - 1]) && reached[i].living > 0) walker.visit(reached[i])
  }
}

export function walk(realm: Realm, walker: Walker): void {
  const { tree } = realm
  const { resident } = realm.roots
  const { kind } = walker
  for (let i = 0; i < resident.length; i++) {
    if (!kind || resident[i].kinds.includes(kind)) descend(realm, walker, tree.rootNodeOf(resident[i]))
  }
  if (kind || tree.tally.stragglers === 0) return
  const { stored } = walker.stragglers
  stored.length = 0
  walker.findStragglers(stored)
  visitStragglers(realm, walker, stored, true)
}
