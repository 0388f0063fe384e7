import type { Arguments } from '../definitions/arguments'
import type { Actions } from '../definitions/protocol'
import type { OnlineGame } from '../definitions/socket'
import { createBasis } from '../wire/basis'
import type { Host, HostOptions } from './host'
import { randomKey, seedsFrom } from './secret-key'
import { checkOptions, hostMetrics, Server } from './server'

/** Serves a whole game from one process, and stores nothing. For a world that lasts, use `openRegion`. */
export function createHost<Input extends Arguments, Acts extends Actions>(
  game: OnlineGame,
  given: HostOptions<Input, Acts>,
): Host<Input> {
  const options = given as unknown as HostOptions
  checkOptions(options)
  const basis = createBasis(game, options.protocol, { secretSeedOf: seedsFrom(options.secretKey ?? randomKey()) })
  const server = new Server(basis, 'world', options, hostMetrics())
  return {
    population: game.population,
    players: server.seats as unknown as Host<Input>['players'],
    metrics: server.metrics,
    accept: server.accept,
    step(dt) {
      const steps = server.advance(dt)
      server.flush(dt)
      return steps
    },
    dispose: () => server.dispose(),
  }
}
