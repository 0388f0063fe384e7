/** The rows of one draw that go to the same mesh. */
export class Run {
  count = 0
  /**
   * Three for each copy: its row, its fade, and its impostor's layer. A fade above 0 shows that many of each 64 pixels,
   * and any other shows all but the first so many.
   */
  entries = new Int32Array(3)

  constructor(
    readonly isMirrored = false,
    readonly isPictured = false,
  ) {}

  push(row: number, fade: number, layer: number): void {
    const at = 3 * this.count++
    if (at === this.entries.length) this.entries = grown(this.entries, new Int32Array(2 * at))
    const { entries } = this
    entries[at] = row
    entries[at + 1] = fade
    entries[at + 2] = layer
  }
}

export function grown<Numbers extends Int32Array | Float32Array | Uint8Array>(old: Numbers, larger: Numbers): Numbers {
  larger.set(old)
  return larger
}
