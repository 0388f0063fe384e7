// What both ends of any connection are built on.
import { hashBytes } from '@farfield/base'
import { type Sharing, share, type Territory } from '@farfield/collective/sharing'
import type { Protocol } from '../definitions/protocol'
import type { OnlineGame } from '../definitions/socket'
import { jsonBytes, WIRE_VERSION } from './codes'
import { Sampling } from './samples'
import { Codec } from './sections'

export interface Basis extends OnlineGame {
  readonly protocol: Protocol
  readonly sharing: Sharing
  readonly codec: Codec
  readonly sampling: Sampling
  /** A hash of each thing that both ends must agree on, under the words that a refusal uses for it. */
  readonly fingerprint: Readonly<Record<string, number>>
}

export function createBasis(
  { population, scheduler }: OnlineGame,
  protocol: Protocol,
  options: { territory?: Territory; secretSeedOf?: (address: string) => number },
): Basis {
  const { name, version, steering, actions, secrets, shows, tolerance } = protocol
  const sharing = share(population, { ...options, secrets, tolerance })
  const parts = {
    'version of the wire format': WIRE_VERSION,
    game: name,
    'version of the game': version,
    'rate of steps': scheduler.hertz,
    ...sharing.likeness,
    protocol: [
      [steering?.input, tolerance, shows.map((kind) => kind.name)],
      secrets.map(({ kind, paths }) => [kind.name, paths]),
      Object.entries(actions).map(([key, { target, args }]) => [key, target?.name, args]),
    ],
  }
  return {
    ...{ population, scheduler, protocol, sharing },
    codec: new Codec(sharing.addresses, sharing.cellsOf),
    sampling: new Sampling(tolerance, scheduler.hertz),
    fingerprint: Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, hashBytes(jsonBytes(part))])),
  }
}
