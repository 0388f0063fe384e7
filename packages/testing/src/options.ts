import type { Visibility } from './culling'
import type { FairnessOptions } from './fairness/check-fairness'
import type { GameSettings } from './game'
import type { Law } from './laws'
import type { Reported } from './living/completeness'
import type { Moment, StoryOptions } from './story'

/** The options of `checkLaws` that apply to a ladder and to a whole game alike. */
export interface RunOptions {
  /** The laws to check, each of which must be exercised. The default is all that apply to what the game has. */
  laws?: readonly Law[]
  /** The laws to leave out. The default is none. */
  except?: readonly Law[]
  /** How many stories to play. The default is 30, or 50 for `checkSubsets`. */
  runs?: number
  /** Fixes which stories are played. The default is the seed of `fc.configureGlobal`, or else a new one each time. */
  seed?: number
  /** Replays one story. Copy it from a failure's message, together with the seed. */
  path?: string
  /** The share of itself by which an axis may waver without a level going to and fro. The default is 0.01. */
  jitter?: number
  /** How many seconds to spend looking for a shorter story once one has failed. The default is 20. */
  shrinkSeconds?: number
  /**
   * Is given a line of text about every five seconds of a long check. By default the line is printed to standard
   * error.
   */
  onProgress?: (text: string) => void
}

/** The options of `checkLaws` for a whole game. */
export interface LawOptions<G, Input, Command, Scenario = unknown> extends RunOptions, StoryOptions<Command> {
  /**
   * Is passed on to `createGame`, and live leaves are held to its budget. Keep the world small, and the budget tight
   * enough to matter.
   */
  settings?: Pick<GameSettings, 'size' | 'budget'>
  /**
   * Makes the input of `step` for one frame. With no command, the input must touch nothing. The default is the
   * moment's `command`.
   */
  input?: (moment: Moment<Command>, game: G) => Input
  /** Rules of the game's own, checked after each frame. Each throws or returns false if broken, and changes nothing. */
  rules?: Readonly<Record<string, (game: G) => unknown>>
  /**
   * Gives data that a replay must match, besides the leaves, entities and hash that the kit compares itself. It lets a
   * failure name a field.
   */
  state?: (game: G) => unknown
  /**
   * Gives data that the game must share with its `fullDetail` twin after each frame, and says by how much numbers may
   * differ. The first field that differs is a failure.
   */
  twin?: { readonly state: (game: G) => unknown; readonly tolerance?: number }
  /** Gives what the game can see now, for law 11. */
  visible?: (game: G) => Visibility
  /** Conserved quantities that systems may make or destroy by writing to columns, such as `coins` or `Purse.coins`. */
  mayWrite?: readonly string[]
  /** Meetings and arrivals that the game's own code finds or acts on, for law 13. */
  reported?: readonly Reported<G>[]
  /**
   * Another rate of steps, which `createGame` is given as `hertz`. With no commands, a living world must tell of the
   * same events at that rate.
   */
  otherHertz?: number
  /** The most seconds that what an observer causes in a living world takes to expire. The default is 60. */
  expiry?: number
  /** The options of `checkFairness`, for law 12. That check runs once, after the stories. */
  fair?: FairnessOptions<Scenario>
}
