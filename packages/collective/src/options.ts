import { checkInteger, checkNumber, type View } from '@farfield/base'
import { defineLadder, type Ladder } from '@farfield/lod'
import type { Collective } from './definitions'

/** When a collective's leaves become entities. */
export interface UnfoldRule {
  /** They unfold once the nearest of them could be more than this many pixels across. */
  enter: number
  /** They fold once it is down to this many. */
  exit: number
  /** What pixels count for when no view sees any of the collective. Default 0.1. */
  unseen?: number
  /** The least seconds from unfolding to folding, and back. Only the budget cuts it short. Default 1. */
  dwell?: number
  /** The seconds that a leaf in view takes to ease back into its slot before it folds. Default 1. */
  ease?: number
  /** How much larger a collective must look to take another's share of the budget. Default 0.25. */
  margin?: number
  /** The most leaves that unfold in one step, and the most that fold. Default 50. */
  perStep?: number
}

export interface PopulationOptions<Name extends string> {
  root: Collective<unknown, Name>
  /** How many leaves there are. Default: as many as the root can hold. */
  size?: number
  /** The root's coordinates, which are part of every address. Default none. */
  at?: readonly number[]
  seed: number
  /** What logic sees. Change the array or its views between steps. */
  views: readonly View[]
  /** The most leaves that may be live. */
  budget: number
  unfold: UnfoldRule
  /** Called before a live leaf is read, hit or folded. Pass the `catchUp` of the system that moves leaves. */
  catchUp?: (entity: number) => void
}

export interface Rule extends Required<Omit<UnfoldRule, 'enter' | 'exit'>> {
  readonly ladder: Ladder
}

export function readRule({
  enter,
  exit,
  unseen = 0.1,
  dwell = 1,
  ease = 1,
  margin = 0.25,
  perStep = 50,
}: UnfoldRule): Rule {
  return {
    ladder: defineLadder({ finer: 'above', thresholds: [{ enter, exit }] }),
    unseen: Math.min(checkNumber('unfold.unseen', unseen, 0), 1),
    dwell: checkNumber('unfold.dwell', dwell, 0),
    ease: checkNumber('unfold.ease', ease, 0),
    margin: checkNumber('unfold.margin', margin, 0),
    perStep: checkInteger('unfold.perStep', perStep, 1, Number.MAX_SAFE_INTEGER),
  }
}
