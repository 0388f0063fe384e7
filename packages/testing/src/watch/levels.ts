// Laws 5 and 6, on one set of levels or a single level.
import type { Explanation, Levels, SingleLevel } from '@farfield/lod'
import type { Referee } from '../laws'
import { short, textOf } from '../text'
import { rangeOf } from './range'
import type { Watcher } from './watcher'

const ABSENT = 255

interface Change {
  readonly from: number
  readonly at: number
  /** The values that caused it, for as long as they have only jittered since. */
  cause: Explanation['values'] | null
}

interface Thing {
  /** Its level at the last check, or null if it is too new to have been chosen for. */
  checked: number | null
  changedAt: number
  change: Change | null
}

type Values = Readonly<Record<string, number>>

export const isJitter = (before: Values, now: Values, jitter: number): boolean =>
  Object.entries(before).every(([axis, was]) => now[axis] === was || Math.abs(now[axis] - was) < jitter * Math.abs(was))

export const idsOf = ({ members, counts }: Levels): number[] =>
  members.flatMap((ids, level) => [...ids.subarray(0, counts[level])])

/** `slack` is how far the game's clock may be from the referee's. */
export function watchLevels(
  name: string,
  subject: Levels | SingleLevel,
  referee: Referee,
  slack: () => number,
): Watcher {
  const many = 'members' in subject ? subject : null
  const { rule, dwell } = subject.ladder
  const nameOf = (id: number): string => (many ? `${name} ${id}` : name)
  const things = new Map<number, Thing>()
  /** The level that each thing entered and has not left. */
  const inside = new Map<number, number>()

  function enter(id: number, level: number, isNew: boolean): void {
    if (inside.has(id))
      referee.fail('pairing', nameOf(id), `it entered level ${level} with no exit from level ${inside.get(id)}`)
    inside.set(id, level)
    if (isNew) things.set(id, { checked: null, changedAt: referee.clock.now, change: null })
    else (things.get(id) as Thing).changedAt = referee.clock.now
  }

  function exit(id: number, level: number, isGone: boolean): void {
    if (inside.get(id) !== level)
      referee.fail('pairing', nameOf(id), `it left level ${level}, which it had not entered`)
    referee.meet('pairing', 'a level was left')
    inside.delete(id)
    if (isGone) things.delete(id)
  }

  if (many) {
    for (const id of idsOf(many)) enter(id, many.level[id], true)
    many.onEnter((id, level, from) => enter(id, level, from === ABSENT))
    many.onExit((id, level, to) => exit(id, level, to === ABSENT))
  } else {
    const single = subject as SingleLevel
    if (!Object.values(single.explain().values).some(Number.isNaN)) enter(0, single.level, true)
    single.onEnter((level) => enter(0, level, !things.has(0)))
    single.onExit((level) => exit(0, level, false))
  }

  function checkPurity(id: number, { level, values, pins, dwell, reason }: Explanation): void {
    const { finest, coarsest } = rangeOf(rule, values, 1)
    const isExcused = pins > 0 || dwell > 0 || (level > coarsest && reason === 'budget')
    if (level >= finest && level <= coarsest) {
      if (finest < coarsest) referee.meet('no flicker', 'a band held a level')
    } else if (!isExcused) {
      const wanted = finest === coarsest ? finest : `${finest} to ${coarsest}`
      referee.fail('pairing', nameOf(id), `it is at level ${level}, but ${textOf(values)} calls for level ${wanted}`)
    } else if (dwell > 0) referee.meet('no flicker', 'a dwell held a level')
  }

  function checkChange(id: number, thing: Thing, from: number, { level, values, pins, reason }: Explanation): void {
    const { change } = thing
    const fail = (problem: string): void =>
      referee.fail('no flicker', nameOf(id), `it went from level ${from} to ${level} ${problem}`)
    const isByValues = pins === 0 && reason !== 'budget'
    const { finest, coarsest } = rangeOf(rule, values, -1)
    const mayStay = from >= finest && from <= coarsest
    const isCaused = isByValues && !(many?.budget && (many.budget.denied || mayStay))
    thing.change = { from, at: thing.changedAt, cause: isCaused ? values : null }
    // Only a pin or a budget is stronger than a dwell, and a budget only ever takes detail away.
    const waited = thing.changedAt - (change?.at ?? Number.NEGATIVE_INFINITY)
    if (waited < dwell - slack() && pins === 0 && !(many?.budget && level > from && reason === 'budget')) {
      fail(`after ${short(waited)} s, in a dwell of ${short(dwell)} s`)
    }
    if (!isByValues) return
    // Under a budget, a thing in a band may be getting what it asked for earlier.
    if (mayStay && !many?.budget) fail(`although ${textOf(values)} lets it stay`)
    if (change?.from !== level) return
    referee.meet('no flicker', 'a level was returned to')
    if (change.cause)
      fail(`and back while its values only jittered, from ${textOf(change.cause)} to ${textOf(values)}. Widen the band`)
  }

  function check(id: number, thing: Thing): void {
    const facts = subject.explain(id)
    const { checked, change } = thing
    if (facts.level !== inside.get(id))
      referee.fail('pairing', nameOf(id), `it is at level ${facts.level}, which no event told of`)
    if (Object.values(facts.values).some(Number.isNaN)) return
    thing.checked = facts.level
    if (checked === null) return
    const cause = change?.cause
    if (cause && !isJitter(cause, facts.values, referee.jitter)) change.cause = null
    if (facts.level !== checked) checkChange(id, thing, checked, facts)
    checkPurity(id, facts)
  }

  return {
    afterStep() {
      const count = many ? many.counts.reduce((sum, each) => sum + each) : inside.size
      if (count !== inside.size)
        referee.fail('pairing', name, `it holds ${count} things, but events told of ${inside.size}`)
      else for (const [id, thing] of things) check(id, thing)
    },
  }
}
