import { FarfieldError, type Saveable, type SavedData, type Upgrade } from '@farfield/base'
import type { Scheduler } from '@farfield/scheduler'
import {
  type Component,
  loadTable,
  loadWorld,
  type SavingOptions,
  saveTable,
  saveWorld,
  type Table,
  type World,
} from '@farfield/soa'
import { parseAddress } from '../address'
import { partsOf } from '../leaves'
import type { Population } from '../population'
import { REALM, realmOf } from '../realm'
import { referenceAt } from '../roots'
import { pack, unpack } from './container'
import { type Migration, upgradeBy } from './migration'
import { emptyPopulation, loadPopulation, savePopulation } from './saved-population'

export interface SavesOptions {
  world: World
  /** Its time is saved, and so is each of its populations and other plugins that can be, under the plugin's name. */
  scheduler: Scheduler<string>
  /** Those that entities may have, apart from the standard ones and those of leaves. */
  components?: readonly Component[]
  /** All the other state, by name: tables, axes, levels, and anything else with `save` and `load`. */
  sections?: Readonly<Record<string, Table | Saveable<SavedData>>>
  /** Oldest first. The game's version is one more than their number, so only ever add to the end. */
  migrations?: readonly Migration[]
  /** The largest save that is read. Default 256 MiB. */
  maxBytes?: number
}

/** Call them between steps. */
export interface Saves {
  save(): Uint8Array
  /** Replaces the game's state. If the save is refused, the state is as it was. */
  load(bytes: Uint8Array | ArrayBuffer): void
}

interface Section {
  save(): SavedData
  /** It may return what is left to do once every section has loaded. */
  load(saved: unknown, upgrade: Upgrade): unknown
}

/** References in columns are those of the game's population, if it has just one. */
function addressesOf(populations: readonly Population[]): SavingOptions['addresses'] {
  if (populations.length !== 1) return undefined
  const { roots } = realmOf(populations[0])
  // The population may load later, so this can't ask whether the leaf exists.
  return { textOf: populations[0].textOf, referenceTo: (text) => referenceAt(roots.birthplaceAt(parseAddress(text))) }
}

/** In the order that they load. */
function listSections(
  { world, scheduler, components = [], sections = {} }: SavesOptions,
  populations: readonly Population[],
) {
  const addresses = addressesOf(populations)
  const leafParts = populations.flatMap(({ kinds }) => kinds.flatMap(partsOf))
  const known = [...components, ...leafParts.map((part) => ('component' in part ? part.component : part))]
  const plugins = scheduler.plugins.filter((plugin) => 'save' in plugin && 'load' in plugin) as unknown as (Section & {
    name: string
  })[]
  const all: [string, Section][] = [
    ['scheduler', scheduler],
    [
      'world',
      {
        save: () => saveWorld(world, known, { addresses }),
        load: (saved, upgrade) => loadWorld(world, known, saved, { addresses, upgrade }),
      },
    ],
    ...populations.map((each): [string, Section] => [
      each.name,
      { save: () => savePopulation(each), load: (saved, upgrade) => loadPopulation(each, saved, upgrade) },
    ]),
    ...plugins.map((plugin): [string, Section] => [plugin.name, plugin]),
    ...Object.entries(sections).map(([name, part]): [string, Section] => [
      name,
      'save' in part
        ? part
        : {
            save: () => saveTable(part, { addresses }),
            load: (saved, upgrade) => loadTable(part, saved, { addresses, upgrade }),
          },
    ]),
  ]
  const twice = all.find(([name], i) => all.findIndex(([other]) => other === name) < i)
  if (twice) throw new FarfieldError(`Two sections of the save are named "${twice[0]}". Rename one.`)
  return all
}

export function createSaves(options: SavesOptions): Saves {
  const { scheduler, migrations = [], maxBytes = 256 * 1024 * 1024 } = options
  const version = migrations.length + 1
  const listPopulations = () => scheduler.plugins.filter((plugin) => REALM in plugin) as unknown as Population[]

  function saveSections(): Record<string, SavedData> {
    // Loading what was just saved changes nothing, and fails in the middle of a step.
    scheduler.load(scheduler.save())
    return Object.fromEntries(listSections(options, listPopulations()).map(([name, section]) => [name, section.save()]))
  }

  /** Returns what is left to do, which tells the game's listeners. A section that the save lacks gets `fallback`'s. */
  function loadSections(
    saved: Record<string, unknown>,
    upgrade: Upgrade,
    fallback: Record<string, unknown>,
  ): unknown[] {
    const populations = listPopulations()
    for (const population of populations) emptyPopulation(population)
    return listSections(options, populations).map(([name, section]) => {
      if (Object.hasOwn(saved, name)) return section.load(saved[name], upgrade)
      if (name === 'world' || name === 'scheduler') throw new FarfieldError(`This save has no section "${name}".`)
      const isPopulation = populations.some((population) => population.name === name)
      // A new population's entities went with the old world.
      return section.load(isPopulation ? { ...(fallback[name] as object), active: [] } : fallback[name], upgradeBy([]))
    })
  }

  return {
    save: () => pack(version, saveSections()),
    load(bytes) {
      if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer))
        throw new FarfieldError('A save must be a Uint8Array or an ArrayBuffer.')
      const saved = unpack(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes), maxBytes)
      if (saved.version > version) {
        throw new FarfieldError(
          `This save is from version ${saved.version} of the game, but this is version ${version}.`,
        )
      }
      const due = migrations.slice(saved.version - 1)
      for (const migration of due) migration.sections?.(saved.sections)
      const backup = saveSections()
      const unknown = Object.keys(saved.sections).find((name) => !Object.hasOwn(backup, name))
      if (unknown !== undefined) {
        throw new FarfieldError(
          `This save has a section "${unknown}", which the game lacks. Rename or delete it in a migration.`,
        )
      }
      let rest: unknown[] = []
      try {
        rest = loadSections(saved.sections, upgradeBy(due), backup)
      } catch (error) {
        rest = loadSections(backup, upgradeBy([]), backup)
        throw error
      } finally {
        for (const finish of rest) if (typeof finish === 'function') finish()
      }
    },
  }
}
