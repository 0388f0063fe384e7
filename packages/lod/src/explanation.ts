import { type Rule, type Scale, signOf, type Threshold } from './ladder'
import { levelOn, type Reading } from './rule'

/** Why a thing is at its level, as of the last choice. */
export interface Explanation<Axis extends string = string> {
  /** The level that the thing is at. */
  readonly level: number
  /** The level that its axes ask for. */
  readonly wanted: number
  /** What had the last word. `pending` means that the thing was added, set or unpinned since the last choice. */
  readonly reason: 'pin' | 'budget' | 'dwell' | 'band' | 'threshold' | 'pending'
  /** The thing's value on each axis. */
  readonly values: Readonly<Record<Axis, number>>
  /**
   * The threshold whose band holds the thing, or else the one that bounds `wanted`. It is null if the ladder has none.
   */
  readonly threshold: (Threshold & { readonly axis: Axis | 'score'; readonly value: number }) | null
  /** How many pins the thing has. */
  readonly pins: number
  /** Seconds until its dwell is over. */
  readonly dwell: number
  /** Its place, from 1, among all that ask a budget for the level that it wants. Null if it asks for nothing. */
  readonly rank: number | null
}

export interface Circumstances extends Pick<Explanation, 'level' | 'values' | 'pins' | 'dwell' | 'rank'> {
  /** The level from which hysteresis goes on. Under a budget, this is what the thing last wished for. */
  readonly wish: number
  readonly isDenied: boolean
}

const coarsestOf = (rule: Rule): number => ('branches' in rule ? coarsestOf(rule.branches[0]) : rule.thresholds.length)

/** Whether the level depends on which side the thing came from. */
const isInBand = (rule: Rule, reading: Reading): boolean =>
  levelOn(rule, reading, 0) !== levelOn(rule, reading, coarsestOf(rule))

/** The scale that has the last word. Of parts that agree, that is one as sure or unsure as the whole. */
function decidingPart(rule: Rule, reading: Reading, level: number): Scale {
  if (!('branches' in rule)) return rule
  const wanted = levelOn(rule, reading, level)
  const agreeing = rule.branches.filter((part) => levelOn(part, reading, level) === wanted)
  const alike = agreeing.find((part) => isInBand(part, reading) === isInBand(rule, reading))
  return decidingPart(alike ?? agreeing[0], reading, level)
}

export function explain(rule: Rule, reading: Reading, { wish, isDenied, ...facts }: Circumstances): Explanation {
  const wanted = levelOn(rule, reading, wish)
  const scale = decidingPart(rule, reading, wish)
  const { axis, thresholds } = scale
  const value = reading.on(scale)
  const sign = signOf(scale)
  const band = thresholds.find(({ enter, exit }) => sign * value >= sign * enter && sign * value < sign * exit)
  const edge = band ?? thresholds[Math.min(wanted, thresholds.length - 1)]
  const threshold = edge ? { axis: typeof axis === 'string' ? axis : 'score', value, ...edge } : null

  function findReason(): Explanation['reason'] {
    if (facts.pins > 0) return facts.level === 0 ? 'pin' : 'pending'
    if (Object.values(facts.values).some(Number.isNaN)) return 'pending'
    if (facts.level === wanted) return isInBand(rule, reading) ? 'band' : 'threshold'
    if (isDenied) return 'budget'
    return facts.dwell > 0 ? 'dwell' : 'pending'
  }
  return { ...facts, wanted, reason: findReason(), threshold }
}
