import TinyQueue from 'tinyqueue'

interface Entry<Item> {
  readonly time: number
  readonly key: string
  /** Undefined once it is deleted. */
  item: Item | undefined
}

const byTimeAndKey = <Item>(a: Entry<Item>, b: Entry<Item>): number => a.time - b.time || (a.key < b.key ? -1 : 1)

/** Items by rising time, and then by key, so that the order never depends on when they were added. */
export class DueQueue<Item extends { readonly key: string }> {
  private queue = new TinyQueue<Entry<Item>>([], byTimeAndKey)
  private readonly entries = new Map<Item, Entry<Item>>()

  get first(): Item | undefined {
    while (this.queue.length > 0 && !this.queue.peek()?.item) this.queue.pop()
    return this.queue.peek()?.item
  }

  add(item: Item, time: number): void {
    const entry = { time, key: item.key, item }
    this.entries.set(item, entry)
    this.queue.push(entry)
  }

  delete(item: Item): void {
    const entry = this.entries.get(item)
    if (!entry) return
    entry.item = undefined
    this.entries.delete(item)
    if (this.queue.length > 2 * this.entries.size + 32)
      this.queue = new TinyQueue([...this.entries.values()], byTimeAndKey)
  }
}
