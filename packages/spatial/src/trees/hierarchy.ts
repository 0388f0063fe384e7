export const NONE = -1

/** Who contains whom: links that are cheap to edit, and a preorder that is cheap to walk and is laid out on need. */
export class Hierarchy {
  /** A hidden node above every root, so that roots are no special case. */
  readonly top: number
  /** `NONE` for an id that is not in use. */
  readonly parent: Int32Array
  readonly firstChild: Int32Array
  readonly next: Int32Array
  /** A node and all that it contains are `order[start[node]]` up to `order[end[node]]`. */
  readonly order: Uint32Array
  readonly start: Uint32Array
  readonly end: Uint32Array
  readonly depth: Int32Array
  count = 0
  private readonly lastChild: Int32Array
  private readonly previous: Int32Array
  private isLaidOut = true

  constructor(capacity: number) {
    const links = () => new Int32Array(capacity + 1).fill(NONE)
    this.top = capacity
    this.parent = links()
    this.firstChild = links()
    this.lastChild = links()
    this.next = links()
    this.previous = links()
    this.depth = links()
    this.order = new Uint32Array(capacity)
    this.start = new Uint32Array(capacity + 1)
    this.end = new Uint32Array(capacity + 1)
  }

  has(node: number): boolean {
    return node >>> 0 === node && node < this.top && this.parent[node] !== NONE
  }

  contains(outer: number, inner: number): boolean {
    for (let node = inner; node !== NONE; node = this.parent[node]) if (node === outer) return true
    return false
  }

  add(node: number, parent: number): void {
    this.link(node, parent)
    this.count++
  }

  reparent(node: number, parent: number): void {
    this.unlink(node)
    this.link(node, parent)
  }

  /** Leaves first, so that it needs no stack. */
  remove(root: number): void {
    for (let node = root; this.parent[root] !== NONE; this.count--) {
      while (this.firstChild[node] !== NONE) node = this.firstChild[node]
      const parent = this.parent[node]
      this.unlink(node)
      node = parent
    }
  }

  layOut(): void {
    if (this.isLaidOut) return
    const { top, parent, firstChild, next, order, start, end, depth } = this
    let placed = 0
    for (let node = firstChild[top]; node !== NONE; ) {
      start[node] = placed
      order[placed++] = node
      depth[node] = depth[parent[node]] + 1
      let following = firstChild[node]
      for (; following === NONE && node !== top; node = parent[node]) {
        end[node] = placed
        following = next[node]
      }
      node = following
    }
    end[top] = placed
    this.isLaidOut = true
  }

  private link(node: number, parent: number): void {
    const last = this.lastChild[parent]
    if (last === NONE) this.firstChild[parent] = node
    else this.next[last] = node
    this.lastChild[parent] = node
    this.previous[node] = last
    this.next[node] = NONE
    this.parent[node] = parent
    this.isLaidOut = false
  }

  private unlink(node: number): void {
    const parent = this.parent[node]
    const previous = this.previous[node]
    const next = this.next[node]
    if (previous === NONE) this.firstChild[parent] = next
    else this.next[previous] = next
    if (next === NONE) this.lastChild[parent] = previous
    else this.previous[next] = previous
    this.parent[node] = NONE
    this.isLaidOut = false
  }
}
