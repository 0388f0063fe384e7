import type { Point } from '@farfield/base'
import type { Effect, Snapshot } from '@farfield/collective'
import type { Actions, Arguments, OnlineGame, Player, Region } from '@farfield/net'
import type fc from 'fast-check'
import type { NetworkOptions, ServerSetup } from '../net/network'
import type { RunOptions } from '../options'

/** An effect that adds the number that it is sent with to a field, such as `Marks.count`, which nothing else changes. */
export interface Counter {
  readonly effect: Effect<never, number>
  readonly field: string
}

export interface ConvergenceOptions<G extends OnlineGame, Input extends Arguments, Acts extends Actions, Command>
  extends Pick<RunOptions, 'seed' | 'path' | 'shrinkSeconds' | 'onProgress'>,
    Pick<NetworkOptions<G, Input, Acts>, 'map' | 'wrapStore'> {
  /** Both are given the story's seed, for the world. Keep that small, since every leaf is recounted. */
  createServer(region: string, seed: number): ServerSetup<G, Input, Acts> | Promise<ServerSetup<G, Input, Acts>>
  createClient(id: string, seed: number): ReturnType<NetworkOptions<G, Input, Acts>['createClient']>
  /** How many stories to play, and the most scenes in each. Defaults 20 and 30. */
  runs?: number
  scenes?: number
  /** Default 2. */
  players?: number
  /** Where a story may put a player at a stroke. Default: he only walks. */
  places?: fc.Arbitrary<Point>
  /** What the game's own code may do between steps, in the region where a player is. */
  commands?: fc.Arbitrary<Command>
  command?(command: Command, where: { game: G; region: Region<Input>; player: Player<Input> }): void
  /** Stories send these from any region, and each must count exactly once unless a crash undid its sending. */
  counters?: readonly Counter[]
  /** Conserved quantities that effects only pass from one thing to another. */
  traded?: readonly string[]
  /** Conserved quantities that systems may make or destroy by writing to columns. */
  mayWrite?: readonly string[]
  /** Needed with the host's `when`: whether a leaf can be seen from a point. Return undefined if it is too close to call. */
  sees?(from: Point, leaf: Pick<Snapshot, 'kind' | 'position'>): boolean | undefined
  /** Data outside the population that a region must have again after a restart. */
  state?(game: G): unknown
  /** The seconds for which a replica may go on differing once inputs have stopped. Default 12. */
  patience?: number
}

export type Options = ConvergenceOptions<OnlineGame, Arguments, Actions, unknown>
