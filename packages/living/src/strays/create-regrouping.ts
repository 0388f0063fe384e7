import { FarfieldError, openSaved, type Saveable, type SavedData } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import { herd } from '@farfield/collective/tending'
import { addSystem, type Plugin } from '@farfield/scheduler'
import { type RegroupingOptions, readOptions } from './options'
import { Regrouper } from './regrouper'
import { type Turn, Turns } from './turns'

/** Times are sums of steps, so one that should be due may be short by a rounding error. */
const HAIR = 1e-9

const FORMAT = 'regrouping'

/**
 * Has strays gather into collectives of one kind, and those collectives split and merge, whether or not anyone is near.
 * Add it to the scheduler after the population.
 */
export function createRegrouping<Traits, MemberKept, K>(
  population: Population,
  options: RegroupingOptions<Traits, MemberKept, K>,
): Plugin & Saveable<SavedData> {
  const settings = readOptions(options as unknown as RegroupingOptions)
  const { kind, every, mergeBelow, perStep } = settings
  const flock = herd(population, kind.leaf)
  for (const each of [kind, ...settings.joins]) flock.checkKnown(each)
  const name = `${population.name} ${kind.name} regrouping`
  const turns = new Turns(flock.sort)
  /** Of those that are waiting, the collectives. */
  const shrunk = new Set<Reference>()
  let time = { now: 0 }
  let stop: (() => void) | undefined

  const wait = (reference: Reference, since = time.now): void => turns.set({ reference, since, due: time.now + every })
  const hasWaited = (leaf: Reference): boolean =>
    (turns.waiting.get(leaf)?.since ?? Number.NaN) + every <= time.now + HAIR
  const regrouper = new Regrouper(population, flock, settings, hasWaited)

  function forget(reference: Reference): void {
    turns.waiting.delete(reference)
    shrunk.delete(reference)
  }

  function clear(): void {
    turns.clear()
    shrunk.clear()
  }

  function take({ reference, since }: Turn): void {
    wait(reference, since)
    try {
      if (!shrunk.has(reference)) regrouper.placeLeaf(reference, time.now)
      else if (!regrouper.mergeGroup(reference, time.now)) forget(reference)
    } catch (error) {
      const address = population.textOf(reference)
      flock.report(`${name} ${address}`, `So regrouping failed for ${address}.`, error)
    }
  }

  function run(): void {
    for (let taken = 0; taken < perStep; taken++) {
      const turn = turns.take(time.now + Math.min(HAIR, every / 2))
      if (!turn) break
      flock.change(() => take(turn))
    }
    flock.throwProblems()
  }

  return {
    name,
    install(scheduler) {
      if (!scheduler.plugins.includes(population))
        throw new FarfieldError(`Add the population ${population.name} to the scheduler before its regrouping.`)
      addSystem(scheduler, run, { name, phase: 'effects' })
      time = scheduler.time
      stop = flock.listen({
        loosened: (leaf, isLoose) => (isLoose ? wait(leaf) : forget(leaf)),
        shrank(group, groupKind) {
          if (groupKind !== kind || mergeBelow === 0 || shrunk.has(group)) return
          shrunk.add(group)
          wait(group)
        },
        cleared: clear,
      })
    },
    uninstall() {
      stop?.()
      clear()
    },
    save() {
      const all = flock.sort([...turns.waiting.keys()]).map((reference) => turns.waiting.get(reference) as Turn)
      const rowOf = ({ reference, since, due }: Turn) => [population.textOf(reference), since, due]
      return {
        format: FORMAT,
        version: 1,
        leaves: all.filter(({ reference }) => !shrunk.has(reference)).map(rowOf),
        groups: all.filter(({ reference }) => shrunk.has(reference)).map(rowOf),
      }
    },
    load(saved) {
      const data = openSaved(saved, FORMAT, 1)
      const [leaves, groups] = ['leaves', 'groups'].map((key) =>
        data
          .get(key)
          .list()
          .flatMap((row): Turn[] => {
            const [address, since, due] = row.list(3)
            const times = { since: Math.min(since.number(), time.now), due: Math.min(due.number(), time.now + every) }
            const reference = find(population, address.text())
            return reference === null ? [] : [{ reference, ...times }]
          }),
      )
      // The population has just told who is loose, so a save only says since when.
      for (const group of [...shrunk]) forget(group)
      for (const turn of leaves) if (turns.waiting.has(turn.reference)) turns.set(turn)
      for (const turn of groups.filter(({ reference }) => !turns.waiting.has(reference))) {
        shrunk.add(turn.reference)
        turns.set(turn)
      }
    },
  }
}

/** A save that has no section for this gets the one of the game before it, whose addresses may name nothing now. */
function find(population: Population, address: string): Reference | null {
  try {
    return population.referenceTo(address)
  } catch {
    return null
  }
}
