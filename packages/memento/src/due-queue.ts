interface Keyed {
  readonly key: string
}

/** Items by rising time, and then by key, so that the order never depends on when they were added. */
export class DueQueue<Item extends Keyed> {
  private readonly heap: Item[] = []
  private readonly places = new Map<Item, number>()

  constructor(private readonly timeOf: (item: Item) => number) {}

  get first(): Item | undefined {
    return this.heap[0]
  }

  add(item: Item): void {
    this.settle(item, this.heap.length)
  }

  delete(item: Item): void {
    const place = this.places.get(item)
    if (place === undefined) return
    this.places.delete(item)
    const last = this.heap.pop() as Item
    if (last !== item) this.settle(last, place)
  }

  private precedes(a: Item, b: Item): boolean {
    return this.timeOf(a) < this.timeOf(b) || (this.timeOf(a) === this.timeOf(b) && a.key < b.key)
  }

  private put(item: Item, place: number): void {
    this.heap[place] = item
    this.places.set(item, place)
  }

  /** Fills a gap with `item`, moving it up or down to where it belongs. */
  private settle(item: Item, gap: number): void {
    const { heap } = this
    let place = gap
    for (; place > 0 && this.precedes(item, heap[(place - 1) >> 1]); place = (place - 1) >> 1) {
      this.put(heap[(place - 1) >> 1], place)
    }
    for (let child = place * 2 + 1; place >= gap && child < heap.length; child = place * 2 + 1) {
      if (child + 1 < heap.length && this.precedes(heap[child + 1], heap[child])) child++
      if (!this.precedes(heap[child], item)) break
      this.put(heap[child], place)
      place = child
    }
    this.put(item, place)
  }
}
