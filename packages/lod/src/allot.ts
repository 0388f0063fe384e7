import { checkNumber, FarfieldError } from '@farfield/base'

/** What one thing, or one group of like things, asks of a budget. All but `significance` are counts. */
export interface Claim {
  /** Higher is served first. At least 0. */
  significance: number
  wanted: number
  /** What it has now. A newcomer takes these only by outranking it by the margin. */
  held: number
  /** Of `held`, those still in their minimum dwell. They are kept even if not wanted, unless the budget is short. */
  dwelling: number
  /** Granted even beyond the budget. */
  pinned: number
  /** Written by `allot`. */
  granted: number
}

export interface Quota {
  limit: number
  /** The most that can exist at all, pins included. Default: no limit. */
  capacity?: number
  /** How much more significant a newcomer must be to displace an incumbent. 0.25 is a quarter more. */
  margin: number
}

/** Serves amounts in order of rank. A heap, since only those that fit need to be put in order. */
class Queue {
  size = 0
  private readonly ranks: number[] = []
  private readonly owners: number[] = []
  private readonly amounts: number[] = []
  private readonly heap: number[] = []

  add(owner: number, rank: number, amount: number): void {
    if (amount <= 0) return
    this.ranks[this.size] = rank
    this.owners[this.size] = owner
    this.amounts[this.size] = amount
    this.heap[this.size] = this.size++
  }

  /** Empties the queue, and returns how much it granted. */
  serve(claims: readonly Claim[], room: number): number {
    const { heap, amounts, owners } = this
    let granted = 0
    for (let place = this.size >> 1; place-- > 0; ) this.sink(place)
    while (this.size > 0 && granted < room) {
      const amount = Math.min(amounts[heap[0]], room - granted)
      claims[owners[heap[0]]].granted += amount
      granted += amount
      heap[0] = heap[--this.size]
      this.sink(0)
    }
    this.size = 0
    return granted
  }

  private outranks(a: number, b: number): boolean {
    return this.ranks[a] > this.ranks[b] || (this.ranks[a] === this.ranks[b] && a < b)
  }

  private sink(from: number): void {
    const { heap, size } = this
    const entry = heap[from]
    let place = from
    for (let child = place * 2 + 1; child < size; child = place * 2 + 1) {
      if (child + 1 < size && this.outranks(heap[child + 1], heap[child])) child++
      if (!this.outranks(heap[child], entry)) break
      heap[place] = heap[child]
      place = child
    }
    heap[place] = entry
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
