import { checkInteger, FarfieldError, type MeshChain, type Texture } from '@farfield/base'
import type { Rig } from '@farfield/base/rig'
import { BoneTexture, SkeletonBones } from './bones'
import { checkMesh, Geometry } from './geometry'
import { ClipBudget, Impostors } from './impostors'
import { texturesOf } from './look'
import { Program, UNITS } from './program'
import type { DrawStats } from './renderer'
import { FLAT_FRAGMENT, FLAT_VERTEX, SKY_FRAGMENT, SKY_VERTEX } from './shaders'
import type { Target } from './target'
import { type Images, uploadTexture } from './textures'
import { Variants } from './variants'

export interface GpuChain {
  readonly levels: readonly Geometry[]
  readonly impostors: Impostors | null
  readonly rig: Rig | undefined
  /** Its rig and its parts' textures, which other chains may have too. */
  readonly shared: ReadonlySet<Texture | Rig>
}

/** What lives on the GPU, and so is lost with the context. */
export class Gpu {
  readonly variants: Variants
  readonly sky: Program
  readonly flat: Program
  readonly frameBuffer: WebGLBuffer
  readonly streamBuffer: WebGLBuffer
  /** For lines and masks, whose points are in the stream buffer. */
  readonly flatArray: WebGLVertexArrayObject
  readonly skeletons: SkeletonBones
  readonly clipBudget = new ClipBudget()
  shadowMap: Target | null = null
  pickTarget: Target | null = null
  private readonly chains = new Map<MeshChain, GpuChain>()
  /** One texture may be read both as sRGB colours and as linear numbers. */
  private readonly colorTextures = new Map<Texture, WebGLTexture>()
  private readonly linearTextures = new Map<Texture, WebGLTexture>()
  private readonly rigs = new Map<Rig, BoneTexture>()
  /** How many of the chains have each texture and rig. */
  private readonly users = new Map<Texture | Rig, number>()

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly images: Images,
    readonly stats: DrawStats,
  ) {
    this.variants = new Variants(gl)
    this.skeletons = new SkeletonBones(gl)
    this.sky = new Program(gl, SKY_VERTEX, SKY_FRAGMENT)
    this.flat = new Program(gl, FLAT_VERTEX, FLAT_FRAGMENT)
    this.frameBuffer = gl.createBuffer()
    this.streamBuffer = gl.createBuffer()
    this.flatArray = gl.createVertexArray()
    gl.bindVertexArray(this.flatArray)
    gl.bindBuffer(gl.ARRAY_BUFFER, this.streamBuffer)
    gl.enableVertexAttribArray(0)
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0)
    gl.bindVertexArray(null)
    // What a mesh with no colours reads.
    gl.vertexAttrib4f(2, 1, 1, 1, 1)
    // What is flat is the same at each corner, and Metal and Direct3D are slow to take it from the last.
    const provoking = gl.getExtension('WEBGL_provoking_vertex')
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL)
    gl.enable(gl.DEPTH_TEST)
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
  }

  chainOf(chain: MeshChain): GpuChain {
    return this.chains.get(chain) ?? this.uploadChain(chain)
  }

  /** Returns false if its image is not decoded yet. */
  bindTexture(texture: Texture, unit: number, isLinear: boolean): boolean {
    const textures = isLinear ? this.linearTextures : this.colorTextures
    const known = textures.get(texture)
    this.gl.activeTexture(this.gl.TEXTURE0 + unit)
    if (known) this.gl.bindTexture(this.gl.TEXTURE_2D, known)
    const image = known ? undefined : this.images.get(texture.image)
    if (!image) return known !== undefined
    textures.set(texture, uploadTexture(this.gl, texture, image, isLinear))
    this.stats.uploadedBytes += image.width * image.height * 4
    return true
  }

  bindBones(rig: Rig): void {
    const { gl, stats } = this
    gl.activeTexture(gl.TEXTURE0 + UNITS.ffSkeletons)
    stats.uploadedBytes += this.skeletons.bind()
    gl.activeTexture(gl.TEXTURE0 + UNITS.ffBones)
    const known = this.rigs.get(rig)
    known?.bind()
    if (known) return
    const made = new BoneTexture(gl, rig.matrices.length)
    stats.uploadedBytes += made.upload(rig.matrices, 0, rig.matrices.length)
    this.rigs.set(rig, made)
  }

  stream(values: Uint32Array | Float32Array, length: number): void {
    const { gl } = this
    gl.bindBuffer(gl.ARRAY_BUFFER, this.streamBuffer)
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW, 0, length)
    this.stats.uploadedBytes += length * 4
  }

  freeChain(chain: MeshChain): void {
    const own = this.chains.get(chain)
    for (const level of own?.levels ?? []) level.dispose()
    for (const impostor of own?.impostors?.all.values() ?? []) this.clipBudget.free(impostor)
    for (const shared of own?.shared ?? []) {
      const others = (this.users.get(shared) as number) - 1
      this.users.set(shared, others)
      if (others > 0) continue
      this.users.delete(shared)
      if ('image' in shared) this.freeTexture(shared)
      else {
        this.rigs.get(shared)?.dispose()
        this.rigs.delete(shared)
      }
    }
    this.chains.delete(chain)
  }

  freeTexture(texture: Texture): void {
    for (const textures of [this.colorTextures, this.linearTextures]) {
      this.gl.deleteTexture(textures.get(texture) ?? null)
      textures.delete(texture)
    }
    // Pixels may have changed by the time that they are uploaded again.
    if ('data' in texture.image) this.images.forget(texture.image)
  }

  dispose(): void {
    const { gl } = this
    for (const chain of [...this.chains.keys()]) this.freeChain(chain)
    for (const texture of [...this.colorTextures.keys(), ...this.linearTextures.keys()]) this.freeTexture(texture)
    for (const owner of [this.variants, this.skeletons, this.shadowMap, this.pickTarget]) owner?.dispose()
    for (const { handle } of [this.sky, this.flat]) gl.deleteProgram(handle)
    for (const buffer of [this.frameBuffer, this.streamBuffer]) gl.deleteBuffer(buffer)
    gl.deleteVertexArray(this.flatArray)
  }

  private uploadChain(chain: MeshChain): GpuChain {
    checkInteger("The number of a mesh chain's levels", chain.levels.length, 1, 254)
    const mostIndex: number = this.gl.getParameter(this.gl.MAX_ELEMENT_INDEX) ?? Number.POSITIVE_INFINITY
    for (const [level, mesh] of chain.levels.entries()) checkMesh(mesh, level, mostIndex)
    const rigs = new Set(chain.levels.flatMap(({ skin }) => skin?.rig ?? []))
    if (rigs.size > 1) throw new FarfieldError(`The levels of a mesh chain must share a rig, but have ${rigs.size}.`)
    const levels = chain.levels.map((mesh) => new Geometry(this.gl, mesh))
    const own = {
      levels,
      impostors: chain.impostor ? new Impostors(this, chain, levels) : null,
      rig: [...rigs][0],
      shared: new Set([
        ...rigs,
        ...chain.levels.flatMap(({ parts = [] }) => parts.flatMap(({ material }) => texturesOf(material))),
      ]),
    }
    for (const shared of own.shared) this.users.set(shared, (this.users.get(shared) ?? 0) + 1)
    for (const { bytes } of own.levels) this.stats.uploadedBytes += bytes
    this.chains.set(chain, own)
    return own
  }
}
