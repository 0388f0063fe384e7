import type { Json } from '@farfield/base'
import type { Population, Reference, Snapshot } from '@farfield/collective'
import type { Arguments, ValuesOf } from '../definitions/arguments'
import type { Actions, Protocol, Steered } from '../definitions/protocol'
import type { Receiver, Socket } from '../definitions/socket'

/** The options of `createReplica`. */
export interface ReplicaOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  /** The protocol that the server imports too. */
  protocol: Protocol<Input, Acts>
  /** Opens a connection to a region, or with no name, to any. It is called again after one closes, and near a border. */
  dial(region: string | undefined, receiver: Receiver): Socket
  /**
   * The seconds by which the replica runs behind the server, so that it has motion to interpolate. The default is 0.1.
   */
  delay?: number
}

type ArgsOf<S extends Arguments> = keyof S extends never ? [args?: undefined] : [args: ValuesOf<S>]

/**
 * One player's copy of what that player perceives. Its `list`, `inspect` and other searches are those of its
 * `population`.
 */
export interface Replica<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends Pick<Population, 'list' | 'inspect' | 'withinRadius' | 'visit' | 'group' | 'survey'> {
  /** Read it as you would any population. What isn't perceived is not there, and nothing in it can be changed. */
  readonly population: Population
  /** It is `playing` once all that is near has come, and `refused` for good if the server has said why. */
  readonly status: 'connecting' | 'playing' | 'refused' | 'disposed'
  /** Is false while the replica dials again or crosses a border. It goes on showing what it last heard. */
  readonly isConnected: boolean
  /** Why it was refused, or why its last connection failed. */
  readonly refusal: string | null
  /** The region that feeds it. */
  readonly region: string | null
  /**
   * The simulated time that it shows, which is `delay` behind the server's latest word. The scheduler's `time` says
   * the same.
   */
  readonly time: number
  /** The player's own leaf, or −1 until the server has said which that is. */
  readonly avatar: Reference
  /** Where the avatar is predicted to be in this frame, and how it moves. */
  readonly motion: Readonly<Steered>
  /** Call it once in each frame, in place of the simulation's `step`. */
  update(dt: number): void
  /** Sets the input for every step from now on. */
  steer(input: ValuesOf<Input>): void
  /** Asks for an action, whose target is −1 if it has none. Its effect shows at once, and is undone if it is refused. */
  act<Name extends keyof Acts & string>(name: Name, target: Reference, ...args: ArgsOf<Acts[Name]['args']>): void
  /** Tells a listener of what the server sends with `tell`. It returns a function that stops the listener. */
  onNotice(listener: (name: string, data: Json) => void): () => void
  /** Tells a listener of each action that was turned down, and why. It returns a function that stops the listener. */
  onDenial(listener: (action: string, reason: string) => void): () => void
  /**
   * Tells a listener once of each leaf that the server says has died while it was perceived. It returns a function
   * that stops the listener.
   */
  onDeath(listener: (leaf: Snapshot) => void): () => void
  /** Closes the connection for good. */
  dispose(): void
}
