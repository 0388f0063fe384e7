import { createMementoStore, type MementoStore } from '@farfield/memento'
import type { World } from '@farfield/soa'
import type { Reference } from './address'
import { Absentees } from './chunks/absentees'
import { ChunkGrid } from './chunks/grid'
import { Effects } from './effects'
import { Events } from './events'
import type { Snapshot } from './inspect'
import type { Leaf } from './leaf'
import { Leaves } from './leaves'
import { Ledger } from './ledger'
import type { Node } from './nodes/node'
import { LONG_AGO } from './nodes/roster'
import { type PopulationOptions, type Rule, readRule } from './options'
import { Planner } from './planner'
import type { Population } from './population'
import { Roots } from './root-table'
import { Species } from './species'
import { Tree } from './tree'

export const REALM = Symbol('realm')

export const realmOf = (population: Population): Realm => (population as Population & { [REALM]: Realm })[REALM]

/** The state of one population, which its parts share. */
export class Realm {
  /** The scheduler's, once the population is installed. */
  time = { now: 0 }
  readonly seed: number
  readonly rule: Rule
  readonly roots: Roots
  readonly store: MementoStore
  readonly kinds: readonly Leaf[]
  readonly ledger: Ledger
  readonly events = new Events()
  readonly tree = new Tree(this)
  readonly absentees = new Absentees(this)
  /** Whether a page has brought in mementos whose time ran out meanwhile. */
  hasOverdue = false
  readonly leaves: Leaves
  readonly effects: Effects
  readonly planner: Planner
  /** The nodes that hold more than a cache, in the order that they came to. */
  readonly active: Node[] = []
  /** Leaves whose end is being told. Until it has been, what they carry can still be let out. */
  readonly leaving = new Map<Reference, Snapshot>()
  private readonly species: Map<Leaf, Species>
  private boxedNow: number | null = null

  constructor(
    readonly world: World,
    options: PopulationOptions,
  ) {
    const { root, kinds = [], chunks, seed, views, maxBytes, effects = [], catchUp } = options
    this.seed = seed
    this.rule = readRule(options.unfold)
    this.roots = new Roots(root ? [root, ...kinds] : kinds, seed, chunks && new ChunkGrid(chunks))
    this.store = createMementoStore({ maxBytes })
    this.kinds = [...this.roots.kinds.values()].filter((kind): kind is Leaf => !('leaf' in kind))
    this.species = new Map(this.kinds.map((leaf) => [leaf, new Species(leaf, world, this.roots)]))
    this.ledger = new Ledger(this.kinds)
    this.leaves = new Leaves(this, catchUp)
    this.effects = new Effects(this, effects)
    this.planner = new Planner(this, views)
  }

  /** `time.now`, from a field that may hold null. V8 keeps that boxed, so passing it to each node allocates nothing. */
  get now(): number {
    if (this.boxedNow !== this.time.now) this.boxedNow = this.time.now
    return this.boxedNow
  }

  speciesOf(leaf: Leaf): Species {
    return this.species.get(leaf) as Species
  }

  activate(node: Node): void {
    if (node.isActive) return
    node.isActive = true
    // Whether it was still cached from an earlier visit must make no difference.
    node.isSeen = false
    node.significance = node.wanted = node.granted = 0
    node.watchedUntil = node.lastDwellEnds = node.staysFoldedUntil = LONG_AGO
    this.active.push(node)
    this.restartForgetting(node)
  }

  /** A memento can be forgotten only while its node isn't active, counting from when it last was. */
  restartForgetting(node: Node): void {
    if (node.species.leaf.forget && this.store.get(node.key)) this.tree.markDirty(node)
  }
}
