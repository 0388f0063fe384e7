/** A binary heap of the numbers below a limit, cheapest first, in which each is at most once. */
export class Frontier {
  size = 0
  private readonly heap: Int32Array
  private readonly places: Int32Array

  constructor(private readonly costs: Float64Array) {
    this.heap = new Int32Array(costs.length)
    this.places = new Int32Array(costs.length).fill(-1)
  }

  /** Adds an item, or notes that its cost has fallen. */
  offer(item: number): void {
    const { heap, costs } = this
    let at = this.places[item] < 0 ? this.size++ : this.places[item]
    for (; at > 0 && costs[heap[(at - 1) >> 1]] > costs[item]; at = (at - 1) >> 1) this.put(heap[(at - 1) >> 1], at)
    this.put(item, at)
  }

  take(): number {
    const { heap, costs } = this
    const first = heap[0]
    const last = heap[--this.size]
    let at = 0
    for (let child = 1; child < this.size; child = at * 2 + 1) {
      if (child + 1 < this.size && costs[heap[child + 1]] < costs[heap[child]]) child++
      if (costs[heap[child]] >= costs[last]) break
      this.put(heap[child], at)
      at = child
    }
    this.put(last, at)
    this.places[first] = -1
    return first
  }

  private put(item: number, at: number): void {
    this.heap[at] = item
    this.places[item] = at
  }
}
