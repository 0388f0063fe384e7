import { FarfieldError, type Saveable, type SavedData } from '@farfield/base'
import type { Scheduler } from '@farfield/scheduler'
import type { Component, Table, World } from '@farfield/soa'
import { pack, unpack } from './container'
import { type Migration, upgradeBy } from './migration'
import { Sections } from './sections'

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

export function createSaves(options: SavesOptions): Saves {
  const { migrations = [], maxBytes = 256 * 1024 * 1024 } = options
  if (!(maxBytes > 0)) throw new FarfieldError(`The maxBytes of saves must be above 0, but is ${maxBytes}.`)
  const version = migrations.length + 1

  return {
    save: () => pack(version, new Sections(options).save()),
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
      const sections = new Sections(options)
      sections.check(saved.sections)
      // As bytes, since a section may save its own arrays rather than copies.
      const backup = pack(version, sections.save())
      const present = () => unpack(backup, backup.length).sections
      try {
        sections.load(saved.sections, upgradeBy(due), present)
      } catch (error) {
        if (sections.isChanged) sections.restore(present())
        throw error
      }
      sections.finish()
    },
  }
}
