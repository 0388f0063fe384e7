import { joinWorld } from '@farfield/colyseus/client'
import { createGame, protocol } from './game.js'

/** A replica that is updated as a page would do it, with what it has been told. */
export function startPlayer(options) {
  const game = createGame()
  const player = { errors: [], id: null }
  const replica = joinWorld(game, { protocol, onError: ({ message }) => player.errors.push(message), ...options })
  replica.onNotice((_name, id) => {
    player.id = id
  })
  let last = performance.now()
  const timer = setInterval(() => {
    const now = performance.now()
    replica.update((now - last) / 1000)
    last = now
  }, 25)
  return Object.assign(player, {
    replica,
    leave() {
      clearInterval(timer)
      replica.dispose()
    },
  })
}
