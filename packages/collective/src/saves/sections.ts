// The parts of a game that a save holds, and the order in which they load.
import { FarfieldError, type Saveable, type SavedData } from '@farfield/base'
import {
  type Component,
  despawn,
  has,
  loadTable,
  loadWorld,
  type SavingOptions,
  saveTable,
  saveWorld,
  storageOf,
} from '@farfield/soa'
import { parseAddress } from '../address'
import { Deviation, partsOf } from '../leaves'
import type { Node } from '../nodes/node'
import type { Population } from '../population'
import { REALM, realmOf } from '../realm'
import { type Birthplace, referenceAt } from '../roots'
import { type GameUpgrade, upgradeBy } from './migration'
import { abandonLeaves, checkPopulation, loadPopulation, savePopulation, unloadLeaves } from './saved-population'
import type { SavesOptions } from './saves'

type Saved = Record<string, unknown>

/** Lasts for one save or load, since plugins may come and go between them. */
export class Sections {
  /** Whether a load got far enough to change anything. */
  isChanged = false
  private readonly populations: readonly Population[]
  private readonly components: readonly Component[]
  /** Those after the scheduler, the world and the populations. */
  private readonly others: [string, Saveable<SavedData>][]
  private readonly names: readonly string[]
  private readonly addresses: SavingOptions['addresses']
  /** The addresses in the world's columns, which are read before their population is. */
  private unchecked: Birthplace[] = []
  /** The first thing that a listener threw. It waits until the load is complete. */
  private failure: { error: unknown } | undefined

  constructor(private readonly game: SavesOptions) {
    const { scheduler, components = [], sections = {} } = game
    this.populations = scheduler.plugins.filter((plugin): plugin is Population => REALM in plugin)
    for (const population of this.populations) {
      const [own, game] = [realmOf(population).roots.chunks?.migrations, this.game.migrations ?? []]
      if (own && own.length !== game.length)
        throw new FarfieldError(`Pass the same migrations to createSaves and to the chunks of ${population.name}.`)
    }
    const leafParts = this.populations.flatMap(({ kinds }) => kinds.flatMap(partsOf))
    this.components = [...components, ...leafParts.map((part) => ('component' in part ? part.component : part))]
    const addresses = this.populations.length === 1 ? this.addressesOf(this.populations[0]) : undefined
    this.addresses = addresses
    this.others = [
      ...scheduler.plugins
        .filter((plugin) => 'save' in plugin && 'load' in plugin)
        .map((plugin): [string, Saveable<SavedData>] => [plugin.name, plugin as Saveable<SavedData>]),
      ...Object.entries(sections).map(([name, part]): [string, Saveable<SavedData>] => [
        name,
        'save' in part
          ? part
          : {
              save: () => saveTable(part, { addresses }),
              load: (saved, upgrade) => loadTable(part, saved, { addresses, upgrade }),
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

  save(): Record<string, SavedData> {
    const { world, scheduler } = this.game
    // Loading what was just saved changes nothing, and fails in the middle of a step.
    scheduler.load(scheduler.save())
    // A live leaf's kept values are its population's to save, so that they change with the game as a memento's do.
    const omits = (entity: number, component: Component): boolean =>
      this.holderOf(entity)?.species.leaf.kept === component
    const entities = saveWorld(world, this.components, { addresses: this.addresses, omits })
    const [stray] = this.listStrays()
    if (stray)
      throw new FarfieldError(`Entity ${stray} has a Deviation, but is no leaf of the scheduler's populations.`)
    return Object.fromEntries([
      ['scheduler', scheduler.save()],
      ['world', entities],
      ...this.populations.map((population) => [population.name, savePopulation(population)]),
      ...this.others.map(([name, section]) => [name, section.save()]),
    ])
  }

  /** Refuses a save of another game. It changes nothing. */
  check(saved: Saved): void {
    const missing = ['scheduler', 'world'].find((name) => !Object.hasOwn(saved, name))
    if (missing) throw new FarfieldError(`This save has no section "${missing}".`)
    const unknown = Object.keys(saved).find((name) => !this.names.includes(name))
    if (unknown !== undefined) {
      throw new FarfieldError(
        `This save has a section "${unknown}", which the game lacks. Rename or delete it in a migration.`,
      )
    }
    for (const each of this.populations) if (Object.hasOwn(saved, each.name)) checkPopulation(each, saved[each.name])
  }

  /** A section that the save lacks keeps its `present` state. */
  load(saved: Saved, upgrade: GameUpgrade, present: () => Saved): void {
    const kept = this.names.every((name) => Object.hasOwn(saved, name)) ? {} : present()
    const unchanged = upgradeBy([])
    this.loadEntities(saved, upgrade, (population) => {
      const isTaken = (entity: number): boolean => this.holderOf(entity) !== null
      if (Object.hasOwn(saved, population.name)) loadPopulation(population, saved[population.name], upgrade, isTaken)
      // Its entities went with the old world.
      else loadPopulation(population, { ...(kept[population.name] as object), active: [] }, unchanged, isTaken)
    })
    for (const [name, section] of this.others) {
      if (Object.hasOwn(saved, name)) section.load(saved[name], upgrade, name)
      else section.load(kept[name], unchanged)
    }
    this.checkAddresses()
  }

  /** Goes back to the game's own state after a load that failed. */
  restore(backup: Saved): void {
    const unchanged = upgradeBy([])
    this.loadEntities(backup, unchanged, (each) => loadPopulation(each, backup[each.name], unchanged, () => false))
    for (const [name, section] of this.others) this.attempt(() => section.load(backup[name], unchanged))
    this.tellOfLeaves()
  }

  finish(): void {
    this.tellOfLeaves()
    if (this.failure) throw this.failure.error
  }

  /** Leaves have their entities before any query's listener hears of those, as they do when they unfold. */
  private loadEntities(saved: Saved, upgrade: GameUpgrade, fill: (population: Population) => void): void {
    const { world } = this.game
    let isComplete = false
    const beforeExits = (): void => {
      // Nobody heard the leaves of a failed load unfold, so nobody hears them exit.
      if (this.isChanged) this.populations.forEach(abandonLeaves)
      this.isChanged = true
      for (const population of this.populations) unloadLeaves(population, (tell) => this.attempt(tell))
    }
    const beforeEnters = (): void => {
      this.loadTime(saved.scheduler)
      try {
        this.populations.forEach(fill)
        this.checkAddresses()
      } catch (error) {
        this.populations.forEach(abandonLeaves)
        throw error
      }
      // Their population is no longer in the game.
      for (const entity of this.listStrays()) despawn(world, entity)
      isComplete = true
    }
    this.unchecked = []
    try {
      loadWorld(world, this.components, saved.world, { addresses: this.addresses, upgrade, beforeExits, beforeEnters })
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

  private addressesOf(population: Population): SavingOptions['addresses'] {
    const { roots } = realmOf(population)
    return {
      textOf: population.textOf,
      referenceTo: (text) => {
        const birthplace = roots.birthplaceAt(parseAddress(text))
        this.unchecked.push(birthplace)
        return referenceAt(birthplace)
      },
    }
  }

  private checkAddresses(): void {
    for (const birthplace of this.unchecked.splice(0)) realmOf(this.populations[0]).tree.checkBorn(birthplace)
  }

  private holderOf(entity: number): Node | null {
    for (const population of this.populations) {
      const holder = realmOf(population).leaves.holders[entity]
      if (holder) return holder
    }
    return null
  }

  /** Entities that look like live leaves, but aren't. */
  private listStrays(): number[] {
    const { world } = this.game
    return [...Array(storageOf(world).usedRows).keys()].filter(
      (entity) => has(world, entity, Deviation) && !this.holderOf(entity),
    )
  }

  private tellOfLeaves(): void {
    for (const { leaves, events } of this.populations.map(realmOf)) {
      for (const entity of leaves.listLive().map(({ node, slot }) => node.roster?.entities[slot] as number))
        if (leaves.holders[entity]) this.attempt(() => events.unfold.tellOrThrow(entity, true))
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
