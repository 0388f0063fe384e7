import { brand, checkInteger, checkNumber, FarfieldError, mixHash } from '@farfield/base'
import type { Entity, Population } from '@farfield/collective'
import { tend } from '@farfield/collective/tending'
import { addSystem, type Time } from '@farfield/scheduler'
import { Clock } from './clock'
import { type Core, createCore, ofType } from './core'
import type { LivingKind } from './definitions/kinds'
import { LivingKeeper } from './keeper'
import type { Living, LivingOptions } from './living'
import { doingsOf, findBorn, rollOf, viewsOf } from './queries'
import { addressHash, drawAt } from './rules/acts'
import { sizeOf } from './stored/saving'

/** Deals each member its share as it unfolds, and takes that back as it folds. */
function followSummaries({ population, rules, tending, sheets, acts }: Core, clock: Clock): void {
  const summaries = ofType(rules, 'summary')
  function run(entity: Entity, isUnfolding: boolean): void {
    const host = tending.hostOf(entity)
    const found = host < 0 ? null : sheets.find(host)
    for (const [order, { kind, dealOut, sumUp }] of summaries.entries()) {
      if (found?.sheet.kind !== kind) continue
      const { sheet, row } = found
      const member = mixHash(addressHash(sheet, row), tending.hashOf(population.referenceTo(entity)))
      try {
        acts.run(clock.time, (act) =>
          isUnfolding
            ? dealOut(act.take(sheet, row), entity, drawAt(member, order, act.time))
            : sumUp(act.take(sheet, row), entity),
        )
      } catch (error) {
        acts.report('a summary', host, error)
      }
    }
  }
  if (summaries.length === 0) return
  population.onUnfold((entity, isLoaded) => isLoaded || run(entity, true))
  population.onExit((entity, reason) => reason === 'died' || run(entity, false))
}

/**
 * Makes the plugin that runs a population's settlements and parties by some rules, in the `simulate` phase. Call it
 * once for a population, before the first step or load. Its state is part of the population's save and hash.
 */
export function createLiving(population: Population, options: LivingOptions = {}): Living {
  const catchUpPerStep = checkInteger('The catchUpPerStep', options.catchUpPerStep ?? 2000, 0, Number.MAX_SAFE_INTEGER)
  const keeper = new LivingKeeper()
  const core = tend(population, (tending) => {
    keeper.core = createCore(population, tending, options)
    return keeper
  }).core
  const { tending, sheets, acts, chunks, encounters, standIns, history, contacts } = core
  const clock = new Clock(core)
  const name = `${population.name} living`
  keeper.clock = clock
  for (const root of tending.roots()) chunks.admit(root)
  clock.restart(tending.now)
  followSummaries(core, clock)

  let seconds = 0
  function finishStep(): void {
    encounters.runFine(clock.time, seconds)
    if (standIns.passing.size > 0) standIns.settle()
    chunks.catchUp(catchUpPerStep)
  }

  function live({ dt }: Time): void {
    seconds = dt
    clock.atPresent(finishStep)
    tending.throwProblems()
  }

  return brand<Living>('living', {
    name,
    population,
    kinds: tending.kinds as LivingKind[],
    rules: core.rules,
    install(scheduler) {
      if (!scheduler.plugins.includes(population))
        throw new FarfieldError(`Add the population ${population.name} to the scheduler before its living world.`)
      addSystem(scheduler, live, { name, phase: 'simulate' })
    },
    change(group, kind, change) {
      acts.checkNotDrafting('change a collective')
      return clock.atPresent(() =>
        acts.run(clock.time, (act) => {
          const draft = act.open(group, kind as LivingKind)
          return draft ? change(draft as never) : undefined
        }),
      )
    },
    found(kind, at, prepare) {
      acts.checkNotDrafting('found a party')
      return clock.atPresent(() =>
        acts.run(clock.time, (act) => {
          const draft = act.found(kind as LivingKind, at)
          prepare?.(draft as never)
          return draft.reference
        }),
      )
    },
    inspect(group) {
      const found = sheets.find(group)
      return found && doingsOf(core, found, clock.time)
    },
    within(kind, centre, radius) {
      checkNumber("A search's centre", centre.x + centre.y + centre.z)
      return sheets.within(kind, centre, checkNumber("A search's radius", radius, 0), clock.time)
    },
    rollsOf(kind) {
      chunks.catchUp()
      return sheets.formOf(kind).sheets.map(rollOf) as never
    },
    encounters: () => viewsOf(core, contacts.listOf()),
    notes: () => history.latest,
    bytes: () => sizeOf({ ...(keeper.save() as object), notes: [] }),
    onEvent: (listener) => history.listeners.add(listener),
    birthOf: (member) => standIns.birthOf(member),
    find: (birth) => findBorn(core, birth),
  })
}
