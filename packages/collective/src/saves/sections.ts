// The parts of a game that a save holds, and the order in which they load.
import { FarfieldError, type Saveable, type SavedData } from '@farfield/base'
import type { Scheduler } from '@farfield/scheduler'
import {
  type Component,
  despawn,
  has,
  loadTable,
  loadWorld,
  type Plain,
  type SavingOptions,
  saveTable,
  saveWorld,
  storageOf,
  type Table,
  type World,
} from '@farfield/soa'
import { termsOf } from '@farfield/soa/internal'
import { nameOf } from '../address/root'
import type { Roots } from '../address/roots'
import { componentOf } from '../live/columns'
import { Deviation } from '../motion/placement'
import type { Hold } from '../observer/observer'
import { type GameUpgrade, type Migration, upgradeBy } from '../stored/migration'
import { readPopulation } from './read-population'
import { abandonLeaves, restorePopulation, unloadLeaves } from './restore-population'
import { readPlain, rememberPlain, savePlain } from './saved-plain'
import { INSIDE, type Inside, type State } from './state'
import { writePopulation } from './write-population'

/** The options of `createSaves`. */
export interface SavesOptions {
  /** Its entities are saved, with their ids, handles and columns. */
  world: World
  /** Its time is saved, and so is each of its populations and other plugins that can be, under the plugin's name. */
  scheduler: Scheduler<string>
  /**
   * The components that entities may have or leaves may gain, apart from the standard ones and those that kinds list.
   */
  components?: readonly (Component | Plain)[]
  /** All the other state, by name: tables, axes, levels, and anything else with `save` and `load`. */
  sections?: Readonly<Record<string, Table | Saveable<SavedData>>>
  /** Oldest first. The game's version is one more than their number, so only ever add to the end. */
  migrations?: readonly Migration[]
  /** The largest save that is written or read. Default 256 MiB. */
  maxBytes?: number
}

type Saved = Record<string, unknown>

/** Tells the scheduler's populations of the game's components, and returns them. */
export function populationsOf({ scheduler, components = [] }: SavesOptions): Inside[] {
  const populations = scheduler.plugins.flatMap((plugin) => (INSIDE in plugin ? [plugin[INSIDE] as Inside] : []))
  for (const { core } of populations) for (const each of components) core.catalogue.set(each.name, each)
  return populations
}

/** Lasts for one save or load, since plugins may come and go between them. */
export class Sections {
  /** Whether a load got far enough to change anything. */
  isChanged = false
  readonly populations: readonly Inside[]
  /** What each population was last loaded from. */
  readonly states = new Map<Inside, State>()
  private readonly components: readonly Component[]
  private readonly plain: readonly Plain[]
  /** Those after the scheduler, the world and the populations. */
  private readonly others: [string, Saveable<SavedData>][]
  private readonly names: readonly string[]
  /** The holds that observers have yet to hear of. */
  private holds: Hold[] = []
  /** Each puts back a bitecs component that the backup can't hold. */
  private readonly unsaved: (() => void)[] = []
  /** The first thing that a listener threw. It waits until the load is complete. */
  private failure: { error: unknown } | undefined

  constructor(private readonly game: SavesOptions) {
    const { scheduler, components = [], sections = {}, migrations = [] } = game
    this.populations = populationsOf(game)
    for (const { pager, name, core } of this.populations) {
      if (core.roots.borders)
        throw new FarfieldError(
          `${name} is only part of a world, so it can't be saved or loaded. A region has its store.`,
        )
      if (pager && pager.grid.migrations.length !== migrations.length)
        throw new FarfieldError(`Pass the same migrations to createSaves and to the chunks of ${name}.`)
    }
    const ofLeaves = this.populations.flatMap(({ core }) =>
      core.kinds.flatMap((kind) => [Deviation, ...kind.components, ...kind.transient.map(componentOf)]),
    )
    const all = [...components, ...ofLeaves]
    this.components = all.filter((each) => 'fields' in each)
    this.plain = [...new Map(all.filter((each) => 'term' in each).map((each) => [each.name, each])).values()]
    const addresses = () => this.addressesIn(this.populations[0]?.core.roots)
    this.others = [
      ...scheduler.plugins
        .filter((plugin) => 'save' in plugin && 'load' in plugin)
        .map((plugin): [string, Saveable<SavedData>] => [plugin.name, plugin as Saveable<SavedData>]),
      ...Object.entries(sections).map(([name, part]): [string, Saveable<SavedData>] => [
        name,
        'save' in part
          ? part
          : {
              save: () => saveTable(part, { addresses: addresses() }),
              load: (saved, upgrade) => void loadTable(part, saved, { addresses: addresses(), upgrade }),
            },
      ]),
    ]
    this.names = [
      'scheduler',
      'world',
      ...this.populations.map(({ name }) => name),
      ...this.others.map(([name]) => name),
    ]
    const twice = this.names.find((name, i) => this.names.indexOf(name) < i)
    if (twice !== undefined) throw new FarfieldError(`Two sections of the save are named "${twice}". Rename one.`)
  }

  /** A backup is only ever loaded into this same game, so it needn't be one that another could read. */
  save(saveRecords: (population: Inside) => SavedData, isBackup = false): Record<string, SavedData> {
    const { world, scheduler } = this.game
    // Loading what was just saved changes nothing, and fails in the middle of a step.
    scheduler.load(scheduler.save())
    // What a live leaf keeps is its population's to save, so that it changes with the game as a record does.
    const omits = (entity: number, component: Component): boolean =>
      this.populations.some(
        ({ core }) => core.byEntity[entity] && core.columns.isKept(core.byEntity[entity], component),
      )
    const terms = termsOf(world)
    const listed = new Map(this.plain.map((each) => [each.term, each]))
    const omitsPlain = (entity: number, term: object): boolean => {
      const source = listed.get(term)
      if (this.isLeaf(entity) || (source && !source.mayBeLost)) return true
      if (isBackup) this.unsaved.push(rememberPlain(terms, entity, term))
      return isBackup || source !== undefined
    }
    const entities = saveWorld(world, this.components, {
      addresses: this.addressesIn(this.populations[0]?.core.roots),
      omits,
      omitsPlain,
    })
    const isKept = (entity: number, term: object): boolean =>
      this.populations.some(({ core }) => core.byEntity[entity] && !core.byEntity[entity].afresh?.has(term))
    if (this.plain.length > 0) Object.assign(entities as object, { plain: savePlain(world, this.plain, isKept) })
    const [stray] = this.listStrays()
    if (stray)
      throw new FarfieldError(`Entity ${stray} has a Deviation, but is no leaf of the scheduler's populations.`)
    return Object.fromEntries([
      ['scheduler', scheduler.save()],
      ['world', entities],
      ...this.populations.map((each) => [each.name, writePopulation(each, () => saveRecords(each), !isBackup)]),
      ...this.others.map(([name, section]) => [name, section.save()]),
    ])
  }

  /** Refuses a save of another game, and reads its populations. It changes nothing. */
  check(saved: Saved, upgrade: GameUpgrade): void {
    const missing = ['scheduler', 'world'].find((name) => !Object.hasOwn(saved, name))
    if (missing) throw new FarfieldError(`This save has no section "${missing}".`)
    const unknown = Object.keys(saved).find((name) => !this.names.includes(name))
    if (unknown !== undefined)
      throw new FarfieldError(
        `This save has a section "${unknown}", which the game lacks. Rename or delete it in a migration.`,
      )
    for (const each of this.populations)
      if (Object.hasOwn(saved, each.name)) this.states.set(each, readPopulation(each, saved[each.name], upgrade, true))
  }

  /** A section that the save lacks keeps its `present` state. */
  load(saved: Saved, upgrade: GameUpgrade, present: () => Saved): void {
    const kept = this.names.every((name) => Object.hasOwn(saved, name)) ? {} : present()
    const unchanged = upgradeBy([])
    // Its entities go with the old world.
    for (const each of this.populations)
      if (!this.states.has(each))
        this.states.set(each, {
          ...readPopulation(each, kept[each.name], unchanged, false),
          isVerbatim: false,
          live: [],
          observers: null,
        })
    this.loadEntities(saved, upgrade)
    for (const [name, section] of this.others) {
      if (Object.hasOwn(saved, name)) section.load(saved[name], upgrade, name)
      else section.load(kept[name], unchanged)
    }
  }

  /** Goes back to the game's own state after a load that failed. */
  restore(backup: Saved): void {
    const unchanged = upgradeBy([])
    for (const each of this.populations)
      this.states.set(each, readPopulation(each, backup[each.name], unchanged, false))
    this.loadEntities(backup, unchanged, this.unsaved)
    for (const [name, section] of this.others) this.attempt(() => section.load(backup[name], unchanged))
    this.tellOfLeaves()
  }

  finish(): void {
    this.tellOfLeaves()
    if (this.failure) throw this.failure.error
  }

  /** Leaves have their entities before any query's listener hears of those, as they do when they unfold. */
  private loadEntities(saved: Saved, upgrade: GameUpgrade, unsaved: readonly (() => void)[] = []): void {
    const { world } = this.game
    const cores = this.populations.map(({ core }) => core)
    const lost = this.populations.flatMap((each) => this.states.get(each)?.lostRelations ?? [])
    const attachPlain = readPlain(world, this.plain, saved.world, upgrade, lost)
    let isComplete = false
    const beforeExits = (): void => {
      // Nobody heard the leaves of a failed load unfold, so nobody hears them exit.
      if (this.isChanged) cores.forEach(abandonLeaves)
      this.isChanged = true
      for (const core of cores) unloadLeaves(core, (tell) => this.attempt(tell))
    }
    const beforeEnters = (): void => {
      this.loadTime(saved.scheduler)
      try {
        attachPlain()
        for (const putBack of unsaved) putBack()
        const isTaken = (entity: number): boolean => this.isLeaf(entity)
        this.holds = this.populations.flatMap((each) =>
          restorePopulation(each, this.states.get(each) as State, isTaken),
        )
      } catch (error) {
        cores.forEach(abandonLeaves)
        throw error
      }
      // Their population is no longer in the game.
      for (const entity of this.listStrays()) despawn(world, entity)
      isComplete = true
    }
    const addresses = this.addressesIn(this.states.get(this.populations[0])?.roots)
    try {
      loadWorld(world, this.components, saved.world, { addresses, upgrade, beforeExits, beforeEnters })
    } catch (error) {
      if (!isComplete) throw error
      this.failure ??= { error }
    }
  }

  /** The scheduler imports nothing, so its errors are plain ones. */
  private loadTime(saved: unknown): void {
    try {
      this.game.scheduler.load(saved)
    } catch (error) {
      throw new FarfieldError((error as Error).message)
    }
  }

  private addressesIn(roots: Roots | undefined): SavingOptions['addresses'] {
    if (!roots || this.populations.length !== 1) return undefined
    return {
      textOf: (reference) => nameOf(roots.originOf(reference)),
      referenceTo: (text) => roots.referenceAt(roots.originAt(text)),
    }
  }

  private isLeaf(entity: number): boolean {
    return this.populations.some(({ core }) => core.byEntity[entity])
  }

  /** Entities that look like live leaves, but aren't. */
  private listStrays(): number[] {
    const { world } = this.game
    const strays: number[] = []
    for (let entity = 0, end = storageOf(world).usedRows; entity < end; entity++)
      if (!this.isLeaf(entity) && has(world, entity, Deviation)) strays.push(entity)
    return strays
  }

  private tellOfLeaves(): void {
    for (const { leaves, events, columns, terms, tethers } of this.populations.map(({ core }) => core)) {
      for (const member of [...leaves.live]) {
        if (member.entity === 0 || events.unfold.isEmpty) continue
        const [values, count] = [columns.read(member), terms.on(member.entity).size]
        this.attempt(() => tethers.noteAfresh(member, () => events.unfold.tellOrThrow(member.entity, true)))
        if (member.entity !== 0) columns.noteAfresh(member, values, count)
      }
    }
    for (const hold of this.holds.splice(0)) {
      hold.isTold = hold.member.entity !== 0
      if (hold.isTold) this.attempt(() => hold.observer.entered.tellOrThrow(hold.member.reference, hold.member.entity))
    }
  }

  private attempt(tell: () => void): void {
    try {
      tell()
    } catch (error) {
      this.failure ??= { error }
    }
  }
}
