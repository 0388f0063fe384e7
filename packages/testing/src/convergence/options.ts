import type { Point } from '@farfield/base'
import type { Effect, Snapshot } from '@farfield/collective'
import type { Actions, Arguments, OnlineGame, Player, Region } from '@farfield/net'
import type fc from 'fast-check'
import type { NetworkOptions, ServerSetup } from '../net/network'
import type { RunOptions } from '../options'

/** An effect that adds the number that it is sent with to a field, such as `Marks.count`, which nothing else changes. */
export interface Counter {
  /** The effect, which must add its data to the field. */
  readonly effect: Effect<never, number>
  /** The field's path. The field must start at 0. */
  readonly field: string
}

/** The options of `checkConvergence`. */
export interface ConvergenceOptions<G extends OnlineGame, Input extends Arguments, Acts extends Actions, Command>
  extends Pick<RunOptions, 'seed' | 'path' | 'shrinkSeconds' | 'onProgress'>,
    Pick<NetworkOptions<G, Input, Acts>, 'map' | 'wrapStore'> {
  /**
   * Makes a new game for a region from the story's seed, with the options of `openRegion` apart from `name`, `map`,
   * `store` and `post`. Keep the world small, since every leaf is recounted.
   */
  createServer(region: string, seed: number): ServerSetup<G, Input, Acts> | Promise<ServerSetup<G, Input, Acts>>
  /** Makes a new game for a player's replica from the story's seed. */
  createClient(id: string, seed: number): ReturnType<NetworkOptions<G, Input, Acts>['createClient']>
  /** How many stories to play. The default is 20. */
  runs?: number
  /** The most scenes in a story. The default is 30. */
  scenes?: number
  /** How many players there are, up to 8. The default is 2. */
  players?: number
  /**
   * An arbitrary of points that a player may be put at, so that stories reach the borders. By default players only
   * walk.
   */
  places?: fc.Arbitrary<Point>
  /** An arbitrary of what the game's own code may do between steps. */
  commands?: fc.Arbitrary<Command>
  /** Does one of the `commands`, in the region where a player is. */
  command?(command: Command, where: { game: G; region: Region<Input>; player: Player<Input> }): void
  /**
   * Effects that stories send from any region. Each must count exactly once, unless a crash undid its sending. Without
   * any, effects are not counted.
   */
  counters?: readonly Counter[]
  /** Conserved quantities that effects only pass from one thing to another. */
  traded?: readonly string[]
  /** Conserved quantities that systems may make or destroy by writing to columns. */
  mayWrite?: readonly string[]
  /**
   * Says whether a leaf can be seen from a point, or returns undefined if that is too close to call. It is needed if
   * the host has a `when`.
   */
  sees?(from: Point, leaf: Pick<Snapshot, 'kind' | 'position'>): boolean | undefined
  /** Gives data outside the population that a region must have again after a restart. */
  state?(game: G): unknown
  /** The seconds for which a replica may go on differing once inputs have stopped. The default is 12. */
  patience?: number
}

export type Options = ConvergenceOptions<OnlineGame, Arguments, Actions, unknown>
