import type { Json, Point } from '@farfield/base'
import type { Observer, Population, Reference, Rule } from '@farfield/collective'
import type { Arguments, ValuesOf } from '../definitions/arguments'
import type { Actions, Protocol } from '../definitions/protocol'
import type { Receiver, Socket } from '../definitions/socket'

/**
 * The player who asked for an action. If the action's target is in another region, the avatar is a ghost there, so
 * change it by effects.
 */
export interface Requester {
  /** The id that the player was accepted with. */
  readonly id: string
  /** The player's own leaf. */
  readonly avatar: Reference
  /** Where the avatar is. */
  readonly position: Readonly<Point>
  /** Sends plain data to the replica's `onNotice`, if the player is connected. The data may be up to 16 kB as JSON. */
  tell(name: string, data?: Json): void
}

/** Someone who is playing on this host now. Keep whatever must last in the avatar's kept values. */
export interface Player<Input extends Arguments = Arguments> extends Requester {
  /** The latest input that was applied. */
  readonly input: ValuesOf<Input>
  /** The observer that makes leaves live near the player. Its `budget` may be changed. */
  readonly observer: Observer
  /** The byte budget of the player's feed. A change takes effect in the next step. */
  bytesPerSecond: number
  /** Says whether the player is being told of a leaf or a collective. */
  perceives(thing: Reference): boolean
  /** Puts the avatar somewhere at once. */
  moveTo(position: Point): void
  /** Closes the connection, and tells the replica why, and not to come back. */
  kick(reason: string): void
}

/** The server's code for a protocol's actions, by name. For an action with no target, `target` is −1. */
export type Handlers<Acts extends Actions> = {
  readonly [Name in keyof Acts]?: (requester: Requester, target: Reference, args: ValuesOf<Acts[Name]['args']>) => void
}

/** The options of `createHost`, which a region takes too. */
export interface HostOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  /** The protocol that the clients import too. */
  protocol: Protocol<Input, Acts>
  /** Creates the avatar of someone who has never played, or whose avatar has died. */
  spawn(id: string): Reference
  /** The metres within which a player perceives things. */
  range: number
  /**
   * Narrows what a player perceives, as `inSightPast` and `inSightThrough` do. Nothing is sent about the leaves that
   * the rule doesn't want.
   */
  when?: Rule
  /** The most leaves that are live for each player. The default is 0. */
  budget?: number
  /** The fewest live leaves that each player gets when players must share the population's budget. The default is 0. */
  minimum?: number
  /** The most bytes that each player is sent in a second. The default is 16,000. */
  bytesPerSecond?: number
  /** The code for actions. A handler runs where its target is owned, before the action's effect is sent. */
  handlers?: NoInfer<Handlers<Acts>>
  /** Runs as a player starts playing here, which includes crossing from another region. */
  onJoin?(player: Player<NoInfer<Input>>): void
  /** Runs as a player stops playing here, which includes crossing to another region. */
  onLeave?(player: Player<NoInfer<Input>>): void
  /** Hears what the game's systems and handlers threw, while the step goes on. The default is `console.error`. */
  onError?(error: unknown): void
  /** The most players who may play here at once. The default is 2,000. */
  maxPlayers?: number
  /**
   * What secret fields are generated from, as a text of at least 16 characters. The default is a random key, which a
   * lone region keeps in its store.
   */
  secretKey?: string
}

/** What a host has done. All but `players` and `lag` are totals since it was made. */
export interface HostMetrics {
  /** How many players are playing here now. */
  players: number
  /** The fixed steps that it has run. */
  steps: number
  /** The seconds that it is behind its clock. */
  lag: number
  /** The bytes that it has sent to players. */
  bytesSent: number
  /** The bytes that it has received from players. */
  bytesReceived: number
  /** The connections that were closed for what they sent or failed to read. */
  refusedClients: number
  /** The actions that were turned down. */
  refusedActions: number
}

/** Runs a game for its players. */
export interface Host<Input extends Arguments = Arguments> {
  /** The game's population. */
  readonly population: Population
  /** Those who are playing here now, by id. */
  readonly players: ReadonlyMap<string, Player<Input>>
  /** Counts of its work, for monitoring. */
  readonly metrics: Readonly<HostMetrics>
  /**
   * Takes a connection from a player whom the transport has authenticated. It replaces any other connection of that
   * player's.
   */
  accept(id: string, socket: Socket): Receiver
  /**
   * Call this on a timer with the real seconds that have passed, in place of the simulation's `step`. It makes up lost
   * time, by at most half a second in one call, and then sends what has changed.
   */
  step(dt: number): number
  /** Closes every connection. */
  dispose(): void
}
