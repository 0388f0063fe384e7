import { FarfieldError, type Saveable, type SavedData } from '@farfield/base'
import { logicJobsOf, removeSystem, type Scheduler } from '@farfield/scheduler'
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
  /** The largest save that is written or read. Default 256 MiB. */
  maxBytes?: number
}

/** Call them between steps. */
export interface Saves {
  save(): Uint8Array
  /**
   * Replaces the game's state, and cancels the logic jobs that have no section. If the save is refused, the state is as
   * it was. `dropped` names what the save held and the game no longer has, such as `Hull` or `Hull.hp`.
   */
  load(bytes: Uint8Array | ArrayBuffer): { dropped: string[] }
}

function checkJobs({ scheduler }: SavesOptions, saved: Record<string, SavedData>): void {
  for (const { name, section, mayBeLost } of logicJobsOf(scheduler)) {
    if (section !== undefined && !Object.hasOwn(saved, section))
      throw new FarfieldError(`The job "${name}" is saved by the section "${section}", which the game lacks. Add it.`)
    if (section === undefined && !mayBeLost) {
      throw new FarfieldError(
        `The job "${name}" is still running, and a save can't hold it. ` +
          'Save once it is done, or pass addJob either mayBeLost or the section that saves its progress.',
      )
    }
  }
}

export function createSaves(options: SavesOptions): Saves {
  const { migrations = [], maxBytes = 256 * 1024 * 1024 } = options
  if (!(maxBytes > 0)) throw new FarfieldError(`The maxBytes of saves must be above 0, but is ${maxBytes}.`)
  const version = migrations.length + 1

  return {
    save() {
      const saved = new Sections(options).save()
      checkJobs(options, saved)
      return pack(version, saved, maxBytes)
    },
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
      // As bytes, since a section may save its own arrays rather than copies. Neither jobs nor size refuse it.
      const backup = pack(version, sections.save())
      const present = () => unpack(backup, backup.length).sections
      const upgrade = upgradeBy(due)
      const oldJobs = logicJobsOf(options.scheduler).filter(({ section }) => section === undefined)
      try {
        sections.load(saved.sections, upgrade, present)
      } catch (error) {
        if (sections.isChanged) sections.restore(present())
        throw error
      }
      // They were working on the state that has just been replaced.
      for (const job of oldJobs) removeSystem(options.scheduler, job)
      sections.finish()
      return { dropped: [...upgrade.dropped] }
    },
  }
}
