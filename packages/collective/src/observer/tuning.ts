import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'
import { defineLadder } from '@farfield/lod'
import type { Rule } from './rules'

/** When leaves become entities, and how quickly. */
export interface UnfoldOptions {
  /** The rule of every view, which judges each leaf on any axes. It takes the place of `enter`, `exit` and `unseen`. */
  when?: Rule
  /** A collective's leaves are all wanted once the nearest could be more than this many pixels across. Default 8. */
  enter?: number
  /** They are let go once it is down to this many. Default: four fifths of `enter`. */
  exit?: number
  /** What pixels count for when they are out of view. Default 0.1. */
  unseen?: number
  /** Leaves in view that could be this many pixels across are never refilled or forgotten. Default 1. */
  notice?: number
  /** The least seconds from unfolding to folding, and back. Only a budget cuts it short. Default 1. */
  dwell?: number
  /** The seconds that a leaf in view takes to ease back into its place before it folds. Default 1. */
  ease?: number
  /** How much more significant a leaf must be to take another's share of a budget. Default 0.25. */
  margin?: number
  /**
   * The most leaves that unfold in one step, and the most that fold, so that a fast turn makes no spike. Observers
   * take turns. Default 50.
   */
  perStep?: number
  /**
   * The most seconds from one of an observer's choices to the next, which is reached once 2,000 leaves are live. With
   * 0, it chooses in every step. Default 0.2.
   */
  lag?: number
}

export type Tuning = Required<Omit<UnfoldOptions, 'when'>>

export function readTuning(given: UnfoldOptions): Tuning {
  const {
    enter = 8,
    exit = 0.8 * enter,
    unseen = 0.1,
    notice = 1,
    dwell = 1,
    ease = 1,
    margin = 0.25,
    perStep = 50,
    lag = 0.2,
  } = given
  if (exit > enter)
    throw new FarfieldError(`unfold.exit must be at most unfold.enter, which is ${enter}, but is ${exit}.`)
  // It refuses a band that a ladder would.
  defineLadder({ finer: 'above', thresholds: [{ enter, exit }] })
  return {
    enter,
    exit,
    notice: checkNumber('unfold.notice', notice, 0),
    unseen: Math.min(checkNumber('unfold.unseen', unseen, 0), 1),
    dwell: checkNumber('unfold.dwell', dwell, 0),
    ease: checkNumber('unfold.ease', ease, 0),
    margin: checkNumber('unfold.margin', margin, 0),
    lag: checkNumber('unfold.lag', lag, 0),
    perStep: checkInteger('unfold.perStep', perStep, 1, Number.MAX_SAFE_INTEGER),
  }
}

export const checkBudget = (whose: string, budget: number): number =>
  checkInteger(`${whose} budget`, budget, 0, Number.MAX_SAFE_INTEGER)
