/** Whole numbers, in an array that doubles as it fills. */
export class IntList {
  values = new Int32Array(1024)
  length = 0

  /** Makes room for `count` more, and returns where they start. Read `values` after this. */
  extend(count: number): number {
    if (this.length + count > this.values.length) {
      const { values } = this
      this.values = new Int32Array(2 * (this.length + count))
      this.values.set(values)
    }
    this.length += count
    return this.length - count
  }

  push(value: number): void {
    const at = this.extend(1)
    this.values[at] = value
  }

  toArray(): Int32Array {
    return this.values.slice(0, this.length)
  }
}
