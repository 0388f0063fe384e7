// One host and its players, joined by wires whose delay is a number of steps.
import { createHost, createReplica } from '@farfield/net'
import * as moor from './moor'

export const DT = 1 / 20

export function near(population, centre, radius, kind) {
  const found = []
  population.withinRadius(centre, radius, found, kind)
  return found
}

export function createTable({ createGame = moor.createGame, optionsFor = moor.optionsFor, ...options } = {}) {
  const game = createGame()
  const errors = []
  const settings = { ...optionsFor(game), onError: (error) => errors.push(error), ...options }
  const host = createHost(game, settings)
  const players = []
  let [tick, due] = [0, []]

  function join(id, { lag = 1, game: own = createGame(), protocol = settings.protocol, delay } = {}) {
    const wire = { down: [], up: [], isDeaf: false, isMute: false, notices: [], denials: [], dials: 0 }
    const later = (run) => due.push([tick + lag, run])
    const replica = createReplica(own, {
      protocol,
      delay,
      dial(_region, client) {
        const server = host.accept(id, {
          send: (bytes) => wire.down.push(bytes) && !wire.isDeaf && later(() => client.receive(bytes)),
          close: () => later(client.closed),
        })
        const cut = () => [server, client].map((end) => end.closed())
        Object.assign(wire, { server, client, cut, dials: wire.dials + 1 })
        return {
          send: (bytes) => wire.up.push(bytes) && !wire.isMute && later(() => server.receive(bytes)),
          close: () => later(server.closed),
        }
      },
    })
    replica.onNotice((name, data) => wire.notices.push([name, data]))
    replica.onDenial((name, reason) => wire.denials.push([name, reason]))
    players.push(replica)
    /** Takes the server's reference. */
    const see = (leaf) => replica.inspect(replica.population.referenceTo(game.population.textOf(leaf)))
    return Object.assign(wire, { replica, own, see })
  }

  function play(seconds, each) {
    for (let i = 0; i < Math.round(seconds / DT); i++) {
      const ready = due.filter(([time]) => time <= tick)
      due = due.filter(([time]) => time > tick)
      for (const [, run] of ready) run()
      host.step(DT)
      for (const replica of players) if (replica.status !== 'disposed') replica.update(DT)
      if (errors.length > 0 && !options.onError) throw errors[0]
      tick++
      each?.()
    }
  }

  return { game, population: game.population, host, join, play }
}

export const bytesIn = (messages) => messages.reduce((sum, { length }) => sum + length, 0)
