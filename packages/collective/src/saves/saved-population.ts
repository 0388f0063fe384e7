import { openSaved, type SavedData, type SavedValue } from '@farfield/base'
import { parseAddress } from '../address'
import { CAUSES, COUNTS } from '../ledger'
import type { Population } from '../population'
import { type Realm, realmOf } from '../realm'
import { makeResident } from '../residence'
import { keyAt } from '../roots'
import { saveSchema, schemasOf } from './kept-schema'
import type { GameUpgrade } from './migration'
import { loadAbsentees, readEffect, saveAbsentees } from './saved-absentees'
import { adoptMementos, readMementos } from './saved-mementos'
import { loadNode, saveNode } from './saved-nodes'
import { checkWorld, saveWorldShape } from './saved-shapes'

export function savePopulation(population: Population): SavedData {
  const realm = realmOf(population)
  const { tree, roots, ledger, store, active, effects, planner, kinds, time } = realm
  tree.flush()
  const others = roots.all
    .filter((root) => !root.isResident && root.size !== root.fullSize)
    .sort((a, b) => (a.key < b.key ? -1 : 1))
  return {
    format: 'population',
    version: 1,
    ...saveWorldShape(realm),
    budget: population.budget,
    denied: planner.denied,
    ...Object.fromEntries(COUNTS.map((name) => [name, ledger[name]])),
    ledger: population.ledger(),
    kinds: Object.fromEntries(kinds.map((leaf) => [leaf.name, saveSchema(leaf)])),
    roots: [...roots.resident, ...others].map(({ key, size, isResident }) => ({ key, size, isResident })),
    store: store.save(),
    active: active.filter(({ isGone }) => !isGone).map((node) => saveNode(node, time.now)),
    effects: effects.waiting.map(({ birthplace, effect, amount }) => [keyAt(birthplace), effect.name, amount]),
    ...(roots.chunks && { paged: saveAbsentees(realm) }),
  }
}

/** Ends every live leaf's entity. All else stays, for the listeners that hear of other entities going. */
export function unloadLeaves(population: Population, attempt: (tell: () => void) => void): void {
  const { leaves } = realmOf(population)
  // A listener may move a leaf that has yet to go.
  for (let live = leaves.listLive(); live.length > 0; live = leaves.listLive()) {
    for (const { node, slot } of live)
      if (node.roster?.entities[slot]) attempt(() => leaves.release(node, slot, 'unloaded'))
  }
}

/** Roots keep their references, so those that the game holds stay right. */
function empty({ tree, store, active, effects, roots }: Realm): void {
  tree.clear()
  store.reset()
  active.length = 0
  effects.waiting = []
  roots.resident = []
  for (const root of roots.all)
    Object.assign(root, { isResident: false, isPagedOut: roots.isChunked(root.kind), size: root.fullSize })
}

/** For a load that failed. Nobody has heard of its leaves, so nobody hears of them going. */
export function abandonLeaves(population: Population): void {
  const { leaves, ledger } = realmOf(population)
  for (const { node, slot } of leaves.listLive()) leaves.unbind(node, slot)
  leaves.holders.fill(null)
  ledger.live = 0
}

function loadRoots(realm: Realm, saved: SavedValue): void {
  const { roots } = realm
  roots.resident = saved.list().flatMap((entry) => {
    const { kind, at } = parseAddress(entry.get('key').text())
    const root = roots.rootAt(kind, at)
    const isResident = entry.get('isResident').flag()
    if (root.key !== entry.get('key').value || root.isResident || (isResident && root.fullSize === 0))
      entry.get('key').refuse('that of a root, once')
    root.size = entry.get('size').integer(1, root.fullSize || 0xfffffffff)
    root.isResident = isResident
    return isResident ? [root] : []
  })
  // The game may have given chunks another kind of root since.
  for (const { at } of roots.resident.filter(({ kind }) => roots.isChunked(kind))) {
    for (const root of roots.chunks?.roots.map(({ name }) => roots.rootAt(name, at)) ?? []) {
      root.isPagedOut = false
      if (!root.isResident) makeResident(realm, root)
    }
  }
}

/** An account has the name of its field, so it follows that through renames. */
function loadAccounts({ kinds, ledger }: Realm, data: SavedValue, upgrade: GameUpgrade): void {
  const saved = data.get('ledger')
  for (const [name, account] of ledger.accounts) {
    const components = kinds
      .filter((leaf) => leaf.conserve.includes(name) && data.get('kinds').has(leaf.name))
      .map((leaf) => data.get('kinds').get(leaf.name).get('component').text())
    const old = saved.keys().find((key) => components.some((component) => upgrade.fieldOf(component, key) === name))
    for (const cause of CAUSES)
      account[cause] =
        old !== undefined && (cause !== 'stored' || saved.get(old).has(cause)) ? saved.get(old).get(cause).number() : 0
  }
}

/** Refuses a save of another world. It changes nothing. */
export function checkPopulation(population: Population, saved: unknown): void {
  checkWorld(realmOf(population), openSaved(saved, 'population', 1))
}

/** Replaces all its state. It must have no live leaves, and its world must be loaded. */
export function loadPopulation(
  population: Population,
  saved: unknown,
  upgrade: GameUpgrade,
  isTaken: (entity: number) => boolean,
): void {
  const realm = realmOf(population)
  const { ledger, planner } = realm
  const data = openSaved(saved, 'population', 1)
  const count = (name: string): number => data.get(name).integer(0, Number.MAX_SAFE_INTEGER)
  const schemaOf = schemasOf(data.get('kinds'), upgrade)

  empty(realm)
  population.budget = count('budget')
  planner.denied = count('denied')
  planner.now = realm.time.now
  for (const name of COUNTS) ledger[name] = count(name)
  loadAccounts(realm, data, upgrade)
  loadRoots(realm, data.get('roots'))
  if (realm.roots.chunks) loadAbsentees(realm, data.get('paged'))
  adoptMementos(realm, readMementos(realm, data.get('store').value, schemaOf), schemaOf)
  realm.effects.waiting = data
    .get('effects')
    .list()
    .map((sent) => readEffect(realm, sent))
  for (const node of data.get('active').list()) loadNode(realm, node, schemaOf, isTaken)
  realm.tree.flush()
}
