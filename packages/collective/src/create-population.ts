import { FarfieldError } from '@farfield/base'
import { queryOf, type Table, type World } from '@farfield/soa'
import { parseAddress, type Reference } from './address'
import { carriedBy } from './cargo'
import { listReferences, takeCensus } from './census'
import { change } from './change'
import { loadChunk } from './chunks/load'
import { unloadChunk } from './chunks/unload'
import type { Collective } from './definitions'
import { explainLeaf } from './explanation'
import { remove } from './fates'
import { reset } from './forgetting'
import { inspect, locateNow, type Snapshot } from './inspect'
import type { Kept, Leaf } from './leaf'
import { Deviation } from './leaves'
import { Listing } from './listing'
import { groupOf, holderOf, place } from './live'
import { board, checkNotStored, joinGroup, locateLiving, prepareBirth, split } from './moves'
import type { Group, GroupNode } from './nodes/group'
import { type PopulationOptions, readRule } from './options'
import { pin, unpin } from './pins'
import type { Population } from './population'
import { REALM, Realm } from './realm'
import { addRoot, checkUnchunked, removeRoot } from './residence'
import { addressAt, keyAt, referenceAt } from './roots'
import { GroupSearch, LeafSearch } from './search'
import { merge, take } from './stacks'
import { hashState } from './state-hash'
import { survey } from './survey'
import { addSystems, checkBudget } from './systems'

export function createPopulation(world: World, options: PopulationOptions): Population {
  const { root, size, at = [], kinds = [], chunks } = options
  if (!root && !chunks && kinds.length === 0)
    throw new FarfieldError('A population needs a root, chunks, or kinds to add later.')
  const realm = new Realm(world, options)
  const { roots, tree, leaves, effects } = realm
  const groupSearch = new GroupSearch(realm)
  const leafSearch = new LeafSearch(realm)
  const listings = new WeakMap<Table, Listing>()

  const population: Population & { [REALM]: Realm } = {
    [REALM]: realm,
    name: options.name ?? [(root ?? chunks?.roots[0] ?? kinds[0]).name, ...at].join(' '),
    world,
    kinds: realm.kinds,
    unfold: realm.rule,
    budget: checkBudget(options.budget),
    retune: (changes) => void Object.assign(realm.rule, readRule({ ...realm.rule, ...changes, ease: realm.rule.ease })),
    ...realm.events.subscriptions,
    install: (scheduler) => addSystems(scheduler, realm, population),
    uninstall: () =>
      change(realm, () => {
        for (const { node, slot } of leaves.listLive()) leaves.fold(node, slot, 'unloaded')
      }),
    addRoot: (kind, coordinates, leafCount = kind.leaves) =>
      addRoot(realm, checkUnchunked(realm, kind), coordinates, leafCount),
    removeRoot: (kind, coordinates) => change(realm, () => removeRoot(realm, checkUnchunked(realm, kind), coordinates)),
    chunks: chunks ? { size: chunks.size, axes: chunks.axes ?? 'xz' } : null,
    loadChunk: (coordinates, page) => loadChunk(realm, coordinates, page),
    unloadChunk: (coordinates, keep) => unloadChunk(realm, coordinates, keep),

    place: (entity) => place(realm, entity),
    groupOf: <Traits>(entity: number, kind: Collective<Traits>) => groupOf(realm, entity, kind) as Group<Traits>,
    referenceTo(leaf) {
      if (typeof leaf === 'number') return holderOf(realm, leaf).referenceAt(leaves.slots[leaf])
      return referenceAt(tree.checkBorn(roots.birthplaceAt(typeof leaf === 'string' ? parseAddress(leaf) : leaf)))
    },
    addressOf: (reference) => addressAt(tree.checkBorn(roots.birthplaceOf(reference))),
    textOf: (reference) => keyAt(tree.checkBorn(roots.birthplaceOf(reference))),
    inspect<K>(reference: Reference, kind?: Leaf<K>) {
      const leaf = inspect(realm, reference)
      return leaf && leaf.kind === (kind ?? leaf.kind) ? (leaf as Snapshot<K>) : null
    },
    explain: (reference) => explainLeaf(realm, reference),

    send: (reference, effect, amount = 1) => effects.send(reference, effect, amount),
    sendWithin(centre, radius, effect, amount = 1) {
      const found: Reference[] = []
      effects.check(effect, amount)
      leafSearch.run(centre, radius, found, effect.kind)
      for (const reference of found) effects.send(reference, effect, amount)
      return found.length
    },
    withinRadius: (centre, radius, out, kind) => leafSearch.run(centre, radius, out, kind),
    visit(kind, centre, radius, when, visitor) {
      roots.checkKnown(kind)
      groupSearch.run(kind, centre, radius, when, visitor as (group: unknown) => void)
    },
    list(view, when, table, kind = realm.kinds[0]) {
      roots.checkKnown(kind)
      if (listings.get(table)?.leaf !== kind) listings.set(table, new Listing(realm, table, kind))
      return (listings.get(table) as Listing).run(view, when)
    },
    survey: (view, when, surveyor) => survey(realm, view, when, surveyor),

    pin: (reference) => pin(realm, reference),
    unpin: (reference) => change(realm, () => unpin(realm, reference)),
    touch: (reference) => change(realm, () => tree.touch(locateLiving(realm, reference))),
    split: (reference, motion) => split(realm, reference, motion),
    join: (reference, host) =>
      change(realm, () =>
        typeof host === 'number' ? board(realm, reference, host) : joinGroup(realm, reference, host as GroupNode),
      ),
    carriedBy: (reference) => carriedBy(realm, reference),
    create: (kind, motion, kept = {}) => prepareBirth(realm, kind, motion, kept as Kept)(),
    retire: (reference) =>
      change(realm, () => {
        const spot = locateNow(realm, reference)
        if (spot) remove(realm, spot, 'retired')
        else checkNotStored(realm, reference)
      }),
    take: (stack, count, motion) => change(realm, () => take(realm, stack, count, motion)),
    merge: (from, into) => change(realm, () => merge(realm, from, into)),
    reset: () => change(realm, () => reset(realm)),

    census: () => takeCensus(realm),
    ledger: () => Object.fromEntries([...realm.ledger.accounts].map(([name, account]) => [name, { ...account }])),
    references: ({ withRemoved = false } = {}) => listReferences(realm, withRemoved),
    hash: () => hashState(realm),
  }

  if (root) population.addRoot(root, at, size)
  // Removing a live leaf's entity by any other means is its death.
  queryOf(world, [Deviation]).onExit((entity) => {
    const node = leaves.holders[entity]
    const slot = leaves.slots[entity]
    if (node?.roster?.entities[slot] === entity)
      change(realm, () => remove(realm, { node, slot }, 'died', { isDespawning: true }))
  })
  return population
}
