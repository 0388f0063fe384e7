// What makes an observer want a leaf. A rule gives a value for a leaf, and for a sphere, the best that any leaf in it has.
import { checkNumber, checkPositive, FarfieldError, pow } from '@farfield/base'
import type { Leaf } from '../definitions/leaf'
import type { Note, Probe, Sighting } from './eye'

/** What one observer's copy of a rule may read, and what it asks of that observer. */
export interface Senses {
  readonly now: number
  readonly halfLife: number
  /** Run before each plan. */
  readonly preparations: (() => void)[]
  /** The longest that the rule cares how long ago a leaf was seen. */
  recall: number
  /** Whether it needs the reference of every leaf that it is asked about. */
  needsReferences: boolean
  /** While a leaf is being explained, this collects the value of each axis. */
  readonly values: Record<string, number> | null
}

/** Sets the probe's `score`, by which leaves are ranked, and `isWanted`. */
export type Judge = (probe: Probe) => void

declare const isRule: unique symbol

/** When leaves should be entities. Make one with `nearerThan`, `largerThan` and the like. */
export interface Rule {
  readonly [isRule]: true
}

type Bind = (senses: Senses) => Judge

export const rule = (bind: Bind): Rule => ({ bind }) as unknown as Rule

export function bindRule(given: Rule, senses: Senses): Judge {
  const { bind } = Object(given) as { bind?: Bind }
  if (typeof given === 'object' && typeof bind === 'function') return bind(senses)
  throw new FarfieldError(`A rule must come from a call such as nearerThan(70), but is ${String(given).slice(0, 60)}.`)
}

/** A function is asked before each plan, so that expertise or a setting can move the threshold. */
export type Threshold = number | (() => number)

export interface BandOptions {
  /** The share of the threshold by which a leaf must fall back before it is let go. Default 0.1. */
  band?: number
}

const TINY = 1e-9

/** Keeps `enter` and `exit` up to date. `sign` is 1 if a leaf is let go above its threshold. */
function bandOf(senses: Senses, name: string, threshold: Threshold, band: number, sign: number) {
  const edges = { enter: 0.5, exit: 0.5 }
  function read(): void {
    edges.enter = checkNumber(`The threshold of ${name}`, typeof threshold === 'number' ? threshold : threshold(), 0)
    edges.exit = edges.enter * (1 + sign * band)
  }
  if (typeof threshold === 'number') read()
  else senses.preparations.push(read)
  return edges
}

function checkBand(name: string, threshold: Threshold, { band = 0.1 }: BandOptions): number {
  if (typeof threshold !== 'function') checkNumber(`The threshold of ${name}`, threshold, 0)
  if (band >= 0 && band < 1) return band
  throw new FarfieldError(`The band of ${name} must be at least 0 and under 1, but is ${band}.`)
}

/**
 * Wants leaves within that many metres, in any direction. A leaf is let go once it is farther by the share `band`,
 * which is 0.1 by default.
 */
export function nearerThan(metres: Threshold, options: BandOptions = {}): Rule {
  const band = checkBand('nearerThan', metres, options)
  return rule((senses) => {
    const edges = bandOf(senses, 'nearerThan', metres, band, 1)
    return (probe) => {
      probe.isWanted = probe.metres < (probe.isHeld ? edges.exit : edges.enter)
      probe.score = edges.enter / Math.max(probe.metres, probe.kind.radius)
      if (senses.values) senses.values.metres = probe.metres
    }
  })
}

export interface PixelOptions extends BandOptions {
  /** What pixels count for when the leaf is out of view. Default 0.1. */
  unseen?: number
}

/** The score is the pixels themselves, unless it `isRelative` to the threshold. */
export function judgePixels(
  senses: Senses,
  edges: { enter: number; exit: number },
  weight: { unseen: number },
  isRelative: boolean,
): Judge {
  return (probe) => {
    probe.eye.measure(probe)
    const pixels = probe.isInView ? probe.pixels : probe.pixels * weight.unseen
    probe.isWanted = pixels > (probe.isHeld ? edges.exit : edges.enter)
    probe.score = isRelative ? pixels / Math.max(edges.enter, TINY) : pixels
    if (senses.values) senses.values.pixels = pixels
  }
}

/**
 * Wants leaves that are more than that many pixels across. Out of view, their pixels count for `unseen`. Both `unseen`
 * and `band` are 0.1 by default.
 */
export function largerThan(pixels: Threshold, options: PixelOptions = {}): Rule {
  const band = checkBand('largerThan', pixels, options)
  const unseen = Math.min(checkNumber('The unseen of largerThan', options.unseen ?? 0.1, 0), 1)
  return rule((senses) => judgePixels(senses, bandOf(senses, 'largerThan', pixels, band, -1), { unseen }, true))
}

export const attentionIn = (
  { attention, attendedAt }: Note,
  { now, halfLife }: Pick<Senses, 'now' | 'halfLife'>,
): number => (attention === 0 ? 0 : attention * pow(2, Math.min(attendedAt - now, 0) / halfLife))

/** Attention below this has run out. */
export const LEAST_ATTENTION = 0.01

/** Whom the player has in mind comes before those who are merely near. */
const ATTENTION_RANK = 1e4

/** Wants leaves on which the observer's attention is at least `least`, however far away they are. Default 0.1. */
export function attended(least = 0.1): Rule {
  checkNumber('The least attention', least, LEAST_ATTENTION)
  return rule((senses) => (probe) => {
    const attention = probe.note ? attentionIn(probe.note, senses) : 0
    probe.isWanted = attention >= least
    probe.score = probe.isWanted ? attention * ATTENTION_RANK : 0
    if (senses.values) senses.values.attention = attention
  })
}

/**
 * Wants leaves that the observer held while `sight` was true of them, or that it was told to `see`, in the last
 * `seconds`. By default, `sight` means in view and over a pixel across.
 */
export function seenWithin(seconds: number, sight: Rule = largerThan(1, { unseen: 0 })): Rule {
  checkPositive('The seconds of seenWithin', seconds)
  return rule((senses) => {
    const sees = bindRule(sight, senses)
    senses.recall = Math.max(senses.recall, seconds)
    return (probe) => {
      const { note } = probe
      if (note && probe.isHeld) sees(probe)
      const isInSight = note !== null && probe.isHeld && probe.isWanted
      const ago = isInSight ? 0 : senses.now - (note?.seenAt ?? Number.NEGATIVE_INFINITY)
      probe.isInSight ||= isInSight
      probe.isWanted = ago <= seconds
      probe.score = probe.isWanted ? 1 - ago / (2 * seconds) : 0
      if (senses.values) senses.values.secondsSinceSeen = ago
    }
  })
}

export interface AxisOptions extends BandOptions {
  /** What `explain` calls it. */
  name: string
  /** Whether leaves are wanted above the threshold or below it. */
  finer: 'above' | 'below'
  /** The value past which leaves are wanted. */
  threshold: Threshold
  /** A leaf's value, which is at least 0. For a sphere, give the finest that any leaf in it could have. */
  measure(sighting: Sighting): number
}

/** A rule over an axis of the game's own. */
export function onAxis(options: AxisOptions): Rule {
  const { name, finer, threshold, measure } = options
  const band = checkBand(name, threshold, options)
  if (finer !== 'above' && finer !== 'below')
    throw new FarfieldError(`The finer of ${name} must be 'above' or 'below', but is ${finer}.`)
  return rule((senses) => {
    const edges = bandOf(senses, name, threshold, band, finer === 'below' ? 1 : -1)
    senses.needsReferences = true
    return (probe) => {
      const value = measure(probe)
      if (!(value >= 0))
        throw new FarfieldError(`The axis ${name} must give a number of at least 0, but gave ${value}.`)
      const edge = probe.isHeld ? edges.exit : edges.enter
      probe.isWanted = finer === 'above' ? value > edge : value < edge
      probe.score = finer === 'above' ? value / Math.max(edges.enter, TINY) : edges.enter / Math.max(value, TINY)
      if (senses.values) senses.values[name] = value
    }
  })
}

/** Applies a rule to one kind of leaf, and wants no others. Put several in `anyOf`. */
export const ofKind = (kind: Leaf, inner: Rule): Rule =>
  rule((senses) => {
    const judge = bindRule(inner, senses)
    return (probe) => {
      probe.isWanted = false
      probe.score = 0
      if (probe.kind === kind) judge(probe)
    }
  })

/**
 * Wants what any of the rules wants, and ranks a leaf by its best score. For ladders, use the `anyOf` of
 * `@farfield/lod`.
 */
export const anyOf = (...rules: readonly Rule[]): Rule =>
  rule((senses) => {
    const judges = rules.map((each) => bindRule(each, senses))
    return (probe) => {
      let score = 0
      let isWanted = false
      for (let i = 0; i < judges.length; i++) {
        judges[i](probe)
        if (probe.isWanted && probe.score > score) score = probe.score
        isWanted ||= probe.isWanted
      }
      probe.score = score
      probe.isWanted = isWanted
    }
  })

/**
 * Wants what all of the rules want, and ranks a leaf by its worst score. Put the cheapest first. For ladders, use the
 * `allOf` of `@farfield/lod`.
 */
export const allOf = (...rules: readonly Rule[]): Rule =>
  rule((senses) => {
    const judges = rules.map((each) => bindRule(each, senses))
    return (probe) => {
      let score = Number.POSITIVE_INFINITY
      let isWanted = true
      // A leaf that is remembered goes through them all, since one may note that it is in sight.
      for (let i = 0; i < judges.length && (isWanted || probe.note || senses.values); i++) {
        judges[i](probe)
        if (probe.score < score) score = probe.score
        isWanted &&= probe.isWanted
      }
      probe.score = score
      probe.isWanted = isWanted
    }
  })
