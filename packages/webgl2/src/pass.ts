import { checkInteger, type DrawList, type Instances, type MeshChain, type Point, type View } from '@farfield/base'
import { Batch } from './batch'
import { Billboards } from './billboards'
import { Blended } from './blended'
import { FrameBlock } from './frame'
import type { Geometry } from './geometry'
import type { Gpu } from './gpu'
import { MOST_ROWS } from './instances'
import { Packer } from './packer'
import { Poser } from './poser'
import type { DrawMaterial } from './renderer'
import { completeSky, DAYLIGHT, type Sky } from './sky'
import { Statics } from './statics'
import { FEATURES } from './variants'

const NO_COLUMNS: readonly string[] = []

/** Draws into one view of the screen, the shadow map or the picked pixel. */
export class Pass {
  readonly eye: Point = { x: 0, y: 0, z: 0 }
  readonly frame = new FrameBlock()
  readonly blended = new Blended()
  readonly poser = new Poser()
  /** What every draw has: the pass's output, and whether it has shadows or a clipping plane. */
  features = 0
  coarser = 0
  /** Binds the pass's framebuffer, viewport and limits. Null between passes. */
  aim: (() => void) | null = null
  private readonly sky = { ...DAYLIGHT }
  private readonly packer = new Packer()
  private readonly billboards = new Billboards(this.blended, (gpu) => {
    this.aim?.()
    this.frame.upload(gpu)
  })
  private readonly batch = new Batch()
  private readonly back: Point = { x: 0, y: 0, z: 0 }

  look(view: View, sky?: Partial<Sky>): void {
    this.eye.x = view.x
    this.eye.y = view.y
    this.eye.z = view.z
    this.frame.write(view, completeSky(this.sky, sky))
  }

  /** Call `look` first. */
  start(gpu: Gpu, aim: () => void, features: number, coarser = 0): void {
    this.aim = aim
    this.features = features
    this.coarser = coarser
    this.frame.readBack(this.back)
    gpu.skeletons.clear()
    aim()
    this.frame.upload(gpu)
  }

  draw(
    gpu: Gpu,
    chain: MeshChain,
    instances: Instances | Statics,
    list: DrawList,
    material: DrawMaterial,
    number: number,
  ): void {
    if (checkInteger("A draw list's count", list.count, 0, MOST_ROWS) === 0) return
    const { packer, batch } = this
    const { levels, rig, impostors } = gpu.chainOf(chain)
    const source = instances instanceof Statics ? instances.source : instances
    const poser = rig ? this.poser.start(rig, source.animation, list, material, gpu.skeletons) : null
    const billboards =
      impostors && !(this.features & FEATURES.DEPTH) ? this.billboards.start(gpu, impostors, material) : null
    const last = billboards ? levels.length : levels.length - 1
    packer.pack(
      instances,
      list,
      last,
      this.coarser,
      this.eye,
      material.shader?.columns ?? NO_COLUMNS,
      poser,
      billboards,
    )
    if (packer.count === 0) return
    // Taking pictures uses the stream buffer, so it comes first.
    if (billboards && packer.ends[2 * last - 1] < packer.ends[2 * last + 1]) billboards.stepsOf(-1)
    batch.statics = instances instanceof Statics ? instances : null
    batch.stride = packer.stride
    batch.hasPoses = poser !== null
    batch.features = this.features | (packer.hasFades ? FEATURES.CUT : 0)
    batch.number = number
    gpu.stream(packer.words, packer.count * packer.stride)
    for (let run = 0, first = 0; run < packer.runCount; first = packer.ends[run++]) {
      if (packer.ends[run] === first) continue
      batch.isMirrored = (run & 1) === 1
      batch.impostor = billboards && run >> 1 >= last ? billboards.impostorOf((run >> 1) - last - 1) : null
      this.drawRun(gpu, batch.impostor?.quad ?? levels[run >> 1], material, first, packer.ends[run] - first)
    }
  }

  private drawRun(gpu: Gpu, geometry: Geometry, material: DrawMaterial, first: number, count: number): void {
    const { batch, features } = this
    batch.geometry = geometry
    for (let i = 0; i < geometry.parts.length; i++) {
      batch.setPart(geometry.parts[i], material)
      if (batch.part.count === 0 || (batch.isBlended && features & FEATURES.DEPTH)) continue
      // What can't be seen can't be picked.
      if (batch.isBlended && features & FEATURES.ID) batch.cutoff ||= 0.01
      if (!batch.isBlended || features & FEATURES.ID) batch.draw(gpu, first * batch.stride, count)
      else this.blended.add(batch, this.packer, first, count, this.eye, this.back)
    }
  }
}
