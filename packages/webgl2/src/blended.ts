import type { Point } from '@farfield/base'
import { Batch } from './batch'
import type { Gpu } from './gpu'
import { ROW_MASK } from './instances'
import type { Packer } from './packer'
import { copyUniforms, type UniformsCopy } from './uniforms'

/** A view's blended instances, which wait to be drawn from far to near, whichever draw they came in. */
export class Blended {
  private readonly batches: Batch[] = []
  /** For each batch, since the caller may change its own for the next draw. */
  private readonly uniforms: UniformsCopy[] = []
  private batchCount = 0
  private words = new Uint32Array(0)
  private sorted = new Uint32Array(0)
  private length = 0
  /** For each instance: its batch, and where its words start. */
  private owners = new Int32Array(0)
  private starts = new Int32Array(0)
  /** Two words for each: its number under its depth. As one 64-bit key, they sort natively. */
  private keys = new Uint32Array(0)
  private count = 0
  private readonly depth = new Float32Array(1)
  private readonly depthBits = new Int32Array(this.depth.buffer)

  add(batch: Batch, { words, floats }: Packer, first: number, count: number, eye: Point, back: Point): void {
    const { stride, statics } = batch
    this.makeRoom(this.length + count * stride, this.count + count)
    this.batches[this.batchCount] = Object.assign(this.batches[this.batchCount] ?? new Batch(), batch)
    this.uniforms[this.batchCount] ??= {}
    this.batches[this.batchCount].uniforms = copyUniforms(batch.uniforms, this.uniforms[this.batchCount])
    this.words.set(words.subarray(first * stride, (first + count) * stride), this.length)
    for (let at = first * stride; at < (first + count) * stride; at += stride, this.length += stride, this.count++) {
      this.depth[0] = statics
        ? statics.depthOf(words[at] & ROW_MASK, eye, back)
        : floats[at + 1] * back.x + floats[at + 2] * back.y + floats[at + 3] * back.z
      const bits = this.depthBits[0]
      this.keys[this.count * 2] = this.count
      this.keys[this.count * 2 + 1] = bits < 0 ? ~bits : bits | 0x80000000
      this.owners[this.count] = this.batchCount
      this.starts[this.count] = this.length
    }
    this.batchCount++
  }

  isWaitingOn(statics: Batch['statics']): boolean {
    return this.batches.some((batch, i) => i < this.batchCount && batch.statics === statics)
  }

  clear(): void {
    this.batchCount = this.length = this.count = 0
  }

  flush(gpu: Gpu): void {
    const { gl } = gpu
    const { keys, owners, starts, words, sorted, batches, count, length } = this
    if (count === 0) return
    this.clear()
    if (gl.isContextLost()) return
    new BigUint64Array(keys.buffer, 0, count).sort()
    for (let i = 0, at = 0; i < count; i++) {
      const instance = keys[i * 2]
      for (let word = 0; word < batches[owners[instance]].stride; word++) sorted[at++] = words[starts[instance] + word]
    }
    gpu.stream(sorted, length)
    gl.enable(gl.BLEND)
    gl.depthMask(false)
    try {
      for (let first = 0, end = 0, at = 0; first < count; first = end) {
        const owner = owners[keys[first * 2]]
        while (end < count && owners[keys[end * 2]] === owner) end++
        batches[owner].draw(gpu, at, end - first)
        at += (end - first) * batches[owner].stride
      }
    } finally {
      gl.disable(gl.BLEND)
      gl.depthMask(true)
    }
  }

  private makeRoom(length: number, count: number): void {
    if (length > this.words.length) {
      this.words = grown(this.words, new Uint32Array(length * 2))
      this.sorted = new Uint32Array(length * 2)
    }
    if (count <= this.owners.length) return
    this.owners = grown(this.owners, new Int32Array(count * 2))
    this.starts = grown(this.starts, new Int32Array(count * 2))
    this.keys = grown(this.keys, new Uint32Array(count * 4))
  }
}

function grown<T extends Int32Array | Uint32Array>(from: ArrayLike<number>, to: T): T {
  to.set(from)
  return to
}
