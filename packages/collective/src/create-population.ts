import { brand, FarfieldError } from '@farfield/base'
import { removePlugin, type Scheduler } from '@farfield/scheduler'
import { queryOf, storageOf, type Table, type World } from '@farfield/soa'
import { addressOf, nameOf } from './address/root'
import { GROUP } from './address/spans'
import { Arrivals } from './changes/arrivals'
import { adopt, create } from './changes/births'
import { part } from './changes/coasting'
import { createGroup, dissolve, mergeGroups, splitGroup, travelTogether } from './changes/collectives'
import { Effects } from './changes/effects'
import { remove } from './changes/fates'
import { board, joinGroup, sendHome, split, travel } from './changes/moves'
import { pin, unpin } from './changes/pins'
import { addRoot, removeRoot } from './changes/residence'
import { merge, take } from './changes/stacks'
import { createCore } from './core'
import { isOfKind, refuseIfDefinedAgain } from './definitions/again'
import { type Collective, isCollective, type Kind } from './definitions/collective'
import type { Effect } from './definitions/effect'
import type { Kept } from './definitions/kept'
import type { Reference } from './definitions/reference'
import { Forgetting } from './lifetime/forgetting'
import { reset } from './lifetime/reset'
import { LONG_AGO } from './membership/things'
import { Deviation } from './motion/placement'
import { Denials } from './observer/denials'
import { checkBudget, readTuning } from './observer/tuning'
import { Absentees } from './paging/absentees'
import { ChunkGrid } from './paging/grid'
import { loadChunk } from './paging/load'
import { type Pager, voidPages } from './paging/pager'
import { unloadChunk } from './paging/unload'
import type { Population, PopulationOptions } from './population'
import { listReferences, readLedger, takeCensus } from './queries/census'
import { explainLeaf } from './queries/explanation'
import { faceOf, findGroup, groupOf, referenceOf } from './queries/group'
import {
  carriedBy,
  checkNotStored,
  checkOwned,
  findLiving,
  findNow,
  locate,
  memberOf,
  snapshotOf,
} from './queries/inspect'
import { Listing } from './queries/listing'
import { GroupSearch, LeafSearch } from './queries/search'
import { hashState, hashValues } from './queries/state-hash'
import { Survey } from './queries/survey'
import { Store } from './record/store'
import { empty, INSIDE, type Inside } from './saves/state'
import { addSystems } from './systems'

function hashPages({ core, absentees }: Pager): number {
  const textOf = (reference: Reference): string => nameOf(core.roots.decode(reference))
  const waiting = absentees.all.flatMap(({ effects, awaited }) => [
    ...awaited.map(textOf),
    ...effects.flatMap(({ reference, effect, data }) => [textOf(reference), effect.name, JSON.stringify(data)]),
  ])
  return absentees.hash + (waiting.length > 0 ? hashValues(waiting) : 0)
}

/** Makes a population in a world. It is a plugin, so add it to a scheduler. `createSimulation` does both for you. */
export function createPopulation(world: World, options: PopulationOptions): Population {
  const { root = [], size, at = [], kinds = [], chunks, seed, views = [], unfold = {}, legal, catchUp } = options
  const firstRoots = [root].flat()
  if (firstRoots.length === 0 && !chunks && kinds.length === 0)
    throw new FarfieldError('A population needs a root, chunks, or kinds to add later.')
  if (firstRoots.length > 1 && size !== undefined)
    throw new FarfieldError(
      `A size is for one root, but there are ${firstRoots.length}. Give each the count that it needs.`,
    )
  const name = options.name ?? [(firstRoots[0] ?? chunks?.roots[0] ?? kinds[0]).name, ...at].join(' ')
  const settings = { budget: checkBudget("A population's", options.budget ?? storageOf(world).rows - 1) }
  const grid = chunks && new ChunkGrid(chunks)
  const core = createCore(world, {
    kinds: [...firstRoots, ...kinds],
    chunked: grid?.roots ?? [],
    seed,
    views,
    unfold,
    legal,
    catchUp,
  })
  const { roots, members, leaves, events, clock, tuning, observers, placement, planner } = core
  const effects = new Effects(core, options.effects ?? [])
  const forgetting = new Forgetting(core, options.maxBytes)
  const arrivals = new Arrivals(core)
  const pager = grid ? { core, grid, effects, forgetting, absentees: new Absentees(core, effects) } : null
  const inside: Inside = {
    name,
    firstRoots: firstRoots.map((kind) => ({ kind, at })),
    core,
    effects,
    forgetting,
    pager,
    settings,
    firstTuning: { ...tuning },
    parked: new Map(),
  }
  const [groupSearch, leafSearch] = [new GroupSearch(core), new LeafSearch(core)]
  const denials = new Denials(core.rater, members, core.space, roots, leaves.pinned)
  const listings = new WeakMap<Table, Listing>()
  let scheduler: Scheduler | null = null
  let stopWatching: (() => void) | undefined

  // The world knows of the population only while it has entities there, so one that is dropped is collected.
  leaves.bound.add(() => {
    stopWatching ??= queryOf(world, [Deviation]).onExit((entity) => {
      const member = core.byEntity[entity]
      // Removing a live leaf's entity by any other means is its death.
      if (member?.entity === entity) events.change(() => remove(core, member, 'died', { isDespawning: true }))
    })
  })
  observers.added.add((observer) => {
    inside.parked.get(observer.name)?.(observer)
    inside.parked.delete(observer.name)
  })
  leaves.parting.add((member) => part(core, member))

  function change<Result>(run: () => Result): Result {
    if (events.depth === 0) members.trim(planner.now)
    return events.change(run)
  }

  function clear(run: () => void): void {
    leaves.clearing.tellOrThrow(true)
    try {
      run()
    } finally {
      leaves.clearing.tellOrThrow(false)
    }
  }

  function paging(): Pager {
    if (pager) return pager
    throw new FarfieldError('This population has no chunks. Pass chunks to createPopulation.')
  }

  function unchunked(kind: Collective): Collective {
    if (!roots.chunked.includes(kind)) return kind
    throw new FarfieldError(`Each ${kind.name} comes and goes with its chunk. Use loadChunk and unloadChunk.`)
  }

  const isGroup = (reference: Reference): boolean => roots.originOf(reference).part === GROUP
  const referenceTo: Population['referenceTo'] = (thing) =>
    typeof thing === 'number' ? memberOf(core, thing).reference : roots.referenceAt(roots.originAt(thing))

  function foldAll(): void {
    try {
      change(() => {
        for (const member of [...leaves.live]) leaves.fold(member, 'unloaded')
      })
    } finally {
      if (leaves.live.length === 0) stopWatching = void stopWatching?.()
    }
    core.problems.throwAny()
  }

  const population: Population & { [INSIDE]: Inside } = {
    [INSIDE]: inside,
    name,
    world,
    kinds: core.kinds,
    unfold: tuning,
    get budget() {
      return settings.budget
    },
    set budget(budget) {
      settings.budget = budget
    },
    retune(changes) {
      const exit =
        changes.enter === undefined
          ? tuning.exit
          : changes.enter * (tuning.enter > 0 ? tuning.exit / tuning.enter : 0.8)
      Object.assign(tuning, readTuning({ ...tuning, exit, ...changes, ease: tuning.ease }))
      for (const observer of observers.all) observer.chosenAt = LONG_AGO
    },
    observe: (given) => change(() => observers.add(given)),
    get observers() {
      return observers.followViews()
    },
    ...events.subscriptions,
    install(given) {
      addSystems(given, inside, arrivals)
      scheduler = given
    },
    uninstall() {
      scheduler = null
      try {
        foldAll()
      } finally {
        core.follower.attach(null)
      }
    },
    dispose() {
      try {
        if (scheduler) removePlugin(scheduler, population)
        else foldAll()
      } finally {
        empty(inside)
        roots.resident.clear()
        roots.tender = null
        core.records.store = new Store()
      }
    },
    addRoot: (kind, coordinates, leafCount = kind.size) => addRoot(core, unchunked(kind), coordinates, leafCount),
    removeRoot(kind, coordinates) {
      if (roots.rootAt(kind.name, coordinates).isTended)
        throw new FarfieldError(`A ${kind.name} has settlements, so it can leave only with a chunk. Use chunks.`)
      clear(() => change(() => removeRoot(core, unchunked(kind), coordinates)))
    },
    chunks: chunks ? { size: chunks.size, axes: chunks.axes ?? 'xz' } : null,
    loadChunk: (coordinates, page) => loadChunk(paging(), coordinates, page),
    unloadChunk: (coordinates, keep) => clear(() => unloadChunk(paging(), coordinates, keep)),

    place(entity) {
      if (placement.followInPlace(entity, true)) return 1
      const member = memberOf(core, entity)
      if (member.entity !== 0) placement.follow(member, clock.now, true)
      return placement.shownOf(member, clock.now)
    },
    groupOf: (entity, kind) => groupOf(core, entity, kind) as never,
    group(which, kind) {
      const node = findGroup(core, typeof which === 'number' ? which : referenceTo(which))
      return node && isOfKind(node.kind, kind) ? (faceOf(core, node, clock.now) as never) : null
    },
    referenceTo,
    addressOf: (reference) => addressOf(roots.originOf(reference)),
    textOf: (reference) => nameOf(roots.originOf(reference)),
    inspect(reference, kind) {
      if (events.depth === 0) members.trim(planner.now)
      const member = findNow(core, reference)
      return member && isOfKind(member.kind, kind) ? (snapshotOf(core, member) as never) : null
    },
    locate: (reference, when) => locate(core, reference, when),
    explain: (reference) => explainLeaf(core, reference),

    send: (target, effect: Effect, data: unknown = 1) =>
      effects.send(referenceOf(target), effect, effects.check(effect, data)),
    sendWithin(centre, radius, effect: Effect, given: unknown = 1) {
      const data = effects.check(effect, given)
      const found: Reference[] = []
      if (isCollective(effect.kind))
        groupSearch.run(effect.kind, centre, radius, clock.now, ({ reference }) => found.push(reference))
      else leafSearch.run(centre, radius, found, effect.kind)
      for (const reference of found) effects.send(reference, effect, data)
      return found.length
    },
    withinRadius(centre, radius, out, kind) {
      if (kind) refuseIfDefinedAgain('kind', roots.kinds.get(kind.name), kind)
      return leafSearch.run(centre, radius, out, kind)
    },
    visit(kind, centre, radius, when, visitor) {
      roots.checkKnown(kind)
      groupSearch.run(kind, centre, radius, when, visitor as never)
    },
    list(view, when, table, kind = core.kinds[0], opens = undefined, hider = undefined) {
      roots.checkKnown(kind)
      const given: Kind = kind
      if (isCollective(given))
        throw new FarfieldError(`Only leaves can be listed, but ${kind.name} is a collective. Pass ${given.leaf.name}.`)
      if (opens && typeof opens !== 'function')
        throw new FarfieldError("A listing's opens must be a function. To pass only a hider, put undefined before it.")
      if (!listings.get(table)?.isFor(kind)) listings.set(table, new Listing(core, table, kind))
      return (listings.get(table) as Listing).run(view, when, opens, hider)
    },
    survey: (view, when, surveyor) => new Survey(core, surveyor).run(view, when),

    pin: (reference) => change(() => pin(core, reference)),
    unpin: (reference) => change(() => unpin(core, reference)),
    touch: (reference) => change(() => members.touch(findLiving(core, reference))),
    split: (reference, motion) => change(() => split(core, findLiving(core, reference), motion)),
    join: (reference, host) =>
      change(() =>
        isGroup(referenceOf(host))
          ? joinGroup(core, findLiving(core, reference), referenceOf(host))
          : board(core, reference, referenceOf(host)),
      ),
    sendHome: (reference) => change(() => sendHome(core, findLiving(core, reference))),
    travel(traveller, points, route) {
      const reference = referenceOf(traveller)
      change(() =>
        isGroup(reference)
          ? travelTogether(core, reference, points, route)
          : travel(core, findLiving(core, reference), points, route),
      )
    },
    carriedBy: (reference) => carriedBy(core, reference),
    create: (kind, motion, kept = {}) => create(core, kind, motion, kept as Kept),
    adopt: (entity, kind) => change(() => adopt(core, entity, kind)),
    retire: (reference) =>
      change(() => {
        checkOwned(core, roots.originOf(reference))
        const member = findNow(core, reference)
        if (member) remove(core, member, 'retired')
        else checkNotStored(core, reference)
      }),
    take: (stack, count, motion) => change(() => take(core, stack, count, motion)),
    merge: (from, into) => change(() => merge(core, from, into)),

    createGroup: (kind, given) => createGroup(core, kind, given as never),
    splitGroup: (group, leavers) => change(() => splitGroup(core, referenceOf(group), leavers)),
    mergeGroups: (from, into) => change(() => mergeGroups(core, referenceOf(from), referenceOf(into))),
    dissolve: (group) => change(() => dissolve(core, referenceOf(group))),
    reset: () =>
      change(() => {
        if (roots.tender) throw new FarfieldError("A living world can't be reset. Create the game again.")
        if (roots.borders)
          throw new FarfieldError("A region or a replica can't be reset, since it is only part of a world.")
        clear(() => reset(core))
        if (pager) voidPages(pager)
        events.defer(events.reset.tell())
      }),

    census: () => takeCensus(core, denials.run(observers.all, planner.now), pager?.absentees.bytes ?? 0),
    ledger: () => readLedger(core),
    references: (given = {}) => listReferences(core, given),
    hash: () => (hashState(core) + (pager ? hashPages(pager) : 0)) >>> 0,
  }

  for (const kind of firstRoots) population.addRoot(kind, at, size)
  return brand('population', population)
}
