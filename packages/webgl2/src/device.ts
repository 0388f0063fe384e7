import type { Texture } from '@farfield/base'
import type { Rig } from '@farfield/base/rig'
import { BoneTexture, SkeletonBones } from './bones'
import { Program, UNITS } from './program'
import type { DrawStats } from './renderer'
import { FLAT_FRAGMENT, FLAT_VERTEX, SKY_FRAGMENT, SKY_VERTEX } from './shaders'
import type { Target } from './target'
import { type Images, uploadTexture } from './textures'
import { Variants } from './variants'

/** The programs, buffers and textures that any draw call needs. */
export class Device {
  readonly variants: Variants
  readonly sky: Program
  readonly flat: Program
  readonly frameBuffer: WebGLBuffer
  readonly streamBuffer: WebGLBuffer
  /** For lines and masks, whose points are in the stream buffer. */
  readonly flatArray: WebGLVertexArrayObject
  readonly skeletons: SkeletonBones
  shadowMap: Target | null = null
  pickTarget: Target | null = null
  /** One texture may be read both as sRGB colours and as linear numbers. */
  private readonly colorTextures = new Map<Texture, WebGLTexture>()
  private readonly linearTextures = new Map<Texture, WebGLTexture>()
  private readonly rigs = new Map<Rig, BoneTexture>()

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

  freeTexture(texture: Texture): void {
    for (const textures of [this.colorTextures, this.linearTextures]) {
      this.gl.deleteTexture(textures.get(texture) ?? null)
      textures.delete(texture)
    }
    // Pixels may have changed by the time that they are uploaded again.
    if ('data' in texture.image) this.images.forget(texture.image)
  }

  protected freeRig(rig: Rig): void {
    this.rigs.get(rig)?.dispose()
    this.rigs.delete(rig)
  }

  dispose(): void {
    const { gl } = this
    for (const texture of [...this.colorTextures.keys(), ...this.linearTextures.keys()]) this.freeTexture(texture)
    for (const owner of [this.variants, this.skeletons, this.shadowMap, this.pickTarget]) owner?.dispose()
    for (const { handle } of [this.sky, this.flat]) gl.deleteProgram(handle)
    for (const buffer of [this.frameBuffer, this.streamBuffer]) gl.deleteBuffer(buffer)
    gl.deleteVertexArray(this.flatArray)
  }
}
