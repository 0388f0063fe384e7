import { checkInteger, FarfieldError } from '@farfield/base'
import { addSystem, type Scheduler } from '@farfield/scheduler'
import { queryOf, storageOf, type Table, type World } from '@farfield/soa'
import { parseAddress, type Reference } from './address'
import { listReferences, takeCensus } from './census'
import type { Collective } from './definitions'
import { explainLeaf } from './explanation'
import { passengersOf, remove } from './fates'
import { forgetDue, reset } from './forgetting'
import { inspect, locateNow, motionOf, type Snapshot } from './inspect'
import type { Kept, Leaf } from './leaf'
import { Deviation } from './leaves'
import { Listing } from './listing'
import { board, joinGroup, locateLiving, prepareBirth, relocate, split } from './moves'
import { freeAnchor } from './nodes/anchor'
import { type Group, GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { DEAD, NEVER } from './nodes/roster'
import { Straggler } from './nodes/straggler'
import type { PopulationOptions } from './options'
import { pin, unpin } from './pins'
import type { Population } from './population'
import { REALM, Realm } from './realm'
import { addRoot, removeRoot } from './residence'
import { addressAt, keyAt, referenceAt } from './roots'
import { GroupSearch, LeafSearch } from './search'
import { merge, take } from './stacks'
import { hashState } from './state-hash'
import { Transitions } from './transitions'

const SECONDS_BETWEEN_SWEEPS = 2

const checkBudget = (budget: number): number =>
  checkInteger("A population's budget", budget, 0, Number.MAX_SAFE_INTEGER)

function throwIfUnstorable({ leaves, roots }: Realm): void {
  const { unstorable } = leaves
  if (!unstorable) return
  leaves.unstorable = null
  const key = keyAt(roots.birthplaceOf(unstorable.reference))
  throw new FarfieldError(`${unstorable.error.message} So ${key} folded with the value that it last kept.`)
}

function addSystems(scheduler: Scheduler, realm: Realm, population: Population): void {
  const { name } = population
  const storage = storageOf(realm.world)
  const transitions = new Transitions(realm)
  const quota = { limit: 0, capacity: 0, margin: realm.rule.margin }
  /** Other entities may have taken some of the world's capacity. */
  const capacity = (): number => realm.ledger.live + storage.rows - 1 - storage.count
  let sweptAt = 0

  function plan(): void {
    // A load can move time either way.
    if (Math.abs(realm.time.now - sweptAt) >= SECONDS_BETWEEN_SWEEPS) {
      realm.tree.sweep()
      sweptAt = realm.time.now
    }
    quota.limit = checkBudget(population.budget)
    quota.capacity = capacity()
    realm.planner.plan(quota)
  }

  function transition(): void {
    forgetDue(realm)
    transitions.run(Math.min(quota.limit, checkBudget(population.budget), capacity()), capacity())
    throwIfUnstorable(realm)
  }

  realm.time = scheduler.time
  addSystem(scheduler, plan, { name: `plan ${name}`, phase: 'plan' })
  addSystem(scheduler, transition, { name: `unfold ${name}`, phase: 'transition' })
  addSystem(scheduler, () => realm.effects.apply(), { name: `affect ${name}`, phase: 'effects' })
}

function holderOf({ leaves }: Realm, entity: number): Node {
  const node = leaves.holders[entity]
  if (!node) throw new FarfieldError(`Entity ${entity} is not a live leaf of this population.`)
  return node
}

function place(realm: Realm, entity: number): number {
  const { leaves, time } = realm
  const node = holderOf(realm, entity)
  const slot = leaves.slots[entity]
  const splits =
    node.species.leaf.pastStray === 'split' && leaves.hasStrayed(entity, node) && node.roster?.foldsAt[slot] === NEVER
  const shown = leaves.place(entity, node, slot, time.now, !splits)
  if (splits) relocate(realm, { node, slot }, freeAnchor(motionOf(realm, { node, slot }), time.now))
  return shown
}

function groupOf(realm: Realm, entity: number, kind: Collective): GroupNode {
  const ancestorOf = (node: GroupNode | null): GroupNode | null =>
    !node || node.kind === kind ? node : ancestorOf(node.parent)
  const holder = holderOf(realm, entity)
  let group =
    holder instanceof GroupNode && holder.kind === kind
      ? holder
      : ancestorOf(holder instanceof Straggler ? holder.group : (holder as GroupNode))
  if (!group && holder instanceof Straggler && holder.birthplace.root.kinds.length > 0) {
    group = ancestorOf(realm.tree.holderEvenIfDead(holder.birthplace.root, holder.birthplace.index))
  }
  if (!group) throw new FarfieldError(`Entity ${entity} is in no ${kind.name}.`)
  group.poseAt(realm.time.now)
  return group
}

function carriedBy(realm: Realm, reference: Reference): Reference[] {
  const birthplace = realm.roots.birthplaceOf(reference)
  if (!realm.leaving.has(reference) && !realm.tree.locate(reference)) return []
  const hold = birthplace.part < 0 && birthplace.root.leaf.parts ? realm.tree.holdOf(birthplace) : null
  const parts = hold
    ? [...hold.rosterNow().marks.keys()].filter((slot) => hold.marks[slot] < DEAD).map((slot) => ({ node: hold, slot }))
    : []
  return [...parts, ...passengersOf(realm, keyAt(birthplace))].map(({ node, slot }) => node.referenceAt(slot))
}

export function createPopulation(world: World, options: PopulationOptions): Population {
  const { root, size, at = [], kinds = [] } = options
  if (!root && kinds.length === 0) throw new FarfieldError('A population needs a root, or kinds to add later.')
  const realm = new Realm(world, options)
  const { roots, tree, leaves, effects } = realm
  const groupSearch = new GroupSearch(realm)
  const leafSearch = new LeafSearch(realm)
  const listings = new WeakMap<Table, Listing>()

  /** Leaves the store up to date, whatever listeners throw. */
  function change(run: () => void): void {
    try {
      run()
    } finally {
      tree.flush()
    }
    throwIfUnstorable(realm)
  }

  const population: Population & { [REALM]: Realm } = {
    [REALM]: realm,
    name: options.name ?? [(root ?? kinds[0]).name, ...at].join(' '),
    world,
    kinds: realm.kinds,
    unfold: realm.rule,
    budget: checkBudget(options.budget),
    ...realm.events.subscriptions,
    install: (scheduler) => addSystems(scheduler, realm, population),
    uninstall: () =>
      change(() => {
        for (const { node, slot } of leaves.listLive()) leaves.fold(node, slot, 'unloaded')
      }),
    addRoot: (kind, coordinates, leafCount = kind.leaves) => addRoot(realm, kind, coordinates, leafCount),
    removeRoot: (kind, coordinates) => change(() => removeRoot(realm, kind, coordinates)),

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

    pin: (reference) => pin(realm, reference),
    unpin: (reference) => unpin(realm, reference),
    touch: (reference) => change(() => tree.touch(locateLiving(realm, reference))),
    split: (reference, motion) => split(realm, reference, motion),
    join: (reference, host) =>
      change(() =>
        typeof host === 'number' ? board(realm, reference, host) : joinGroup(realm, reference, host as GroupNode),
      ),
    carriedBy: (reference) => carriedBy(realm, reference),
    create: (kind, motion, kept = {}) => prepareBirth(realm, kind, motion, kept as Kept)(),
    retire: (reference) =>
      change(() => {
        const spot = locateNow(realm, reference)
        if (spot) remove(realm, spot, 'retired')
      }),
    take: (stack, count, motion) => take(realm, stack, count, motion),
    merge: (from, into) => merge(realm, from, into),
    reset: () => change(() => reset(realm)),

    census: () => takeCensus(realm),
    ledger: () => Object.fromEntries([...realm.ledger.accounts].map(([name, account]) => [name, { ...account }])),
    references: () => listReferences(realm),
    hash: () => hashState(realm),
  }

  if (root) population.addRoot(root, at, size)
  // Removing a live leaf's entity by any other means is its death.
  queryOf(world, [Deviation]).onExit((entity) => {
    const node = leaves.holders[entity]
    const slot = leaves.slots[entity]
    if (node?.roster?.entities[slot] === entity)
      change(() => remove(realm, { node, slot }, 'died', { isDespawning: true }))
  })
  return population
}
