import type { Material } from '@farfield/base'
import type { Blended } from './blended'
import type { Gpu } from './gpu'
import type { Impostor } from './impostor'
import type { Impostors } from './impostors'
import type { Pictures } from './packer'

/** The impostors that one draw shows. Each is found when the draw first asks for it, and pictured if need be. */
export class Billboards implements Pictures {
  private gpu!: Gpu
  private impostors!: Impostors
  private material!: Material
  /** From clip −1 on: undefined until it is asked for, and null if it has no pictures. */
  private readonly found: (Impostor | null | undefined)[] = []

  /** `resume` goes back to the pass that picturing broke into. */
  constructor(
    private readonly blended: Blended,
    private readonly resume: (gpu: Gpu) => void,
  ) {}

  start(gpu: Gpu, impostors: Impostors, material: Material): this {
    this.gpu = gpu
    this.impostors = impostors
    this.material = material
    this.found.fill(undefined)
    return this
  }

  stepsOf(clip: number): number {
    return (this.impostorOf(clip)?.board.frames.length ?? 0) - 1
  }

  impostorOf(clip: number): Impostor | null {
    const { found } = this
    if (found[clip + 1] === undefined) found[clip + 1] = this.prepare(clip)
    return found[clip + 1] ?? null
  }

  /** A clip may have to wait for time or room. */
  private prepare(clip: number): Impostor | null {
    const { gpu, impostors } = this
    const budget = clip < 0 ? null : gpu.clipBudget
    const impostor = impostors.find(clip, this.material, !budget?.isSpent)
    if (!impostor || (!impostor.quad && budget && !budget.admit(impostor))) return null
    budget?.show(impostor)
    if (impostor.quad && !impostor.isStale) return impostor
    // Blended draws may be waiting on the old pictures.
    if (impostor.quad) this.blended.flush(gpu)
    try {
      impostor.takePictures()
      return impostor
    } catch (error) {
      // The next draw may give a better material.
      gpu.clipBudget.free(impostor)
      impostors.forget(impostor)
      throw error
    } finally {
      this.resume(gpu)
    }
  }
}
