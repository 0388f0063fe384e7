import { checkInteger, FarfieldError, type Point, type View } from '@farfield/base'
import type { Quota } from '@farfield/lod'
import { addSystem, type Plugin, type Scheduler } from '@farfield/scheduler'
import { queryOf, storageOf, type Table, type World } from '@farfield/soa'
import { type Address, AddressSpace, type Reference } from './address'
import type { Collective, Leaf } from './definitions'
import { type Effect, Effects } from './effects'
import { Events, type PopulationEvents } from './events'
import { explainLeaf, type LeafExplanation } from './explanation'
import type { Group, Node } from './group'
import { type Snapshot, snapshotOf } from './inspect'
import { Deviation, Leaves } from './leaves'
import { Listing } from './listing'
import { type PopulationOptions, readRule, type UnfoldRule } from './options'
import { Perception } from './perception'
import { Planner } from './planner'
import { GroupSearch, LeafSearch } from './search'
import { hashState } from './state-hash'
import { Transitions } from './transitions'
import { Tree } from './tree'

/** Counts of leaves. `implicit`, `live`, `folded` and `dead` add up to `total`. */
export interface Census {
  total: number
  implicit: number
  live: number
  folded: number
  dead: number
  /** Wanted in the last step, but over the budget. */
  denied: number
  pinned: number
  peakLive: number
  folds: number
  unfolds: number
  /** Keys included. */
  mementoBytes: number
}

/** Every leaf under one root. Add it to a scheduler with `addPlugin`, and it unfolds those that matter. */
export interface Population<Name extends string = string> extends Plugin, PopulationEvents<Name> {
  readonly world: World
  readonly kinds: readonly Leaf[]
  readonly unfold: Required<UnfoldRule>
  /** The most leaves that may be live. A change takes effect in the next step. */
  budget: number
  census(): Census
  /** Every leaf, dead or alive. There may be billions. */
  references(): Iterable<Reference>
  explain(reference: Reference): LeafExplanation
  /**
   * Sets a live leaf's position, velocity and orientation from its slot and `Deviation`. Call it on each tick.
   * Returns how much of the deviation shows, which falls from 1 to 0 as the leaf eases out to fold.
   */
  place(entity: number): number
  /** A live leaf's ancestor of that kind. */
  groupOf<Traits>(entity: number, kind: Collective<Traits>): Group<Traits>
  referenceTo(leaf: Address | number): Reference
  addressOf(reference: Reference): Address
  /** The leaf as it is now, or null if it is dead. */
  inspect(reference: Reference): Snapshot<Name> | null
  /** Queues an effect for the `effects` phase. It reaches the leaf whether or not that is live by then. */
  send(reference: Reference, effect: Effect<Name>, amount: number): void
  /** Writes references to the leaves that touch a sphere, live or not. Returns how many, even if `out` is short. */
  withinRadius(centre: Point, radius: number, out: Float64Array): number
  /** Calls `visitor` on each collective of a kind that may touch a sphere at `time`. It unfolds nothing. */
  visit<Traits>(
    kind: Collective<Traits>,
    centre: Point,
    radius: number,
    time: number,
    visitor: (group: Group<Traits>) => void,
  ): void
  /**
   * Fills a table with the leaves of each collective that the view may see at `time`, live or not. The table needs
   * `Position`, `Orientation`, `Listed` and the kept component. Returns how many there are, even if it is short.
   */
  list(view: View, time: number, table: Table): number
  /** Equal for equal mementos and live leaves. */
  hash(): number
}

const SECONDS_BETWEEN_SWEEPS = 2

const checkBudget = (budget: number): number =>
  checkInteger("A population's budget", budget, 0, Number.MAX_SAFE_INTEGER)

export function createPopulation<Name extends string>(
  world: World,
  options: PopulationOptions<Name>,
): Population<Name> {
  const { root, size = root.leaves, at = [], seed, views } = options
  const rule = readRule(options.unfold)
  const storage = storageOf(world)
  const addresses = new AddressSpace(
    root,
    [...at],
    checkInteger(`The size of ${root.name}`, size, 1, root.leaves),
    seed,
  )
  const tree = new Tree(root, addresses)
  const events = new Events()
  const leaves = new Leaves(world, tree, rule.ease, events, options.catchUp)
  const planner = new Planner(tree, new Perception(views, root.leaf, rule.unseen), rule.ladder)
  const transitions = new Transitions(tree, leaves, rule.dwell, rule.perStep)
  const effects = new Effects(tree, leaves, events)
  const groupSearch = new GroupSearch(tree)
  const leafSearch = new LeafSearch(tree, leaves)
  const listings = new WeakMap<Table, Listing>()
  const budget: Quota = { limit: checkBudget(options.budget), margin: rule.margin }
  let time = { now: 0 }
  let nextSweep = 0

  queryOf(world, [Deviation]).onExit((entity) => effects.onRemoval(entity, time.now))

  /** Other entities may have taken some of the world's capacity. */
  const room = (): number =>
    Math.min(checkBudget(population.budget), leaves.ledger.live + storage.rows - 1 - storage.count)

  function plan(): void {
    if (time.now >= nextSweep) {
      tree.sweep(planner.active)
      nextSweep = time.now + SECONDS_BETWEEN_SWEEPS
    }
    budget.limit = room()
    planner.plan(time.now, budget)
  }

  function transition(limit: number): void {
    transitions.run(planner.active, time.now, limit)
    const { unstorable } = leaves
    if (!unstorable) return
    leaves.unstorable = null
    const { path } = addresses.addressOf(unstorable.reference)
    throw new FarfieldError(
      `${unstorable.error.message} So ${root.leaf.name} ${path.join('/')} folded with the value that it last kept.`,
    )
  }

  function holderOf(entity: number): Node {
    const node = leaves.holders[entity]
    if (!node) throw new FarfieldError(`Entity ${entity} is not a live ${root.leaf.name} of this ${root.name}.`)
    return node
  }

  function checkKind(kind: Collective): void {
    let own: Collective = root
    while (own !== kind && 'leaf' in own.member) own = own.member
    if (own !== kind) throw new FarfieldError(`There is no ${kind.name} in a ${root.name}.`)
  }

  const population: Population<Name> = {
    name: [root.name, ...at].join(' '),
    world,
    kinds: [root.leaf],
    unfold: { ...options.unfold, ...rule },
    budget: options.budget,
    ...events.subscriptions,
    *references() {
      for (let reference = 0; reference < size; reference++) yield reference
    },
    explain: (reference) => explainLeaf(tree, planner, addresses.check(reference)),
    install(scheduler: Scheduler) {
      const { name } = population
      time = scheduler.time
      addSystem(scheduler, plan, { name: `plan ${name}`, phase: 'plan' })
      addSystem(scheduler, () => transition(Math.min(budget.limit, room())), {
        name: `unfold ${name}`,
        phase: 'transition',
      })
      addSystem(scheduler, () => effects.apply(time.now), { name: `affect ${name}`, phase: 'effects' })
    },
    uninstall() {
      for (const node of planner.active) node.granted = 0
      transition(0)
    },
    census() {
      const { ledger } = leaves
      tree.store()
      const implicit = size - ledger.live - ledger.folded - ledger.dead
      return { total: size, implicit, ...ledger, denied: planner.denied, pinned: 0, mementoBytes: tree.mementoBytes }
    },
    place: (entity) => leaves.place(entity, holderOf(entity), time.now),
    groupOf<Traits>(entity: number, kind: Collective<Traits>) {
      let node: Node | null = holderOf(entity)
      while (node && node.kind !== kind) node = node.parent
      if (!node) checkKind(kind)
      node?.poseAt(time.now)
      return node as Group<Traits>
    },
    referenceTo: (leaf) =>
      typeof leaf === 'number' ? holderOf(leaf).first + leaves.slots[leaf] : addresses.referenceTo(leaf),
    addressOf: (reference) => addresses.addressOf(addresses.check(reference)),
    inspect(reference) {
      const node = tree.holderOf(addresses.check(reference))
      if (!node) return null
      const roster = tree.rosterOf(node)
      const slot = reference - node.first
      leaves.catchUp(roster, slot)
      return roster.isDead[slot] ? null : snapshotOf(leaves, node, roster, slot, time.now)
    },
    send: (reference, effect, amount) => effects.send({ reference: addresses.check(reference), effect, amount }),
    withinRadius: (centre, radius, out) => leafSearch.run(centre, radius, time.now, out),
    visit(kind, centre, radius, when, visitor) {
      checkKind(kind)
      groupSearch.run(kind, centre, radius, when, visitor as (group: Group<unknown>) => void)
    },
    list(view, when, table) {
      if (!listings.has(table)) listings.set(table, new Listing(tree, leaves, table))
      return (listings.get(table) as Listing).run(view, when)
    },
    hash: () => hashState(tree, leaves, planner.active),
  }
  return population
}
