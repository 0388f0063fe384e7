import { checkInteger, checkNumber, type View } from '@farfield/base'
import { defineLadder } from '@farfield/lod'
import type { ChunkOptions } from './chunks/grid'
import type { Collective } from './definitions'
import type { Effect } from './effects'
import type { Leaf } from './leaf'

/** When a collective's leaves become entities. */
export interface UnfoldRule {
  /** They unfold once the nearest of them could be more than this many pixels across. */
  enter: number
  /** They fold once it is down to this many. */
  exit: number
  /** What pixels count for when no view sees any of the collective. Default 0.1. */
  unseen?: number
  /** Leaves in view that could be this many pixels across are never refilled or forgotten. Default 1. */
  notice?: number
  /** The least seconds from unfolding to folding, and back. Only the budget cuts it short. Default 1. */
  dwell?: number
  /** The seconds that a leaf in view takes to ease back into its slot before it folds. Default 1. */
  ease?: number
  /** How much larger a collective must look to take another's share of the budget. Default 0.25. */
  margin?: number
  /** The most leaves that unfold in one step, and the most that fold. Default 50. */
  perStep?: number
}

export interface PopulationOptions {
  /** Resident from the start. */
  root?: Collective
  /** How many leaves it has. Default: as many as it can hold. */
  size?: number
  /** Its coordinates, which are part of every address. Default none. */
  at?: readonly number[]
  /** The kinds of any roots that are added later, and of any leaves that are created. */
  kinds?: readonly (Collective | Leaf)[]
  /** Divides an endless world into chunks, whose mementos leave memory with them. */
  chunks?: ChunkOptions
  /** All that may be sent. */
  effects?: readonly Effect[]
  /** Of the plugin, and of its section in a save. Default: the first kind's, and the root's coordinates. */
  name?: string
  /** Past this many bytes of mementos, the forgettable go, oldest first. Default: no limit. */
  maxBytes?: number
  seed: number
  /** What logic sees. Change the array or its views between steps. */
  views: readonly View[]
  /** The most leaves that may be live. */
  budget: number
  unfold: UnfoldRule
  /** Called before a live leaf is read, hit or folded. Pass the `catchUp` of the plugin or system that moves leaves. */
  catchUp?: (entity: number) => void
}

export type Rule = Required<UnfoldRule>

export function readRule({
  enter,
  exit,
  unseen = 0.1,
  notice = 1,
  dwell = 1,
  ease = 1,
  margin = 0.25,
  perStep = 50,
}: UnfoldRule): Rule {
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
    perStep: checkInteger('unfold.perStep', perStep, 1, Number.MAX_SAFE_INTEGER),
  }
}
