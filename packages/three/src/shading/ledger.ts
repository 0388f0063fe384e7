import { createTexels } from './texels'

/** Below this many numbers, a texture that is too large costs nothing worth saving. */
const SMALL = 0x10000

/** The numbers of all a painter's copies in one texture, since each upload of a texture costs three.js a dozen calls. */
export class Ledger {
  readonly uniform = { value: createTexels(1) }
  private used = 0

  /** Adds the first `count` numbers, and returns the texel at which they start. */
  append(numbers: Float32Array, count: number): number {
    const start = this.used
    if (start + count > this.uniform.value.image.data.length) this.resize(2 * (start + count))
    const { data } = this.uniform.value.image
    for (let i = 0; i < count; i++) data[start + i] = numbers[i]
    this.used += count
    return start / 4
  }

  /** Sends what has been appended, and starts again. */
  upload(): void {
    if (this.used === 0) return
    // The whole texture is sent, so it shrinks after a crowd has gone.
    if (this.uniform.value.image.data.length > Math.max(SMALL, 8 * this.used)) this.resize(2 * this.used)
    this.uniform.value.needsUpdate = true
    this.used = 0
  }

  dispose(): void {
    this.uniform.value.dispose()
  }

  private resize(numbers: number): void {
    const old = this.uniform.value
    this.uniform.value = createTexels(numbers / 4)
    this.uniform.value.image.data.set(old.image.data.subarray(0, this.used))
    old.dispose()
  }
}
