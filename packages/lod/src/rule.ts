// What a ladder's rule says about one thing.
import { checkInteger, FarfieldError } from '@farfield/base'
import { type Ladder, type Rule, type Scale, signOf, type Weight } from './ladder'

/** The value of each axis, or one number for a ladder with one axis. */
export type AxisValues<Axis extends string = string> = number | Readonly<Record<Axis, number>>

/** Gives one thing's value on a scale. */
export interface Reading {
  on(scale: Scale): number
}

export const shareOf = ({ weight, from, to }: Required<Weight>, value: number): number =>
  weight * Math.min(Math.max((value - from) / (to - from), 0), 1)

/** A ladder's values for things that are not in columns. */
export class PlainReading implements Reading {
  values: AxisValues = 0

  on({ axis }: Scale): number {
    if (typeof axis === 'string') return this.of(axis)
    let score = 0
    for (let i = 0; i < axis.length; i++) score += shareOf(axis[i], this.of(axis[i].axis))
    return score
  }

  of(axis: string): number {
    return typeof this.values === 'number' ? this.values : this.values[axis]
  }

  /** Keeps the earlier values if these are wrong. */
  read({ axes }: Ladder, values: AxisValues): this {
    if (typeof values === 'number' && axes.length > 1) throw needsNames(axes)
    for (let i = 0; i < axes.length; i++) {
      const value = typeof values === 'number' ? values : values[axes[i]]
      if (typeof value !== 'number' || Number.isNaN(value)) {
        throw new FarfieldError(`The axis "${axes[i]}" is ${value}, so there is no level for it.`)
      }
    }
    this.values = values
    return this
  }
}

export const needsNames = (axes: readonly string[]): FarfieldError =>
  new FarfieldError(`This ladder has several axes, so pass their values by name: { ${axes.join(', ')} }.`)

export function levelOn(rule: Rule, reading: Reading, level: number): number {
  if ('branches' in rule) {
    const pick = rule.combine === 'any' ? Math.min : Math.max
    let next = levelOn(rule.branches[0], reading, level)
    for (let i = 1; i < rule.branches.length; i++) next = pick(next, levelOn(rule.branches[i], reading, level))
    return next
  }
  const { thresholds } = rule
  const sign = signOf(rule)
  const value = sign * reading.on(rule)
  let next = level
  while (next < thresholds.length && value >= sign * thresholds[next].exit) next++
  while (next > 0 && value < sign * thresholds[next - 1].enter) next--
  return next
}

/** How many times over a thing has passed the threshold into `level`: 2 at half the distance or twice the size. */
export function significanceOn(rule: Rule, reading: Reading, level: number): number {
  if ('branches' in rule) {
    const pick = rule.combine === 'any' ? Math.max : Math.min
    let significance = significanceOn(rule.branches[0], reading, level)
    for (let i = 1; i < rule.branches.length; i++)
      significance = pick(significance, significanceOn(rule.branches[i], reading, level))
    return significance
  }
  const { thresholds, finer } = rule
  const { enter } = thresholds[level]
  const value = reading.on(rule)
  if (thresholds[0].enter > 0 && thresholds[thresholds.length - 1].enter > 0) {
    return finer === 'above' ? Math.max(value, 0) / enter : enter / Math.max(value, 0)
  }
  // An axis that runs through zero has no ratios, so differences stand in for them.
  const past = signOf(rule) * (enter - value)
  return past >= 0 ? 1 + past : 1 / (1 - past)
}

// Scratch: nothing reads it after a call.
const reading = /* @__PURE__ */ new PlainReading()

/** The one value of a ladder with one axis. A field that only ever holds a number is written with no allocation. */
const lone = { loneValue: 0.5, on: (): number => lone.loneValue }

function levelOfLone(ladder: Ladder, level: number): number {
  const { rule } = ladder
  const isPlain = 'axis' in rule && typeof rule.axis === 'string' && !Number.isNaN(lone.loneValue)
  return levelOn(rule, isPlain ? lone : reading.read(ladder, lone.loneValue), checkLevel(ladder.coarsest, level))
}

/**
 * Returns the level that a thing at `level` goes to, dwell aside. It keeps no state. A new thing starts from the
 * coarsest level.
 */
export function nextLevel<Axis extends string>(
  ladder: Ladder<Axis>,
  values: AxisValues<NoInfer<Axis>>,
  level: number = ladder.coarsest,
): number {
  if (typeof values !== 'number')
    return levelOn(ladder.rule, reading.read(ladder, values), checkLevel(ladder.coarsest, level))
  lone.loneValue = values
  return levelOfLone(ladder, level)
}

/** How strong a thing's claim to `level` is, by which budgets rank it. It is 1 on the threshold into that level. */
export const significanceOf = <Axis extends string>(
  ladder: Ladder<Axis>,
  values: AxisValues<NoInfer<Axis>>,
  level = 0,
): number => significanceOn(ladder.rule, reading.read(ladder, values), checkLevel(ladder.coarsest - 1, level))

export function checkLevel(coarsest: number, level: number): number {
  return level >>> 0 === level && level <= coarsest ? level : checkInteger('A level', level, 0, coarsest)
}
