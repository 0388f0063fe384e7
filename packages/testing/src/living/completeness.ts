// Law 13. After each scene, every pair's whole story is worked out afresh, and held against what was told.
import type { Reference } from '@farfield/collective'
import type { Living, LivingKind } from '@farfield/living'
import { MisuseError } from '../errors'
import type { Referee } from '../laws'
import { short, textOf } from '../text'
import type { Watcher } from '../watch/watcher'
import { duesOfPair, type Mismatch, match } from './dues'
import { type Journey, Journeys } from './journeys'
import { gapOf, stopAt } from './paths'

interface Telling {
  readonly time: number
  readonly group: number
  readonly other?: number
}

/** Meetings or arrivals as the game's own code has them. */
export interface Reported<G> {
  /** What a failure calls these meetings or arrivals. */
  readonly name: string
  /** The names of two kinds, for their meetings, or of one kind of party, for its arrivals. */
  readonly kinds: readonly [string] | readonly [string, string]
  /** For meetings, how near the two centres must come. */
  readonly within?: number
  /** How many seconds after one happens it may be reported. The default is 0. */
  readonly late?: number
  /** Gives all that the game has reported since it began, each as `{ time, group }`, with an `other` for a meeting. */
  list(game: G): Iterable<Telling>
}

/** One source of tellings. */
interface Account {
  readonly title: string
  readonly kinds: readonly LivingKind[]
  readonly within?: number | undefined
  readonly late: number
  readonly isOfPartings?: boolean
  list(): Iterable<Telling>
}

const keyOf = (group: Reference, other = -1): string => String([Math.max(group, other), Math.min(group, other)])

function accountOf<G>({ kinds: known }: Living, reported: Reported<G>, game: G): Account {
  const { name, within, late = 0 } = reported
  const kinds = reported.kinds.map((wanted) => known.find((kind) => kind.name === wanted) as LivingKind)
  const refuse = (problem: string): never => {
    throw new MisuseError(`The reported "${name}" ${problem}.`)
  }
  if (kinds.length > 2 || !kinds.some(({ pool }) => pool)) refuse('must name one or two kinds, of which one is a party')
  if (kinds.length === 2 && !((within as number) > 0)) refuse(`needs a within above 0, but has ${within}`)
  if (kinds.length === 1 && within !== undefined) refuse('has a within, so it must name two kinds')
  if (!(late >= 0)) refuse(`must be late by 0 seconds or more, and not ${late}`)

  function list(): Telling[] {
    const all = [...reported.list(game)]
    const isWhole = (each: Telling): boolean =>
      Number.isFinite(each?.time + each?.group) && Number.isFinite(each.other) === (kinds.length === 2)
    const shape = `{ time, group${kinds.length === 2 ? ', other' : ''} }`
    for (const each of all) if (!isWhole(each)) refuse(`must list numbers as ${shape}, but has ${textOf(each)}`)
    return all
  }
  return { title: `"${name}"`, kinds, within, late, list }
}

function tellMismatch({ fault, time, due = 0 }: Mismatch, what: string, truth: string): string {
  if (fault === 'skipped') return `${what} was due at ${short(due)} s, but was skipped`
  if (fault === 'late') return `${what} was due at ${short(due)} s, but was told at ${short(time)} s`
  if (fault === 'doubled') return `${what} of ${short(due)} s was doubled, and told again at ${short(time)} s`
  return `${what} at ${short(time)} s was invented, since ${truth}`
}

function watchOne(living: Living, referee: Referee, reported: readonly Account[]): Watcher {
  const { population } = living
  const start = referee.clock.now
  const logs = new Map<string, Telling[]>()
  function logOf(key: string): Telling[] {
    if (!logs.has(key)) logs.set(key, [])
    return logs.get(key) as Telling[]
  }
  const accounts: Account[] = [...reported]
  const parties = living.kinds.filter(({ pool }) => pool)
  for (const rule of living.rules) {
    if (rule.type !== 'encounter') continue
    for (const type of ['meeting', 'parting']) {
      const { name, kinds, within } = rule
      const list = () => logOf(`${type} ${name}`)
      accounts.push({ title: `${type} "${name}"`, kinds, within, late: 0, isOfPartings: type === 'parting', list })
    }
  }
  for (const kind of parties)
    accounts.push({ title: 'arrival', kinds: [kind], late: 0, list: () => logOf(`arrival ${kind.name}`) })
  const journeys = new Journeys(living, [...new Set(accounts.flatMap(({ kinds }) => kinds))], referee)

  /** By party, how many more arrivals the living world has told of than the population. */
  const untold = new Map<Reference, number>()
  const count = (party: Reference, change: number) => untold.set(party, (untold.get(party) ?? 0) + change)
  population.onArrive((party) => journeys.all.has(party) && count(party, -1))
  living.onEvent((event) => {
    journeys.hear(event)
    if ('encounter' in event) logOf(`${event.type} ${event.encounter}`).push(event)
    if (event.type !== 'arrival') return
    logOf(`arrival ${journeys.all.get(event.group)?.kind.name}`).push(event)
    count(event.group, 1)
  })

  function audit({ title, kinds, within, late, isOfPartings, list }: Account): void {
    const { now } = referee.clock
    const told = new Map<string, Telling[]>()
    for (const each of list()) {
      const key = keyOf(each.group, each.other)
      if (each.time >= start) told.set(key, [...(told.get(key) ?? []), each])
    }
    function take(a: Journey, b?: Journey): number[] {
      const key = keyOf(a.reference, b?.reference)
      const times = told.get(key)?.map(({ time }) => time) ?? []
      told.delete(key)
      return times
    }

    const [firsts, seconds] = kinds.map((kind) => [...journeys.all.values()].filter((each) => each.kind === kind))
    for (const [i, a] of firsts.entries()) {
      const mismatch = seconds ? null : match(a.arrivals, take(a), late, now)
      if (mismatch) journeys.fail(a.reference, tellMismatch(mismatch, `its ${title}`, 'no route of its ended then'))
      for (const b of seconds?.slice(kinds[0] === kinds[1] ? i + 1 : 0) ?? []) {
        const { meetings, partings, spells } = duesOfPair(a, b, within as number, start, now)
        const found = match(isOfPartings ? partings : meetings, take(a, b), late, now)
        if (!found) continue
        const spell = isOfPartings ? undefined : spells.find(([from, to]) => from <= found.time && found.time <= to)
        const mismatch =
          found.fault === 'invented' && spell ? { ...found, fault: 'doubled' as const, due: spell[0] } : found
        const truth = `they were ${short(gapOf(stopAt(a, found.time), stopAt(b, found.time)))} m apart, with a range of ${within}`
        journeys.fail(a.reference, tellMismatch(mismatch, `its ${title} with ${b.name}`, truth))
      }
    }
    for (const [{ group, time }] of told.values())
      journeys.fail(group, `its ${title} at ${short(time)} s was invented, since it names the wrong collectives`)
  }

  const counted = new Map<Account, number>()
  return {
    afterStep() {
      journeys.crossCheck()
      for (const [party, more] of untold)
        if (more !== 0)
          journeys.fail(party, `the population's onArrive ${more > 0 ? 'skipped' : 'doubled'} its arrival`)
      untold.clear()
    },
    afterScene() {
      for (const account of accounts) {
        audit(account)
        const { length } = [...account.list()]
        for (let i = counted.get(account) ?? 0; i < length; i++)
          referee.meet('completeness', `${account.title} was told`)
        counted.set(account, length)
      }
    },
  }
}

export function watchCompleteness<G>(
  livings: readonly Living[],
  referee: Referee,
  reported: readonly Reported<G>[],
  game: G,
): Watcher[] {
  const namesIn = ({ kinds }: Living): string[] => kinds.map(({ name }) => name)
  const homes = reported.map(({ name, kinds }) => {
    const home = livings.find((living) => Array.isArray(kinds) && kinds.every((kind) => namesIn(living).includes(kind)))
    if (home) return home
    const known = livings.flatMap(namesIn).join(', ') || 'none'
    throw new MisuseError(
      `The reported "${name}" has the kinds ${textOf(kinds)}, but the game's settlements and parties are: ${known}.`,
    )
  })
  return livings.map((living) => {
    const accounts = reported.filter((_, i) => homes[i] === living).map((each) => accountOf(living, each, game))
    return watchOne(living, referee, accounts)
  })
}
