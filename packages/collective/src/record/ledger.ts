import type { Kind } from '../definitions/collective'
import type { Layout, Values } from './layout'

export const CAUSES = ['effects', 'writes', 'born', 'died', 'retired', 'forgotten', 'stored'] as const

export type Cause = (typeof CAUSES)[number]

/**
 * How much each cause has added to a conserved quantity. The causes are `effects`, `writes`, `born`, `died`,
 * `retired`, `forgotten` and `stored`. Their sum is how far the world in memory is from what it generates.
 */
export type Account = Record<Cause, number> & {
  /** Only in a region: what others have handed it, less what it has handed them. */
  transferred?: number
}

export const COUNTS = ['born', 'peakLive', 'folds', 'unfolds'] as const

/** What has happened to leaves, and to the quantities that things conserve. */
export class Ledger {
  born = 0
  /** Leaves that have ended and left no dead slot. It isn't saved, since the records settle what it comes to. */
  retired = 0
  peakLive = 0
  folds = 0
  unfolds = 0
  readonly accounts = new Map<string, Account>()

  constructor(kinds: Iterable<Kind>) {
    for (const { conserve } of kinds)
      for (const name of conserve)
        this.accounts.set(name, Object.fromEntries(CAUSES.map((cause) => [cause, 0])) as Account)
  }

  /** Null stands for a thing that isn't there. */
  enter(cause: Cause, layout: Layout, before: Values | null, after: Values | null): void {
    for (const cell of layout.conserved) {
      const account = this.accounts.get(cell.name) as Account
      account[cause] += (after ? layout.amountIn(after, cell) : 0) - (before ? layout.amountIn(before, cell) : 0)
    }
  }

  copy(): Ledger {
    const copy = Object.assign(new Ledger([]), this, { accounts: new Map() })
    for (const [name, account] of this.accounts) copy.accounts.set(name, { ...account })
    return copy
  }
}
