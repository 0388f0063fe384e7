import { FarfieldError } from '@farfield/base'
import { parseAddress } from '../address'
import { generatedAt } from '../nodes/generation'
import type { Node } from '../nodes/node'
import { AWAY } from '../nodes/roster'
import { Straggler } from '../nodes/straggler'
import type { Realm } from '../realm'
import { makeResident, rootsOfChunk } from '../residence'
import { type Root, referenceAt } from '../roots'
import { adoptMementos } from '../saves/saved-mementos'
import { readPage } from './page'
import { enterSurplus } from './surplus'

/** Tells birth slots what became of their leaves while they were out of memory. */
function deliverMarks(realm: Realm, loaded: readonly Root[]): void {
  const { absentees, roots, tree, ledger } = realm
  for (const [key, { mark, isPart }] of absentees.marks) {
    if (!isPart && !loaded.some((root) => key.startsWith(root.key))) continue
    const birthplace = roots.birthplaceAt(parseAddress(key))
    if (absentees.isHomeStored(birthplace)) continue
    absentees.marks.delete(key)
    const { root, index, epoch } = birthplace
    const group = isPart ? null : tree.holderAt(root, index)
    // After a reset there is no page to say that the slot stopped refilling.
    group?.generate(group.rosterNow(), index - group.first, epoch)
    if (group && mark !== AWAY) ledger.enter('stored', root.leaf, generatedAt(realm, birthplace), null)
    const home = tree.homeOf(birthplace)
    home?.node.mark(home.slot, mark)
  }
  tree.flush()
}

/** Takes back the refills that an effect would have stopped, had its leaf been in memory. */
function restoreAwaited({ absentees, roots, tree }: Realm): void {
  for (const key of absentees.awaited) {
    const { root, index, epoch } = roots.birthplaceAt(parseAddress(key))
    if (root.isPagedOut) continue
    absentees.awaited.delete(key)
    const node = tree.holderAt(root, index)
    if (!node || node.rosterNow().isStored(index - node.first)) continue
    node.generate(node.rosterNow(), index - node.first, epoch)
    tree.touch({ node, slot: index - node.first })
  }
  tree.flush()
}

function deliverEffects({ absentees, effects, roots, tree }: Realm): void {
  const held = absentees.effects.map((sent) => ({ ...sent, birthplace: roots.birthplaceAt(parseAddress(sent.key)) }))
  const due = new Set(
    held.filter(({ birthplace }) => tree.locate(referenceAt(birthplace)) || !absentees.has(birthplace)),
  )
  absentees.effects = absentees.effects.filter((_, i) => !due.has(held[i]))
  effects.waiting = [...due, ...effects.waiting]
}

function adoptPage(realm: Realm, at: readonly number[], page: Uint8Array): Node[] {
  const { absentees, store } = realm
  const contents = readPage(realm, at, page)
  if (!contents) return []
  const twice = contents.mementos.find(({ key }) => store.get(key))
  if (twice) throw new FarfieldError(`It has ${twice.key}, which is elsewhere, so it is not the latest page.`)
  const nodes = adoptMementos(realm, contents.mementos, contents.schemaOf)
  absentees.bytes = Math.max(absentees.bytes - contents.bytes, 0)
  absentees.hash = (absentees.hash - contents.hash) >>> 0
  return nodes
}

/** It runs no listeners, and changes nothing if the page is refused. */
export function loadChunk(realm: Realm, at: readonly number[], page?: Uint8Array): void {
  const roots = rootsOfChunk(realm, at, false)
  const { absentees, store, tree } = realm
  let nodes: Node[] = []
  tree.flush()
  for (const root of roots) Object.assign(root, { isPagedOut: false, node: null })
  try {
    if (page !== undefined) nodes = adoptPage(realm, at, page)
  } catch (error) {
    for (const root of roots) Object.assign(root, { isPagedOut: true, node: null })
    if (!(error instanceof FarfieldError)) throw error
    throw new FarfieldError(`The page of the chunk at [${at.join(', ')}] is refused. ${error.message}`)
  }
  for (const root of roots) makeResident(realm, root)
  for (const node of nodes) {
    enterSurplus(realm, node, 'in')
    if (node instanceof Straggler) absentees.setStored(node.birthplace, false)
  }
  deliverMarks(realm, roots)
  restoreAwaited(realm)
  deliverEffects(realm)
  if (store.nextToForget(realm.time.now)) realm.hasOverdue = true
}
