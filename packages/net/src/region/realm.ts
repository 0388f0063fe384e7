// Where players are. The map's first region makes every avatar and remembers whose it is, and trails lead on from there.
import type { Account } from '../host/accounts'
import type { Request } from '../host/connection'
import type { Seat } from '../host/seat'
import type { Realm } from '../host/server'
import { playerKey } from './chart'
import type { Parts } from './parts'
import type { Router } from './routing'

export function createRealm(
  { chart, server, shelf, basis }: Parts,
  router: Router,
  hooks: Pick<Realm, 'mayStep' | 'afterStep'> & { changed(avatar: number): void },
): Realm {
  const [first] = chart.map.regions
  return {
    whereIs(id: string) {
      const account = server.accounts.byId.get(id)
      if (account && chart.trails.has(account.avatar)) return router.nextHop(account.avatar)
      const isHere = account && basis.sharing.owns(account.avatar) && basis.population.inspect(account.avatar)
      if (isHere) return null
      if (chart.name === first)
        return account && !basis.sharing.owns(account.avatar) ? router.nextHop(account.avatar) : null
      if (account) server.accounts.close(account)
      if (account) shelf.put(playerKey(id), null)
      return first
    },
    opened({ id, avatar }: Account) {
      shelf.putJson(playerKey(id), chart.textOf(avatar))
      hooks.changed(avatar)
    },
    forward(seat: Seat, request: Request) {
      // The number of his last action is stored with his avatar.
      hooks.changed(seat.avatar)
      return router.sendAction(seat, request)
    },
    mayStep: hooks.mayStep,
    afterStep: hooks.afterStep,
  }
}
