// Worlds and tables as plain data, in which components and fields go by name.
import { FarfieldError, openSaved, type SavedData, type SavedValue, type Upgrade } from '@farfield/base'
import * as bitecs from './bitecs'
import { hasBit } from './bits'
import { applyCommands } from './commands'
import type { Component } from './component'
import { despawn } from './entity'
import { LocalTransform, Parent } from './hierarchy'
import { columnNamesOf, readColumns, type SavingOptions, saveColumns } from './saved-columns'
import { readPrefabs, savePrefabs } from './saved-prefabs'
import * as standard from './standard'
import { stateOf } from './storage'
import { resizeTable, type Table } from './table'
import { type World, type WorldState, worldStateOf } from './world'

export type { SavingOptions }

interface WorldSavingOptions extends SavingOptions {
  /** Picks the components that something else saves, and attaches again in `beforeEnters`. */
  omits?(entity: number, component: Component): boolean
  /** Picks the components, tags and relations of bitecs's own that something else saves, or that may be lost. */
  omitsPlain?(entity: number, term: object): boolean
}

/** What a load left out. */
export interface LoadReport {
  /** What the save held and the game no longer has, such as `Hull` or `Hull.hp`. */
  dropped: string[]
}

interface WorldLoadingOptions extends SavingOptions {
  /** Called once the save has been checked, and before anything changes. */
  beforeExits?(): void
  /** Called once the entities are back, and before queries hear of them. If it throws, the world is left empty. */
  beforeEnters?(): void
}

function byName(components: Iterable<Component>): Map<string, Component> {
  const named = new Map<string, Component>()
  for (const component of components) {
    if ((named.get(component.name) ?? component) !== component) {
      throw new FarfieldError(`Two components are named ${component.name}, so a save could not tell them apart.`)
    }
    named.set(component.name, component)
  }
  return named
}

const withStandard = (components: readonly Component[]) =>
  byName([...Object.values(standard), Parent, LocalTransform, ...components])

function ownOf(components: readonly Component[]): Component[] {
  const given = withStandard([])
  return [...byName(components).values()].filter(({ name }) => !given.has(name))
}

const NO_MIGRATIONS: Upgrade = {
  nameOf: (name) => name,
  affects: () => false,
  apply() {},
  drop(gone, appeared) {
    if (gone.length === 0 || appeared.length === 0) return
    throw new FarfieldError(
      `This save has ${gone.join(', ')}, which the game lacks, and the game has gained ${appeared.join(', ')}. ` +
        'That looks like a rename. Pass an upgrade that says what became of it, or use the migrations of createSaves.',
    )
  },
}

/** The same options, with an upgrade that also lists what is dropped. */
function reportingTo(dropped: string[], { addresses, upgrade = NO_MIGRATIONS }: SavingOptions): SavingOptions {
  return {
    addresses,
    upgrade: {
      nameOf: (name) => upgrade.nameOf(name),
      affects: (name) => upgrade.affects(name),
      apply: (name, values, seed) => upgrade.apply(name, values, seed),
      drop(gone, appeared) {
        upgrade.drop(gone, appeared)
        dropped.push(...gone)
      },
    },
  }
}

const nameNow = (name: string, { upgrade }: SavingOptions): string => upgrade?.nameOf(name) ?? name

const listGone = (saved: SavedValue, known: Map<string, Component>, options: SavingOptions): string[] =>
  saved.keys().filter((name) => !known.has(nameNow(name, options)))

function listAppeared(oldNames: readonly string[], components: Iterable<Component>, options: SavingOptions) {
  const old = new Set(oldNames.map((name) => nameNow(name, options)))
  return [...components].filter(({ name }) => !old.has(name))
}

const namesOf = (components: readonly Component[]): string[] => components.map(({ name }) => name)

/** A world saves only the components that are in use, so it takes `listed` to tell a new one from an unused one. */
function dropFromWorld(data: SavedValue, components: readonly Component[], options: SavingOptions): void {
  const saved = data.get('components')
  const gone = listGone(saved, withStandard(components), options)
  if (gone.length === 0) return
  const listed = data.has('listed')
    ? data
        .get('listed')
        .list()
        .map((name) => name.text())
    : undefined
  const layouts = gone.map((name) => saved.get(name).get('columns').keys().sort().join())
  // Where a save has no such list, only a component with the same fields is taken for a new name.
  const appeared = listAppeared(listed ?? saved.keys(), ownOf(components), options).filter(
    (component) => listed || layouts.includes(columnNamesOf(component).sort().join()),
  )
  options.upgrade?.drop(gone, namesOf(appeared))
}

/** The saved components that still exist. */
function matchComponents(saved: SavedValue, known: Map<string, Component>, options: SavingOptions) {
  return saved.keys().flatMap((name) => {
    const component = known.get(nameNow(name, options))
    return component ? [{ name, component, data: saved.get(name) }] : []
  })
}

/** Those that bitecs will recycle, and then any that another world is using, or that were last used before a reset. */
function freeIdsOf(state: WorldState): number[] {
  const free = new Set(bitecs.freeIdsOf(state.world).filter((id) => id < state.rows))
  const last = [...free].reduce((a, b) => Math.max(a, b), state.usedRows - 1)
  for (let id = 1; id <= last; id++) if (!state.isPresent(id)) free.add(id)
  return [...free]
}

/** Refuses what a game made with bitecs itself, unless `omitsPlain` answers for it. */
function checkPlain({ world, stores }: WorldState, alive: readonly number[], options: WorldSavingOptions): void {
  const saved = new Set<object>([bitecs.Prefab, bitecs.IsA, ...[...stores.values()].map(({ columns }) => columns)])
  for (const entity of alive) {
    for (const key of bitecs.keysOn(world, entity)) {
      const relation = saved.has(key) ? null : bitecs.relationOf(key)
      const term = relation ?? key
      if (relation === null || saved.has(term) || options.omitsPlain?.(entity, term)) continue
      const keys = Object.keys(key).slice(0, 4).join(', ')
      const what = relation ? 'relation' : keys ? `component with the keys ${keys}` : 'tag'
      throw new FarfieldError(
        `Entity ${entity} has a bitecs ${what}, which a load would lose. In the components of createSaves, list it as ` +
          "plain('Name', term), or as plain('Name', term, { mayBeLost: true }). With saveWorld alone, pass omitsPlain.",
      )
    }
  }
}

/**
 * Returns a world as plain data, after applying any queued commands. `components` must list all that entities have,
 * apart from the standard ones.
 */
export function saveWorld(world: World, components: readonly Component[], options: WorldSavingOptions = {}): SavedData {
  applyCommands(world)
  const state = worldStateOf(world)
  const known = withStandard(components)
  const alive: number[] = []
  for (let entity = 0; entity < state.status.length; entity++) if (state.isPresent(entity)) alive.push(entity)
  // bitecs's own addEntity knows no capacity, and a load could not bring such an entity back.
  if (bitecs.getAllEntities(world).some((entity) => entity > state.capacity)) throw state.capacityError()
  checkPlain(state, alive, options)
  const saved = [...state.stores.keys()].flatMap((component): [string, SavedData][] => {
    const { bits } = state.membershipOf(component)
    const entities = new Uint32Array(
      alive.filter((entity) => hasBit(bits, entity) && !options.omits?.(entity, component)),
    )
    if (entities.length === 0) return []
    const listed = known.get(component.name)
    if (listed !== component && !(listed && state.storeOfTwin(listed) === state.stores.get(component))) {
      throw new FarfieldError(
        `Entity ${entities[0]} has ${component.name}, which a load would not know. Add it to components.`,
      )
    }
    return [[component.name, { entities, columns: saveColumns(world, component, entities, options) }]]
  })
  const free = freeIdsOf(state)
  // Ids that a load left spare come out just as new ones would. Without them, equal worlds save alike.
  while (free.at(-1) === alive.length + free.length && state.generations[alive.length + free.length] === 0) free.pop()
  return {
    format: 'world',
    version: 1,
    generations: state.generations.slice(1, alive.length + free.length + 1),
    free: Uint32Array.from(free),
    listed: namesOf(ownOf(components)).sort(),
    components: Object.fromEntries(saved.sort(([a], [b]) => (a < b ? -1 : 1))),
    ...savePrefabs(state, alive, options.omitsPlain),
  }
}

/** Checks a saved world, and changes no entity. */
function readWorld(state: WorldState, components: readonly Component[], saved: unknown, options: SavingOptions) {
  const data = openSaved(saved, 'world', 1)
  const generations = data.get('generations').column(Uint32Array)
  const free = data.get('free').column(Uint32Array)
  const last = generations.length
  if (last > state.capacity) {
    throw new FarfieldError(
      `The saved world has ids up to ${last}, past the capacity of ${state.capacity}. Pass a larger capacity.`,
    )
  }
  const freed = new Set(free)
  if (freed.size < free.length || free.some((id) => id < 1 || id > last))
    data.get('free').refuse(`different ids from 1 to ${last}`)
  if (generations.some((generation, i) => generation > 0x1fffffff || (generation === 0 && !freed.has(i + 1))))
    data.get('generations').refuse('below 2²⁹, and above 0 for an id in use')
  const alive = Array.from(generations, (_, i) => i + 1).filter((id) => !freed.has(id))
  const isInUse = (id: number): boolean => id >= 1 && id <= last && !freed.has(id)
  const taken = bitecs.foreignIdsOf(state.world).find(isInUse)
  if (taken) {
    throw new FarfieldError(
      `The saved world has entity ${taken}, but another world that shares this one's entity index is using that id. ` +
        'Load before the other world takes it, or give each world an index of its own.',
    )
  }
  const addPrefabs = readPrefabs(state.world, data, isInUse)
  dropFromWorld(data, components, options)
  const parts = matchComponents(data.get('components'), withStandard(components), options).map(
    ({ name, component, data }) => {
      const entities = data.get('entities').column(Uint32Array)
      if (entities.some((entity, i) => entity <= (entities[i - 1] ?? 0) || !isInUse(entity)))
        data.get('entities').refuse('rising ids that are in use')
      const values = { name, columns: data.get('columns'), count: entities.length }
      const write = readColumns(state.world as World, component, values, options)
      return { entities, key: state.storeOf(component).columns, write }
    },
  )
  return { generations, alive, free: [...free], addPrefabs, parts }
}

/** Returns the first thing that a listener threw. */
function emptyWorld(world: World, state: WorldState): WorldState['failure'] {
  let failure: WorldState['failure']
  function attempt(change: () => void): void {
    try {
      change()
    } catch (error) {
      failure ??= { error }
    }
  }
  attempt(() => applyCommands(world))
  // An exit listener may spawn, or queue a command.
  state.empty(
    (entity) => attempt(() => despawn(world, entity)),
    () => attempt(() => applyCommands(world)),
  )
  return failure
}

/**
 * Replaces every entity. Ids, handles and the order in which ids are recycled all come back as they were. What a
 * listener throws waits until the load is complete.
 */
export function loadWorld(
  world: World,
  components: readonly Component[],
  saved: unknown,
  options: WorldLoadingOptions = {},
): LoadReport {
  const state = worldStateOf(world)
  if (state.callbacks > 0) throw new FarfieldError("A world can't be loaded from inside one of its listeners.")
  const dropped: string[] = []
  const { generations, alive, free, addPrefabs, parts } = readWorld(
    state,
    components,
    saved,
    reportingTo(dropped, options),
  )
  let failure: WorldState['failure']
  options.beforeExits?.()
  bitecs.replaceEntities(world, alive, free, () => {
    failure = emptyWorld(world, state)
  })
  state.usedRows = Math.max(state.usedRows, generations.length + 1)
  state.generations.fill(0).set(generations, 1)
  state.isQuiet = true
  try {
    addPrefabs()
    for (const { entities, key, write } of parts) {
      for (const entity of entities) bitecs.addComponent(world, entity, key)
      write(entities)
    }
    options.beforeEnters?.()
  } catch (error) {
    emptyWorld(world, state)
    throw error
  } finally {
    state.isQuiet = false
  }
  for (let entity = 1; entity < state.usedRows; entity++) for (const query of state.queries) query.update(entity)
  // An enter listener may have set up what it took for a new entity.
  for (const { entities, write } of parts) write(entities)
  state.failure = failure ?? state.failure
  state.finish()
  return { dropped }
}

/** Returns a table's rows as plain data. */
export function saveTable(table: Table, options: SavingOptions = {}): SavedData {
  const rows = [...Array(table.count).keys()]
  const components = [...byName(stateOf(table).stores.keys())].map(([name, each]) => [
    name,
    saveColumns(table, each, rows, options),
  ])
  return { format: 'table', version: 1, count: table.count, components: Object.fromEntries(components) }
}

/** Checks what `saveTable` returned, and then replaces every row. */
export function loadTable(table: Table, saved: unknown, given: SavingOptions = {}): LoadReport {
  const dropped: string[] = []
  const options = reportingTo(dropped, given)
  const data = openSaved(saved, 'table', 1)
  const count = data.get('count').integer(0, Number.MAX_SAFE_INTEGER)
  if (count > table.capacity) {
    throw new FarfieldError(
      `The saved table has ${count} rows, past the capacity of ${table.capacity}. Pass a larger capacity.`,
    )
  }
  const [components, known] = [data.get('components'), byName(stateOf(table).stores.keys())]
  if (count > 0) {
    const appeared = listAppeared(components.keys(), known.values(), options)
    options.upgrade?.drop(listGone(components, known, options), namesOf(appeared))
  }
  const writes = matchComponents(components, known, options).map(({ name, component, data }) =>
    readColumns(table, component, { name, columns: data, count }, options),
  )
  const rows = [...Array(count).keys()]
  resizeTable(table, 0)
  resizeTable(table, count)
  for (const write of writes) write(rows)
  return { dropped }
}
