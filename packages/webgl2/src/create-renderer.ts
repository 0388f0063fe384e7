import {
  checkNumber,
  checkView,
  type DrawList,
  FarfieldError,
  type Instances,
  Listeners,
  type Material,
  type MeshChain,
  type Point,
  type Texture,
  type View,
} from '@farfield/base'
import { Flat } from './flat'
import { Gpu } from './gpu'
import { forgetLimits } from './limits'
import { texturesOf } from './look'
import { Pass } from './pass'
import { Picker } from './picker'
import { UNITS } from './program'
import type {
  DrawArea,
  DrawMaterial,
  DrawStats,
  Hit,
  Renderer,
  Shader,
  ShadowOptions,
  StaticInstances,
} from './renderer'
import { Screen } from './screen'
import { Shadows } from './shadows'
import { checkSky, isToned, type Sky } from './sky'
import { Statics } from './statics'
import { Images } from './textures'
import { Timer } from './timer'
import { FEATURES } from './variants'

const NOTHING = {}

class WebGl2Renderer implements Renderer {
  readonly stats: DrawStats = { draws: 0, instances: 0, triangles: 0, uploadedBytes: 0, gpuMilliseconds: null }
  isTimed = false
  private gpu: Gpu | null = null
  private timer: Timer | null = null
  private readonly screen: Screen
  private readonly pass = new Pass()
  private readonly flat = new Flat()
  private readonly images: Images
  private readonly statics = new Set<Statics>()
  private readonly restores = new Listeners<void>()
  private readonly listening = new AbortController()
  private readonly shadows = new Shadows()
  private readonly picker = new Picker()
  private isInFrame = false
  private hasViews = false
  private hasShadows = false

  constructor(
    readonly gl: WebGL2RenderingContext,
    canvas: HTMLCanvasElement | OffscreenCanvas,
  ) {
    const { signal } = this.listening
    this.images = new Images(gl)
    this.screen = new Screen(gl, canvas)
    canvas.addEventListener('webglcontextlost', (event) => this.onContextLost(event), { signal })
    canvas.addEventListener('webglcontextrestored', () => this.restores.tellOrThrow(), { signal })
  }

  fit(view: View, maxRatio = Number.MAX_VALUE): void {
    this.screen.fit(view, maxRatio)
  }

  castShadows(view: View, sky: Partial<Sky>, options: ShadowOptions, drawCasters: (sun: View) => void): void {
    checkView(view)
    checkSky(sky)
    if (this.hasViews) this.end()
    const gpu = this.startFrame()
    if (!gpu) return
    this.shadows.cast(gpu, this.pass, view, sky, options, drawCasters)
    this.hasShadows = true
  }

  begin(view: View, sky?: Partial<Sky>, area: DrawArea = NOTHING): void {
    const { gl, pass, screen } = this
    checkView(view)
    checkSky(sky)
    // Only an area adds a view to a frame.
    if (area === NOTHING && this.hasViews) this.end()
    const gpu = this.startFrame()
    if (!gpu) return
    if (!this.hasViews) {
      if (!area.at) screen.resize(view.width, view.height)
      screen.clear()
    }
    screen.confine(view, area)
    this.hasViews = true
    pass.look(view, sky)
    if (area.clip) pass.frame.writeClip(view, area.clip.point, area.clip.normal)
    if (this.hasShadows) pass.frame.writeShadows(view, this.shadows.sunView)
    pass.start(
      gpu,
      screen.aim,
      (this.hasShadows ? FEATURES.SHADOWED : 0) | (area.clip ? FEATURES.CUT : 0) | (isToned(sky) ? FEATURES.TONED : 0),
    )
    gl.activeTexture(gl.TEXTURE0 + UNITS.uShadows)
    gl.bindTexture(gl.TEXTURE_2D, gpu.shadowMap?.depth ?? null)
    // The sky is as far as can be, so drawing it also clears the depth of just this area.
    gl.depthFunc(gl.ALWAYS)
    gl.disable(gl.CULL_FACE)
    gl.useProgram(gpu.sky.handle)
    gl.bindVertexArray(null)
    if (area.isOverlay) gl.colorMask(false, false, false, false)
    gl.drawArrays(gl.TRIANGLES, 0, 3)
    gl.colorMask(true, true, true, true)
    gl.depthFunc(gl.LESS)
  }

  draw(
    chain: MeshChain,
    instances: Instances | StaticInstances,
    list: DrawList,
    material: DrawMaterial = NOTHING,
  ): void {
    const gpu = this.gpuInPass()
    if (instances instanceof Statics && !this.statics.has(instances)) {
      throw new FarfieldError('These static instances were disposed, or belong to another renderer. Create new ones.')
    }
    const number = this.picker.numberOf(chain, instances)
    if (gpu) this.pass.draw(gpu, chain, instances as Instances | Statics, list, material, number)
  }

  drawLines(ends: ArrayLike<number>, color: number, count = ends.length / 6): void {
    const gpu = this.gpuInPass()
    if (gpu && this.pass.aim === this.screen.aim) this.flat.drawLines(gpu, this.pass.eye, ends, color, count)
  }

  mask(polygon: readonly Point[], stencil: number): void {
    const gpu = this.gpuInPass()
    if (!gpu || this.pass.aim !== this.screen.aim) return
    this.flat.mask(gpu, this.pass.eye, polygon, this.screen.stencil ?? 0, stencil)
    this.screen.aim()
  }

  end(): void {
    try {
      if (this.gpu) this.pass.blended.flush(this.gpu)
    } finally {
      this.timer?.stop()
      this.pass.aim = null
      this.isInFrame = this.hasViews = this.hasShadows = false
    }
  }

  pick(view: View, x: number, y: number, drawScene: () => void): Hit | null {
    checkView(view)
    checkNumber("The sum of a picked pixel's coordinates", x + y)
    this.end()
    const gpu = this.currentGpu()
    if (!gpu || x < 0 || y < 0 || x >= view.width || y >= view.height) return null
    return this.picker.pick(gpu, this.pass, view, x, y, drawScene)
  }

  createStatic(instances: Instances, count: number): StaticInstances {
    const statics = new Statics(this.gl, instances, count, () => {
      this.statics.delete(statics)
      if (this.gpu && this.pass.blended.isWaitingOn(statics)) this.pass.blended.flush(this.gpu)
    })
    this.statics.add(statics)
    return statics
  }

  async load({ levels }: MeshChain, material: Material = NOTHING): Promise<void> {
    const materials = [material, ...levels.flatMap(({ parts = [] }) => parts.map((part) => part.material))]
    await Promise.all(materials.flatMap(texturesOf).map(({ image }) => this.images.decode(image)))
  }

  free(resource: MeshChain | Texture | Shader): void {
    const { gpu } = this
    if (!gpu) return
    // Blended draws may be waiting on it.
    this.pass.blended.flush(gpu)
    if ('levels' in resource) gpu.freeChain(resource)
    else if ('image' in resource) gpu.freeTexture(resource)
    else gpu.variants.free(resource)
  }

  onRestore(listener: () => void): () => void {
    return this.restores.add(listener)
  }

  dispose(): void {
    this.listening.abort()
    this.pass.blended.clear()
    for (const owner of [...this.statics, this.timer, this.gpu]) owner?.dispose()
    this.gpu = this.timer = null
  }

  private onContextLost(event: Event): void {
    // Without this, the browser never restores the context.
    event.preventDefault()
    forgetLimits(this.gl)
    this.gpu = this.timer = null
    this.pass.blended.clear()
    this.end()
    for (const statics of this.statics) statics.forgetTexture()
  }

  /** Null while the context is lost, when every call does nothing. */
  private currentGpu(): Gpu | null {
    if (this.listening.signal.aborted) throw new FarfieldError('This renderer was disposed. Create a new one.')
    if (this.pass.poser.isCalling) {
      throw new FarfieldError("onSkeleton can't draw. Keep what it reads, and draw after the call that ran it.")
    }
    if (this.gl.isContextLost()) return null
    this.gpu ??= new Gpu(this.gl, this.images, this.stats)
    return this.gpu
  }

  private gpuInPass(): Gpu | null {
    const gpu = this.currentGpu()
    if (gpu && !this.pass.aim) throw new FarfieldError('Call begin before you draw.')
    return gpu
  }

  /** Starts a frame, or finishes the last view of the one that has begun. */
  private startFrame(): Gpu | null {
    const { stats } = this
    if (!this.isInFrame) stats.draws = stats.instances = stats.triangles = stats.uploadedBytes = 0
    const gpu = this.currentGpu()
    if (!gpu) return null
    this.pass.blended.flush(gpu)
    if (!this.isInFrame) gpu.clipBudget.nextFrame()
    if (!this.isInFrame && this.isTimed) {
      this.timer ??= new Timer(this.gl)
      stats.gpuMilliseconds = this.timer.start() ?? stats.gpuMilliseconds
    }
    this.isInFrame = true
    return gpu
  }
}

/** Makes a renderer for a canvas. With no WebGL2, it throws an error whose message can be shown to the player. */
export function createRenderer(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  attributes: WebGLContextAttributes = {},
): Renderer {
  const gl = canvas.getContext('webgl2', { alpha: false, stencil: true, ...attributes }) as WebGL2RenderingContext
  if (!gl) throw new FarfieldError('This browser gave no WebGL2 context. Update it, or turn on hardware acceleration.')
  return new WebGl2Renderer(gl, canvas)
}
