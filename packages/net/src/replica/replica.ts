import type { Json } from '@farfield/base'
import type { Population, Reference, Snapshot } from '@farfield/collective'
import type { Arguments, ValuesOf } from '../definitions/arguments'
import type { Actions, Protocol, Steered } from '../definitions/protocol'
import type { Receiver, Socket } from '../definitions/socket'

export interface ReplicaOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  protocol: Protocol<Input, Acts>
  /** Opens a connection to a region, or with no name, to any. It is called again after one closes, and near a border. */
  dial(region: string | undefined, receiver: Receiver): Socket
  /** The seconds by which it runs behind the server, so that it has motion to interpolate. Default 0.1. */
  delay?: number
}

type ArgsOf<S extends Arguments> = keyof S extends never ? [args?: undefined] : [args: ValuesOf<S>]

/** One player's copy of what he perceives. Its `list`, `inspect` and the rest are those of its `population`. */
export interface Replica<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends Pick<Population, 'list' | 'inspect' | 'withinRadius' | 'visit' | 'group' | 'survey'> {
  /** Read it as any other. Whatever isn't perceived is not there, and nothing in it can be changed. */
  readonly population: Population
  /** It is `playing` once all that is near has come, and `refused` for good if the server has said why. */
  readonly status: 'connecting' | 'playing' | 'refused' | 'disposed'
  /** False while it dials again or crosses a border. It goes on showing what it last heard. */
  readonly isConnected: boolean
  /** Why it was refused, or why its last connection failed. */
  readonly refusal: string | null
  /** The region that feeds it. */
  readonly region: string | null
  /** The simulated time that it shows. The scheduler's `time` says the same. */
  readonly time: number
  /** −1 until the server has said. */
  readonly avatar: Reference
  /** The avatar's, as predicted for this frame. */
  readonly motion: Readonly<Steered>
  /** Call it once in each frame, in place of the simulation's `step`. */
  update(dt: number): void
  /** Sets the input for every step from now on. */
  steer(input: ValuesOf<Input>): void
  /** Asks for an action, whose target is −1 if it has none. Its effect shows at once, and is undone if it is refused. */
  act<Name extends keyof Acts & string>(name: Name, target: Reference, ...args: ArgsOf<Acts[Name]['args']>): void
  /** Each returns a function that stops the listener. */
  onNotice(listener: (name: string, data: Json) => void): () => void
  onDenial(listener: (action: string, reason: string) => void): () => void
  /** Once for each leaf that the server says has died while it was perceived. */
  onDeath(listener: (leaf: Snapshot) => void): () => void
  dispose(): void
}
