import type { Mesh } from '@farfield/base'
import type { Pose, Rig } from '@farfield/base/rig'
import { PlaneGeometry, type ShaderMaterial } from 'three'
import { type Level, materialsOf } from '../chains/convert'
import type { Materials } from '../chains/materials'
import type { Effect } from '../shading/effect'
import { createTexels } from '../shading/texels'
import { Album, bytesOf } from './album'
import { billboardEffect } from './billboard'
import { layoutOf } from './layout'
import type { Renderers } from './renderers'
import { Studio } from './studio'

/** Pictured frames in a second of a clip: the most that are worth their memory, and the fewest that look like motion. */
const MOST_RATE = 15
const LEAST_RATE = 8
/** Every device has this many layers. */
const MOST_LAYERS = 256
/** So that a crowd that comes into sight doesn't stall a frame. */
const SHOTS_PER_PICTURE = 2

/** For each half frame of a rig, the nearest frame that may be pictured. */
function chooseFrames(rig: Rig | undefined, layers: number): Uint32Array {
  const clips = rig?.clips ?? []
  const total = clips.reduce((sum, { seconds }) => sum + seconds, 0)
  const rate = Math.min(MOST_RATE, Math.max(LEAST_RATE, (layers - 1 - 2 * clips.length) / total || 0))
  const nearest = new Uint32Array(2 * clips.reduce((most, { first, steps }) => Math.max(most, first + steps + 1), 1))
  for (const { first, steps, seconds } of clips) {
    const gap = steps / Math.min(steps, Math.max(1, Math.round(seconds * rate)))
    for (let half = 0; half <= 2 * steps; half++) {
      nearest[2 * first + half] = first + Math.round(Math.round((half / 2 + 0.25) / gap - 1e-9) * gap)
    }
    nearest[2 * (first + steps)] = first + steps
  }
  return nearest
}

/** Pictures of a mesh from all round, in the frames of its rig that are asked for, as the layers of one texture. */
export class Impostor {
  /** The billboard. */
  readonly level: Level
  readonly effect: Effect
  private readonly isDrawable: boolean
  private readonly studio: Studio
  private readonly album: Album
  private readonly bounds: ReturnType<typeof createTexels>
  private readonly nearest: Uint32Array
  private readonly layerOfFrame: Int16Array
  private readonly frameOfLayer: Int32Array
  /** The picture in which each layer was last asked for. */
  private readonly usedAt: Float64Array
  private readonly waiting: number[] = []
  private clock = 1
  private isFull = false
  private version = 0

  constructor(
    mesh: Mesh,
    pixels: number,
    bytes: number,
    materials: Materials,
    private readonly renderers: Renderers,
  ) {
    const rig = mesh.skin?.rig
    const size = Math.min(Math.max(8 * Math.ceil(pixels / 8), 16), rig?.clips.length ? 64 : 256)
    const layout = layoutOf(materialsOf(mesh), size)
    const room = Math.min(Math.max(1, Math.floor(bytes / bytesOf(layout))), MOST_LAYERS)
    this.nearest = chooseFrames(rig, room)
    const layers = Math.min(room, new Set(this.nearest).size)
    const made = materials.createForGame(layout.material, false)
    const geometry = new PlaneGeometry(2, 2)
    const dispose = (): void => {
      geometry.dispose()
      made.dispose()
    }
    this.level = { geometry, material: made.shown, untinted: [], dispose }
    this.isDrawable = (made.shown as ShaderMaterial).fragmentShader?.includes('impostorColor') ?? true
    this.studio = new Studio(mesh, layout, materials)
    this.album = new Album(layout, layers)
    this.bounds = createTexels(layers)
    this.effect = billboardEffect(layout, this.album.texture, this.bounds)
    this.layerOfFrame = new Int16Array(this.nearest.length / 2).fill(-1)
    this.frameOfLayer = new Int32Array(layers).fill(-1)
    this.usedAt = new Float64Array(layers).fill(-1)
  }

  begin(): void {
    this.clock++
    this.isFull = false
    if (this.version === this.renderers.version) return
    this.version = this.renderers.version
    this.waiting.length = 0
    for (const column of [this.layerOfFrame, this.frameOfLayer, this.usedAt]) column.fill(-1)
  }

  /** The layer that will show a pose when the picture ends, or −1 if none can. */
  layerOf({ frame, lastFrame, lastShare }: Pose): number {
    const pictured = this.nearest[(2 * (lastShare > 0.5 ? lastFrame : frame)) | 0]
    const layer = this.layerOfFrame[pictured] < 0 ? this.claim(pictured) : this.layerOfFrame[pictured]
    if (layer >= 0) this.usedAt[layer] = this.clock
    return layer
  }

  end(): void {
    const { waiting, album, studio, bounds } = this
    if (waiting.length === 0) return
    for (const layer of waiting.splice(0)) {
      bounds.image.data.set(studio.pose(this.frameOfLayer[layer]), 4 * layer)
      for (const renderer of this.renderers.all) studio.shoot(renderer, album, layer)
    }
    bounds.needsUpdate = true
    album.film.dispose()
  }

  dispose(): void {
    for (const owner of [this.level, this.studio, this.album, this.bounds]) owner.dispose()
  }

  private claim(frame: number): number {
    const { usedAt, frameOfLayer, layerOfFrame, waiting } = this
    if (this.isFull || this.version === 0 || !this.isDrawable || !this.studio.isReady) return -1
    let oldest = 0
    for (let layer = 1; layer < usedAt.length; layer++) if (usedAt[layer] < usedAt[oldest]) oldest = layer
    // A layer that the last picture used is likely to be asked for later in this one.
    this.isFull = waiting.length === SHOTS_PER_PICTURE || usedAt[oldest] >= this.clock - 1
    if (this.isFull) return -1
    if (frameOfLayer[oldest] >= 0) layerOfFrame[frameOfLayer[oldest]] = -1
    frameOfLayer[oldest] = frame
    layerOfFrame[frame] = oldest
    waiting.push(oldest)
    return oldest
  }
}
