// The players of `net.served`, in a process of their own. Each is a whole replica on a socket.
import { joinWorld } from '@farfield/colyseus/client'
import { createSimulation } from '@farfield/simulation'
import { DT, protocol, settingsFor } from './jobs/net/game'
import { scriptsFor } from './jobs/net/script'

const [url, players] = process.argv.slice(2)
const clients = scriptsFor({ players: Number(players) }).map((script, player) => ({
  script,
  replica: joinWorld(createSimulation(settingsFor(0)), { url, protocol, token: String(player) }),
}))

let playedUpTo = performance.now()
setInterval(() => {
  for (; playedUpTo < performance.now(); playedUpTo += 1000 * DT) {
    for (const { script, replica } of clients) {
      if (replica.status === 'playing') {
        script.play()
        replica.steer(script.input)
        if (script.target >= 0) replica.act('hit', script.target)
      }
      replica.update(DT)
    }
  }
}, 1000 * DT)
process.on('disconnect', () => process.exit())
