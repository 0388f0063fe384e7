import type { Basis } from '../wire/basis'
import type { Audit } from './region'

export function audit({ sharing, population }: Basis): Audit {
  const { amounts, things } = sharing.recount()
  const accounts = Object.entries(population.ledger())
  return {
    ledger: Object.fromEntries(
      accounts.map(([name, account]) => [name, Object.values(account).reduce((a, b) => a + b, 0)]),
    ),
    recount: amounts,
    transferred: Object.fromEntries(accounts.map(([name, { transferred = 0 }]) => [name, transferred])),
    things: things.map(population.textOf).sort(),
  }
}
