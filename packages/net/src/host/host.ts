import type { Json, Point } from '@farfield/base'
import type { Observer, Population, Reference, Rule } from '@farfield/collective'
import type { Arguments, ValuesOf } from '../definitions/arguments'
import type { Actions, Protocol } from '../definitions/protocol'
import type { Receiver, Socket } from '../definitions/socket'

/** Whoever asked for an action. If its target is in another region, his avatar is a ghost there, so change it by effects. */
export interface Requester {
  readonly id: string
  readonly avatar: Reference
  readonly position: Readonly<Point>
  /** Sends plain data to his replica's `onNotice`, if he is connected. It may be up to 16 kB as JSON. */
  tell(name: string, data?: Json): void
}

/** Someone who is playing here now. Keep whatever must last in his avatar's kept values. */
export interface Player<Input extends Arguments = Arguments> extends Requester {
  /** The latest that was applied. */
  readonly input: ValuesOf<Input>
  /** For whom leaves are live. Its `budget` may be changed. */
  readonly observer: Observer
  /** Of his feed. A change takes effect in the next step. */
  bytesPerSecond: number
  perceives(thing: Reference): boolean
  /** Puts his avatar somewhere at once. */
  moveTo(position: Point): void
  /** Closes his connection, and tells his replica why and not to come back. */
  kick(reason: string): void
}

export type Handlers<Acts extends Actions> = {
  readonly [Name in keyof Acts]?: (requester: Requester, target: Reference, args: ValuesOf<Acts[Name]['args']>) => void
}

export interface HostOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  protocol: Protocol<Input, Acts>
  /** Creates the avatar of someone who has never played, or whose avatar has died. */
  spawn(id: string): Reference
  /** The metres within which a player perceives things. */
  range: number
  /** Narrows that, as `inSightPast` and `inSightThrough` do. Nothing is sent about the leaves that it doesn't want. */
  when?: Rule
  /** The most leaves that are live for each player, and the least that each gets when they must share. Default 0. */
  budget?: number
  minimum?: number
  /** For each player. Default 16,000. */
  bytesPerSecond?: number
  /** They run where the target is owned, before the action's effect is sent. With no target, that is −1. */
  handlers?: NoInfer<Handlers<Acts>>
  /** As a player starts playing here, and as he stops. Crossing from one region to another does both. */
  onJoin?(player: Player<NoInfer<Input>>): void
  onLeave?(player: Player<NoInfer<Input>>): void
  /** Hears what the game's systems and handlers threw. The step goes on. Default: `console.error`. */
  onError?(error: unknown): void
  /** The most who may play here at once. Default 2,000. */
  maxPlayers?: number
  /** What secret fields are generated from. Default: a random one, which a lone region keeps in its store. */
  secretKey?: string
}

/** Totals since it was made, apart from `players` and `lag`. */
export interface HostMetrics {
  players: number
  steps: number
  /** The seconds that it is behind its clock. */
  lag: number
  bytesSent: number
  bytesReceived: number
  /** Connections that were closed for what they sent or failed to read, and actions that were turned down. */
  refusedClients: number
  refusedActions: number
}

/** Runs a game for its players. */
export interface Host<Input extends Arguments = Arguments> {
  readonly population: Population
  readonly players: ReadonlyMap<string, Player<Input>>
  readonly metrics: Readonly<HostMetrics>
  /** Takes a connection from someone whom the transport has authenticated. It replaces any other of his. */
  accept(id: string, socket: Socket): Receiver
  /** Call it in place of the simulation's `step`. It makes up for any lost time, and then sends what has changed. */
  step(dt: number): number
  /** Closes every connection. */
  dispose(): void
}
