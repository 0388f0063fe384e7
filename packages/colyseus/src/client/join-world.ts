import { FarfieldError } from '@farfield/base'
import { type Actions, type Arguments, createReplica, type OnlineGame, type Replica } from '@farfield/net'
import { GUEST_TOKEN_LENGTH } from '../messages'
import { dial } from './dial'
import type { JoinOptions } from './options'

/** Makes a new secret that stands for one player. Keep it, and the player has the same avatar next time. */
export const guestToken = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(GUEST_TOKEN_LENGTH / 2)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('')

function warnOnce(): (error: Error) => void {
  const said = new Set<string>()
  return ({ message }) => {
    if (!said.has(message)) console.warn(message)
    said.add(message)
  }
}

/** Makes a game the replica of a served world. It connects in the background, and again whenever it must. */
export function joinWorld<Input extends Arguments, Acts extends Actions>(
  game: OnlineGame,
  options: JoinOptions<Input, Acts>,
): Replica<Input, Acts> {
  const { url, token = guestToken(), onError = warnOnce(), ...replica } = options
  const urls = [url].flat()
  if (urls.length === 0 || !urls.every((each) => /^(http|ws)s?:\/\/./.test(each)))
    throw new FarfieldError(`A world's url must be like "http://127.0.0.1:2567", but is ${JSON.stringify(url)}.`)
  let current = 0
  return createReplica(game, {
    ...replica,
    dial(region, receiver) {
      const tried = current
      const onFailure = (error: Error): void => {
        current = (tried + 1) % urls.length
        onError(error)
      }
      return dial(
        { url: urls[tried], region, token: typeof token === 'function' ? token : () => token, onFailure },
        receiver,
      )
    },
  })
}
