import { checkNumber, checkPositive, FarfieldError, finiteOrNull, openSaved, pow, type Saveable } from '@farfield/base'

/** How one axis follows the records of an event. */
export type ExpertiseRule<Event extends string = string> =
  /** Their sum: how many times, or a possession that comes and goes. With `halfLife`, old ones count for less. */
  | { readonly sum: Event; readonly halfLife?: number }
  /** The highest, such as the farthest chapter. It starts at 0. */
  | { readonly best: Event }
  /** The last, such as the coins in hand. It starts at 0. */
  | { readonly latest: Event }
  /** Seconds since the last, and infinity before the first. */
  | { readonly since: Event }

/** Axes that describe the player rather than a thing. */
export interface Expertise<Axis extends string = string, Event extends string = string> extends Saveable {
  /** Records that an event happened at `now`, in seconds. `amount` is 1 by default. */
  record(event: Event, now: number, amount?: number): void
  /** Returns every axis's value, in an object that it reuses. It changes no state. */
  measure(now: number): Readonly<Record<Axis, number>>
}

const KINDS = ['sum', 'best', 'latest', 'since'] as const
const NEVER = Number.NEGATIVE_INFINITY

function createTally(axis: string, rule: ExpertiseRule) {
  const kinds = KINDS.filter((kind) => kind in rule)
  if (kinds.length !== 1) throw new FarfieldError(`The axis "${axis}" needs exactly one of ${KINDS.join(', ')}.`)
  const [kind] = kinds
  const { [kind]: event, halfLife } = rule as Record<typeof kind, string> & { halfLife?: number }
  if (halfLife !== undefined) {
    checkPositive(`The halfLife of "${axis}"`, halfLife)
    if (kind !== 'sum') throw new FarfieldError(`The axis "${axis}" has a halfLife, which only a sum can have.`)
  }
  return { axis, kind, event, halfLife, value: 0, time: NEVER }
}

const decayOver = (seconds: number, halfLife?: number): number =>
  halfLife === undefined || seconds <= 0 ? 1 : pow(2, Math.max(-seconds / halfLife, -2000))

function valueAt({ kind, halfLife, value, time }: ReturnType<typeof createTally>, now: number): number {
  if (kind === 'since') return Math.max(now - time, 0)
  return value * decayOver(now - time, halfLife)
}

/**
 * Creates axes that tally what the player has done. Each key names an axis, and its rule says which event the axis
 * follows.
 */
export function createExpertise<Axis extends string, const Event extends string>(
  rules: Readonly<Record<Axis, ExpertiseRule<Event>>> & Readonly<Record<string, ExpertiseRule<Event>>>,
): Expertise<Axis, Event> {
  const tallies = Object.entries<ExpertiseRule>(rules).map(([axis, rule]) => createTally(axis, rule))
  const values: Record<string, number> = Object.fromEntries(tallies.map(({ axis }) => [axis, 0]))
  const events = new Set(tallies.map(({ event }) => event))

  return {
    record(event, now, amount = 1) {
      if (!events.has(event))
        throw new FarfieldError(`No axis follows "${event}". They follow: ${[...events].join(', ')}.`)
      checkNumber('The time', now)
      checkNumber('An amount', amount)
      for (const tally of tallies) {
        if (tally.event !== event) continue
        // A record that arrives late has already decayed.
        if (tally.kind === 'sum')
          tally.value = valueAt(tally, now) + amount * decayOver(tally.time - now, tally.halfLife)
        else tally.value = tally.kind === 'best' ? Math.max(tally.value, amount) : amount
        tally.time = Math.max(tally.time, now)
      }
    },
    measure(now) {
      checkNumber('The time', now)
      for (let i = 0; i < tallies.length; i++) values[tallies[i].axis] = valueAt(tallies[i], now)
      return values as Record<Axis, number>
    },
    save: () => ({
      format: 'expertise',
      version: 1,
      axes: Object.fromEntries(tallies.map(({ axis, value, time }) => [axis, [value, finiteOrNull(time)]])),
    }),
    load(saved) {
      const axes = openSaved(saved, 'expertise', 1).get('axes')
      // An axis that was added since starts afresh.
      const states = tallies.map(({ axis }) => {
        const [value, time] = axes.has(axis) ? axes.get(axis).list(2) : []
        return { value: value?.number() ?? 0, time: time?.number(undefined, NEVER) ?? NEVER }
      })
      for (const [i, state] of states.entries()) Object.assign(tallies[i], state)
    },
  }
}
