import { checkNumber, FarfieldError } from '@farfield/base'
import FlatQueue from 'flatqueue'

/** What one thing, or one group of like things, asks of a budget. All but `significance` are counts. */
export interface Claim {
  /** A claim with a higher significance is served first. It must be at least 0. */
  significance: number
  /** How many the claim asks for. */
  wanted: number
  /** How many the claim has now. A newcomer takes these only by outranking the claim by the margin. */
  held: number
  /** Of `held`, those still in their minimum dwell. They are kept even if not wanted, unless the budget is short. */
  dwelling: number
  /** How many are pinned, and so are granted even beyond the limit. */
  pinned: number
  /** How many the claim got. `allot` writes this. */
  granted: number
}

/** The limits within which `allot` shares out one count. */
export interface Quota {
  /** The most that is granted to all claims together. Only pins may exceed it. */
  limit: number
  /** The most that can exist at all, pins included. Default: no limit. */
  capacity?: number
  /** How much more significant a newcomer must be to displace an incumbent. 0.25 is a quarter more. */
  margin: number
}

/** Serves amounts in order of rank, and those of equal rank in the order that they came. */
class Queue {
  private size = 0
  private readonly ranks: number[] = []
  private readonly owners: number[] = []
  private readonly amounts: number[] = []
  private readonly best = new FlatQueue<number>()

  add(owner: number, rank: number, amount: number): void {
    if (amount <= 0) return
    this.ranks[this.size] = rank
    this.owners[this.size] = owner
    this.amounts[this.size++] = amount
  }

  /** Empties the queue, and returns how much it granted. */
  serve(claims: readonly Claim[], room: number): number {
    const { ranks, amounts, owners, size } = this
    const cutoff = this.lowestServed(room)
    let granted = 0
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0; i < size && granted < room; i++) {
        if (pass === 0 ? ranks[i] <= cutoff : ranks[i] !== cutoff) continue
        const amount = Math.min(amounts[i], room - granted)
        claims[owners[i]].granted += amount
        granted += amount
      }
    }
    this.size = 0
    return granted
  }

  /** The rank at which the room runs out, or −1 if it doesn't. */
  private lowestServed(room: number): number {
    const { ranks, amounts, best, size } = this
    let total = 0
    for (let i = 0; i < size; i++) total += amounts[i]
    if (total <= room || room <= 0) return -1
    // It holds just enough of the best to fill the room, with the lowest on top.
    best.clear()
    total = 0
    for (let i = 0; i < size; i++) {
      if (total >= room && ranks[i] <= best.values[0]) continue
      best.push(i, ranks[i])
      total += Math.min(amounts[i], room)
      while (total - Math.min(amounts[best.ids[0]], room) >= room)
        total -= Math.min(amounts[best.pop() as number], room)
    }
    return best.values[0]
  }
}

// Scratch: it is empty between calls.
const queue = /* @__PURE__ */ new Queue()

/**
 * Sets `granted` on the first `count` claims, and returns how much of what they wanted was denied. The precedence
 * is capacity, pins, the limit, dwell, then significance. A claim may be granted in part.
 */
export function allot(quota: Quota, claims: readonly Claim[], count: number = claims.length): number {
  const { capacity = Number.POSITIVE_INFINITY, margin } = quota
  const limit = Math.min(quota.limit, capacity)
  checkNumber("A budget's margin", margin, 0)
  if (!(limit >= 0))
    throw new FarfieldError(`A budget's limit and capacity must be at least 0, but are ${quota.limit} and ${capacity}.`)
  for (let i = 0; i < count; i++) {
    const { significance, wanted, held, dwelling, pinned } = claims[i]
    if (!(significance >= 0))
      throw new FarfieldError(`Claim ${i} has a significance of ${significance}, but needs at least 0.`)
    if (Number.isNaN(wanted + held + dwelling + pinned)) {
      throw new FarfieldError(
        `Claim ${i} has wanted ${wanted}, held ${held}, dwelling ${dwelling} and pinned ${pinned}, but each must be a count.`,
      )
    }
  }

  for (let i = 0; i < count; i++) {
    claims[i].granted = 0
    queue.add(i, claims[i].significance, claims[i].pinned)
  }
  let granted = queue.serve(claims, capacity)

  for (let i = 0; i < count; i++) queue.add(i, claims[i].significance, claims[i].dwelling - claims[i].granted)
  granted += queue.serve(claims, limit - granted)

  // Incumbents queue first, so that they win ties.
  for (let i = 0; i < count; i++) {
    const claim = claims[i]
    queue.add(i, claim.significance * (1 + margin), Math.min(claim.held, claim.wanted) - claim.granted)
  }
  for (let i = 0; i < count; i++) {
    const claim = claims[i]
    queue.add(i, claim.significance, claim.wanted - Math.max(claim.held, claim.granted))
  }
  queue.serve(claims, limit - granted)

  let denied = 0
  for (let i = 0; i < count; i++)
    denied += Math.max(0, Math.max(claims[i].wanted, claims[i].pinned) - claims[i].granted)
  return denied
}
