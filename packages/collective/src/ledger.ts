import type { Kept, Leaf } from './leaf'

/** What some mementos say of leaves. */
export interface Tally {
  /** Living leaves that they describe. Some of those may be live just now. */
  stored: number
  dead: number
  /** Slots whose leaves are away or retired. */
  emptied: number
  stragglers: number
}

export const createTally = (): Tally => ({ stored: 0, dead: 0, emptied: 0, stragglers: 0 })

export function addTally(sum: Tally, { stored, dead, emptied, stragglers }: Tally, sign = 1): void {
  sum.stored += sign * stored
  sum.dead += sign * dead
  sum.emptied += sign * emptied
  sum.stragglers += sign * stragglers
}

export const CAUSES = ['effects', 'born', 'died', 'retired', 'forgotten', 'stored'] as const

/** How much each cause has added to a conserved quantity. Their sum is how far the world in memory is from what it generates. */
export type Account = Record<(typeof CAUSES)[number], number>

export const COUNTS = ['born', 'peakLive', 'folds', 'unfolds'] as const

/** What has happened to leaves, and to the quantities that they conserve. */
export class Ledger {
  live = 0
  born = 0
  peakLive = 0
  folds = 0
  unfolds = 0
  readonly accounts = new Map<string, Account>()

  constructor(kinds: readonly Leaf[]) {
    for (const name of kinds.flatMap(({ conserve }) => conserve)) {
      this.accounts.set(name, { effects: 0, born: 0, died: 0, retired: 0, forgotten: 0, stored: 0 })
    }
  }

  /** Null stands for a leaf that isn't there. */
  enter(cause: keyof Account, { conserve }: Leaf, before: Kept | null, after: Kept | null): void {
    for (const name of conserve) {
      const account = this.accounts.get(name) as Account
      account[cause] += Number(after?.[name] ?? 0) - Number(before?.[name] ?? 0)
    }
  }
}
