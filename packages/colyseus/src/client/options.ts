import type { Actions, Arguments, ReplicaOptions } from '@farfield/net'

export interface JoinOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends Omit<ReplicaOptions<Input, Acts>, 'dial'> {
  /** Of any of the world's processes, such as `http://127.0.0.1:2567`. Several are tried in turn. */
  url: string | readonly string[]
  /** What the server's `authenticate` is given. Default: a new `guestToken()`, and so a new player. */
  token?: string | (() => string | Promise<string>)
  /** Hears why a connection could not be made. The replica goes on trying. Default: `console.warn`, once for each reason. */
  onError?(error: Error): void
}
