import type { View } from '@farfield/base'
import type { Gpu } from './gpu'
import { largestSide } from './limits'
import type { Pass } from './pass'
import type { Hit } from './renderer'
import { Target } from './target'
import { FEATURES } from './variants'

/** Draws a scene into one pixel, in which each draw leaves its number, its row and its distance. */
export class Picker {
  private draws: Pick<Hit, 'chain' | 'instances'>[] | null = null

  /** From 1 while picking, and otherwise 0. */
  numberOf(chain: Hit['chain'], instances: Hit['instances']): number {
    return this.draws?.push({ chain, instances }) ?? 0
  }

  pick(gpu: Gpu, pass: Pass, view: View, x: number, y: number, drawScene: () => void): Hit | null {
    const { gl, stats } = gpu
    const target = gpu.pickTarget ?? new Target(gl, 1, 1, gl.RGBA32UI)
    const [width, height] = [view.width, view.height].map((side) => Math.min(Math.round(side), largestSide(gl)))
    // A viewport can only be so large, so a larger view is picked at the size that it is drawn.
    const [left, top] = [x * (width / Math.round(view.width)), y * (height / Math.round(view.height))].map(Math.floor)
    const counted = { ...stats }
    const draws: NonNullable<typeof this.draws> = []
    const pixel = new Uint32Array(4)
    function aim(): void {
      target.bind()
      gl.viewport(-left, top + 1 - height, width, height)
    }
    gpu.pickTarget = target
    this.draws = draws
    try {
      pass.look(view)
      pass.start(gpu, aim, FEATURES.ID)
      gl.clearBufferuiv(gl.COLOR, 0, pixel)
      gl.clear(gl.DEPTH_BUFFER_BIT)
      drawScene()
      gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, pixel)
    } finally {
      this.draws = pass.aim = null
      Object.assign(stats, counted)
      gl.bindFramebuffer(gl.FRAMEBUFFER, null)
    }
    const [number, row] = pixel
    return number === 0 ? null : { ...draws[number - 1], row, distance: new Float32Array(pixel.buffer)[2] }
  }
}
