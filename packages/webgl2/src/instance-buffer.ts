import { type DrawList, FarfieldError, type Instances, type Point } from '@farfield/base'

/** Position and scale, orientation, then colour. */
export const WORDS_PER_INSTANCE = 9

/** Packs the listed instances so that each level is one run, and so one draw. */
export class InstanceBuffer {
  floats = new Float32Array(0)
  /** Where each level's run ends, in instances. */
  readonly ends = new Int32Array(257)
  private words = new Uint32Array(0)

  /** Subtracts the eye while positions are still f64. Levels past the last are drawn as the last. */
  pack(
    { position, orientation, scale: given, color }: Instances,
    { count, ids, levels }: DrawList,
    lastLevel: number,
    eye: Point,
  ): void {
    if (this.floats.length < count * WORDS_PER_INSTANCE) {
      this.floats = new Float32Array(count * WORDS_PER_INSTANCE * 2)
      this.words = new Uint32Array(this.floats.buffer)
    }
    const { floats, words, ends } = this
    const scale = given as ArrayLike<number> | undefined
    ends.fill(0, 0, lastLevel + 2)
    for (let i = 0; i < count; i++) {
      const row = ids ? ids[i] : i
      if (!(row < position.x.length)) {
        throw new FarfieldError(
          `Entry ${i} of a draw list is row ${row}, but there are ${position.x.length} positions.`,
        )
      }
      ends[(levels ? Math.min(levels[row], lastLevel) : 0) + 1]++
    }
    for (let level = 1; level <= lastLevel; level++) ends[level] += ends[level - 1]
    for (let i = 0; i < count; i++) {
      const row = ids ? ids[i] : i
      const at = ends[levels ? Math.min(levels[row], lastLevel) : 0]++ * WORDS_PER_INSTANCE
      floats[at] = position.x[row] - eye.x
      floats[at + 1] = position.y[row] - eye.y
      floats[at + 2] = position.z[row] - eye.z
      floats[at + 3] = scale ? scale[row] : 1
      floats[at + 4] = orientation ? orientation.x[row] : 0
      floats[at + 5] = orientation ? orientation.y[row] : 0
      floats[at + 6] = orientation ? orientation.z[row] : 0
      floats[at + 7] = orientation ? orientation.w[row] : 1
      words[at + 8] = color ? color[row] : 0xffffff
    }
  }
}
