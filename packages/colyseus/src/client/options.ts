import type { Actions, Arguments, ReplicaOptions } from '@farfield/net'

/** The options of `joinWorld`. */
export interface JoinOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends Omit<ReplicaOptions<Input, Acts>, 'dial'> {
  /** The address of any of the world's processes, such as `http://127.0.0.1:2567`, or a list that is tried in turn. */
  url: string | readonly string[]
  /**
   * What the server's `authenticate` is given, or a function that is asked for it at each connection. The default is a
   * new `guestToken()`, and so a new player.
   */
  token?: string | (() => string | Promise<string>)
  /**
   * Hears why a connection failed, such as a refused token, while the replica goes on trying. The default is one
   * `console.warn` for each reason.
   */
  onError?(error: Error): void
}
