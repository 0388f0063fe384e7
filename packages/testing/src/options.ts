import type { Visibility } from './culling'
import type { FairnessOptions } from './fairness/check-fairness'
import type { GameSettings } from './game'
import type { Law } from './laws'
import type { Reported } from './living/completeness'
import type { Moment, StoryOptions } from './story'

export interface RunOptions {
  /** The laws to check, each of which must be exercised. Default: all that apply to what the game has. */
  laws?: readonly Law[]
  /** Laws to leave out of those. */
  except?: readonly Law[]
  /** How many stories to play. Default 30. */
  runs?: number
  /** Default: that of `fc.configureGlobal`, or else a new one each time. */
  seed?: number
  /** From a failure's message, with its seed. It plays only that story. */
  path?: string
  /** The share of itself by which an axis may waver without a level going to and fro. Default 0.01. */
  jitter?: number
  /** How long to look for a shorter story once one has failed. Default 20. */
  shrinkSeconds?: number
  /** Given a line of text every few seconds of a long check. Default: it is printed to standard error. */
  onProgress?: (text: string) => void
}

export interface LawOptions<G, Input, Command, Scenario = unknown> extends RunOptions, StoryOptions<Command> {
  /** Passed on to `createGame`. Keep the world small, and the budget tight enough to matter. */
  settings?: Pick<GameSettings, 'size' | 'budget'>
  /** Makes what `step` takes. With no command, it must touch nothing. Default: the moment's `command`. */
  input?: (moment: Moment<Command>, game: G) => Input
  /** Rules of the game's own, checked after each frame. Each throws or returns false if broken, and changes nothing. */
  rules?: Readonly<Record<string, (game: G) => unknown>>
  /** Data that a replay must match, besides `game.hash()`. It lets a failure name a field. */
  state?: (game: G) => unknown
  /** Data that the game must share with its `fullDetail` twin after each frame, and by how much numbers may differ. */
  twin?: { readonly state: (game: G) => unknown; readonly tolerance?: number }
  /** What the game can see now, for the law of culling. */
  visible?: (game: G) => Visibility
  /** Conserved quantities that systems may make or destroy by writing to columns, such as `coins` or `Purse.coins`. */
  mayWrite?: readonly string[]
  /** Meetings and arrivals that the game's own code finds or acts on, for the law of completeness. */
  reported?: readonly Reported<G>[]
  /** Another rate of steps, which `createGame` is given as `hertz`. The same things must happen at it. */
  otherHertz?: number
  /** The most seconds that what an observer causes in a living world takes to expire. Default 60. */
  expiry?: number
  /** Scenarios to play watched and unwatched, for the law of no observer advantage. */
  fair?: FairnessOptions<Scenario>
}
