import { FarfieldError, hashBytes, type SavedData, SavedValue } from '@farfield/base'
import { logicJobsOf, removeSystem } from '@farfield/scheduler'
import type { LoadReport } from '@farfield/soa'
import { type Contents, pack, unpack } from '../stored/container'
import { upgradeBy } from '../stored/migration'
import { type Draft, Journal, keyOfRun, type RunName, type SaveSlot } from './journal'
import { populationsOf, type SavesOptions, Sections } from './sections'
import type { Inside } from './state'

export type { LoadReport }

/** Turns a whole game into bytes and back. Call its methods between steps. */
export interface Saves {
  /** Returns the whole game as bytes. It throws rather than return a save that `load` would refuse. */
  save(): Uint8Array
  /**
   * Replaces the game's state, cancels the logic jobs that have no section, and reports what the game no longer has.
   * If it is refused, the state is as it was.
   */
  load(bytes: Uint8Array | ArrayBuffer): LoadReport
  /**
   * Puts the game in a slot at once, writing only the records that changed since it last did. It is durable when the
   * slot's next `commit` resolves. `key` defaults to `'game'`.
   */
  saveTo(slot: SaveSlot, key?: string): void
  /** Loads what `saveTo` put in a slot, or bytes from `save` that were put there. Null if there is no game. */
  loadFrom(slot: SaveSlot, key?: string): Promise<LoadReport | null>
}

const journals = /* @__PURE__ */ new WeakMap<Inside, Journal>()

function journalOf(population: Inside): Journal {
  if (!journals.has(population)) journals.set(population, new Journal(population.core.records))
  return journals.get(population) as Journal
}

const prefixOf = (key: string, name: string): string => `${key} records ${name} `

const wholeRun = ({ core }: Inside): SavedData => [core.records.store.toRun()]

/** The runs that a section names, if it is a population's whose records are in a slot. */
function runsIn(section: unknown, name: string): RunName[] | null {
  const { format, records } = Object(section) as { format?: unknown; records?: unknown }
  if (format !== 'population' || records === undefined || Array.isArray(records)) return null
  const runs = new SavedValue(records, name).get('runs').list()
  return runs.map((run) => run.list(2).map((value) => value.integer(0, 0xffffffff)) as unknown as RunName)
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

/** Gives `save` and `load` to a game that was put together by hand. A simulation has them already. */
export function createSaves(options: SavesOptions): Saves {
  const { migrations = [], maxBytes = 256 * 1024 * 1024 } = options
  if (!(maxBytes > 0)) throw new FarfieldError(`The maxBytes of saves must be above 0, but is ${maxBytes}.`)
  const version = migrations.length + 1

  // Pages may be read before any save is, and name components too.
  populationsOf(options)
  /** Where the game was last saved. Any other place may hold runs that are of no more use. */
  let last: { slot: SaveSlot; key: string } | undefined

  function write(saveRecords: (population: Inside) => SavedData): Uint8Array {
    const saved = new Sections(options).save(saveRecords)
    checkJobs(options, saved)
    return pack(version, saved, maxBytes)
  }

  /** `slotRuns` are the runs that each section's records came from. */
  function read(saved: Contents, slotRuns = new Map<string, RunName[]>()): LoadReport {
    if (saved.version > version)
      throw new FarfieldError(`This save is from version ${saved.version} of the game, but this is version ${version}.`)
    const due = migrations.slice(saved.version - 1)
    for (const migration of due) migration.sections?.(saved.sections)
    const sections = new Sections(options)
    const upgrade = upgradeBy(due)
    sections.check(saved.sections, upgrade)
    // As bytes, since a section may save its own arrays rather than copies. Neither jobs nor size refuse it.
    const backup = pack(version, sections.save(wholeRun, true))
    const present = () => unpack(backup, backup.length).sections
    const oldJobs = logicJobsOf(options.scheduler).filter(({ section }) => section === undefined)
    try {
      sections.load(saved.sections, upgrade, present)
    } catch (error) {
      if (sections.isChanged) sections.restore(present())
      throw error
    }
    // They were working on the state that has just been replaced.
    for (const job of oldJobs) removeSystem(options.scheduler, job)
    for (const [population, { isVerbatim }] of sections.states) {
      const runs = slotRuns.get(population.name)
      if (runs?.length && isVerbatim && due.length === 0 && !population.core.records.isWritten)
        journalOf(population).settle(runs)
    }
    sections.finish()
    return { dropped: [...upgrade.dropped] }
  }

  function checkSize(bytes: number): void {
    if (bytes > maxBytes)
      throw new FarfieldError(
        `This save has ${bytes} bytes in its slot, past the limit of ${maxBytes}. Pass a larger maxBytes.`,
      )
  }

  return {
    save: () => write(wholeRun),
    load(bytes) {
      if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer))
        throw new FarfieldError('A save must be a Uint8Array or an ArrayBuffer.')
      return read(unpack(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes), maxBytes))
    },
    saveTo(slot, key = 'game') {
      const drafts = new Map<Inside, Draft>()
      const game = write(
        (each) => (drafts.set(each, journalOf(each).draft(slot, prefixOf(key, each.name))).get(each) as Draft).saved,
      )
      checkSize([...drafts.values()].flatMap(({ names }) => names).reduce((sum, [length]) => sum + length, game.length))
      const used = new Set<string>()
      for (const [{ name }, { names, run }] of drafts) {
        const keys = names.map((each) => keyOfRun(prefixOf(key, name), each))
        for (const each of keys) used.add(each)
        if (run) slot.put(keys[keys.length - 1], run)
      }
      slot.put(key, game)
      for (const [population, { names, keys }] of drafts) journalOf(population).settle(names, keys)
      const replaced = [...drafts].flatMap(([{ name }, draft]) =>
        draft.replaced.map((each) => keyOfRun(prefixOf(key, name), each)),
      )
      const isFresh = drafts.size === 0 || [...drafts.values()].some(({ names, run }) => run && names.length === 1)
      for (const each of isFresh || slot !== last?.slot || key !== last.key ? slot.keys() : replaced)
        if (each.startsWith(`${key} records `) && !used.has(each)) slot.delete(each)
      last = { slot, key }
    },
    async loadFrom(slot, key = 'game') {
      const game = await slot.get(key)
      if (!game) return null
      const saved = unpack(game, maxBytes)
      const slotRuns = new Map<string, RunName[]>()
      let size = game.length
      for (const [name, section] of Object.entries(saved.sections)) {
        const names = runsIn(section, name)
        if (!names) continue
        size = names.reduce((sum, [length]) => sum + length, size)
        checkSize(size)
        const keys = names.map((each) => keyOfRun(prefixOf(key, name), each))
        const records = await Promise.all(keys.map((each) => slot.get(each)))
        const bad = records.findIndex((run, i) => !run || hashBytes(run) !== names[i][1])
        if (bad >= 0)
          throw new FarfieldError(`This save can't be loaded: the slot's "${keys[bad]}" is missing or damaged.`)
        Object.assign(section as object, { records })
        slotRuns.set(name, names)
      }
      last = undefined
      return read(saved, slotRuns)
    },
  }
}
