import type { StoredMemento } from '@farfield/memento'
import type { Collective } from './definitions'
import type { GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { DEAD } from './nodes/roster'
import type { Realm } from './realm'

/** What a walk does. It descends while `reaches` is true. */
export interface Walker {
  /** The collectives to visit. Null means every node that holds leaves, stragglers too. */
  readonly kind: Collective | null
  reaches(node: Node): boolean
  visit(node: Node): void
  /** Adds the stored stragglers that it might reach. */
  findStragglers(found: StoredMemento[]): void
}

function descend(realm: Realm, walker: Walker, node: GroupNode): void {
  if (!walker.reaches(node)) return
  if (node.kind === walker.kind || node.holdsLeaves) {
    if (node.living > 0) walker.visit(node)
    if (!walker.kind && realm.tree.tally.stragglers > 0)
      visitStragglers(walker, nodesOf(realm, realm.store.heldBy(node.key)))
    return
  }
  for (let slot = 0; slot < node.marks.length; slot++) {
    if (node.marks[slot] !== DEAD) descend(realm, walker, realm.tree.childOf(node, slot))
  }
}

const nodesOf = ({ tree }: Realm, mementos: readonly StoredMemento[]): Node[] =>
  mementos.map(({ key }) => tree.nodeAt(key) as Node)

function visitStragglers(walker: Walker, nodes: readonly Node[]): void {
  for (const node of nodes) node.isInUse = true
  // The store finds them in an order that depends on its history, which logic must not.
  const reached = nodes.filter((node) => walker.reaches(node)).sort((a, b) => (a.key < b.key ? -1 : 1))
  for (const [i, node] of reached.entries()) if (node !== reached[i - 1] && node.living > 0) walker.visit(node)
}

export function walk(realm: Realm, walker: Walker): void {
  const { tree, active } = realm
  const { resident } = realm.roots
  const { kind } = walker
  for (let i = 0; i < resident.length; i++) {
    if (!kind || resident[i].kinds.includes(kind)) descend(realm, walker, tree.rootNodeOf(resident[i]))
  }
  if (kind || tree.tally.stragglers === 0) return
  const found: StoredMemento[] = []
  walker.findStragglers(found)
  // A live one has moved on from where it is stored.
  const roaming = active.filter((node) => node.live > 0 && node.isFree)
  visitStragglers(walker, [...nodesOf(realm, found), ...roaming])
}
