import { FarfieldError, openSaved, type SavedData, type SavedValue, type Upgrade } from '@farfield/base'
import { parseAddress } from '../address'
import type { Leaf } from '../leaf'
import { CAUSES, COUNTS } from '../ledger'
import type { Population } from '../population'
import { type Realm, realmOf } from '../realm'
import { keyAt, leafAt } from '../roots'
import { readSchema, type Schema, saveSchema } from './kept-schema'
import { loadMementos } from './saved-mementos'
import { loadNode, saveNode } from './saved-nodes'

export function savePopulation(population: Population): SavedData {
  const { tree, roots, ledger, store, active, effects, planner, kinds, seed } = realmOf(population)
  tree.flush()
  const others = roots.all
    .filter((root) => !root.isResident && root.size !== root.fullSize)
    .sort((a, b) => (a.key < b.key ? -1 : 1))
  return {
    format: 'population',
    version: 1,
    seed,
    budget: population.budget,
    denied: planner.denied,
    ...Object.fromEntries(COUNTS.map((name) => [name, ledger[name]])),
    ledger: population.ledger(),
    kinds: Object.fromEntries(kinds.map((leaf) => [leaf.name, saveSchema(leaf)])),
    roots: [...roots.resident, ...others].map(({ key, size, isResident }) => ({ key, size, isResident })),
    store: store.save(),
    active: active.filter(({ isGone }) => !isGone).map(saveNode),
    effects: effects.waiting.map(({ birthplace, effect, amount }) => [keyAt(birthplace), effect.name, amount]),
  }
}

/** Lets go of every entity and all state. Roots keep their references, so those that the game holds stay right. */
export function emptyPopulation(population: Population): void {
  const { leaves, tree, store, active, effects, roots } = realmOf(population)
  try {
    for (const { node, slot } of leaves.listLive())
      if (node.roster?.entities[slot]) leaves.release(node, slot, 'unloaded')
  } finally {
    if (!active.some(({ live }) => live > 0)) {
      tree.clear()
      store.reset()
      active.length = 0
      effects.waiting = []
      roots.resident = []
      for (const root of roots.all) Object.assign(root, { isResident: false, size: root.fullSize })
    }
  }
}

function loadRoots({ roots }: Realm, saved: SavedValue): void {
  for (const entry of saved.list()) {
    const { kind, at, path } = parseAddress(entry.get('key').text())
    const root = roots.rootAt(kind, at)
    const isResident = entry.get('isResident').flag()
    if (path.length > 0 || root.isResident || (isResident && root.fullSize === 0))
      entry.get('key').refuse('that of a root, once')
    root.size = entry.get('size').integer(1, root.fullSize || 0xfffffffff)
    root.isResident = isResident
    if (isResident) roots.resident = [...roots.resident, root]
  }
}

function loadEffects({ roots, tree, effects }: Realm, saved: SavedValue): void {
  effects.waiting = saved.list().map((sent) => {
    const [key, name, amount] = sent.list(3)
    const birthplace = tree.checkBorn(roots.birthplaceAt(parseAddress(key.text())))
    const effect = effects.named(leafAt(birthplace), name.text()) ?? name.refuse("one of the population's effects")
    return { birthplace, effect, amount: amount.number() }
  })
}

/** The population must be empty, and its world loaded. Returns a function that tells listeners of the live leaves. */
export function loadPopulation(population: Population, saved: unknown, upgrade: Upgrade): () => void {
  const realm = realmOf(population)
  const { ledger, planner, events } = realm
  const data = openSaved(saved, 'population', 1)
  const count = (name: string): number => data.get(name).integer(0, Number.MAX_SAFE_INTEGER)
  const seed = data.get('seed').number()
  if (seed !== realm.seed)
    throw new FarfieldError(`This save is of a world with the seed ${seed}, but the game has ${realm.seed}.`)
  const schemas = new Map<Leaf, Schema>()
  const schemaOf = (leaf: Leaf): Schema => {
    if (!schemas.has(leaf)) schemas.set(leaf, readSchema(leaf, data.get('kinds').get(leaf.name), upgrade))
    return schemas.get(leaf) as Schema
  }

  population.budget = count('budget')
  planner.denied = count('denied')
  planner.now = realm.time.now
  for (const name of COUNTS) ledger[name] = count(name)
  for (const [name, account] of ledger.accounts) {
    for (const cause of CAUSES)
      account[cause] = data.get('ledger').has(name) ? data.get('ledger').get(name).get(cause).number() : 0
  }
  loadRoots(realm, data.get('roots'))
  loadMementos(realm, data.get('store').value, schemaOf)
  loadEffects(realm, data.get('effects'))
  const taken = new Set<number>()
  const bindings = data
    .get('active')
    .list()
    .flatMap((node) => loadNode(realm, node, schemaOf, taken))
  return () => {
    const failures = bindings
      .map((bind) => bind())
      .map((entity) => realm.leaves.holders[entity] && events.unfold.tell(entity, true))
    const failure = failures.find(Boolean)
    if (failure) throw failure.error
  }
}
