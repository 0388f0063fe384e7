import type { MeshPart, Texture } from '@farfield/base'
import { linearOf } from './frame'
import type { Geometry } from './geometry'
import type { Gpu } from './gpu'
import type { Impostor } from './impostor'
import { type Program, UNITS } from './program'
import type { DrawMaterial } from './renderer'
import type { Statics } from './statics'
import { FEATURES, MOST_COLUMNS } from './variants'

const columnPlaces = /* @__PURE__ */ new Int32Array(MOST_COLUMNS)

/** All that one draw call needs, but for where its instances are in the stream buffer. */
export class Batch {
  geometry!: Geometry
  part!: MeshPart
  statics: Statics | null = null
  impostor: Impostor | null = null
  /** Words for each instance. */
  stride = 1
  hasPoses = false
  features = 0
  isMirrored = false
  /** Which draw it belongs to, for picking. */
  number = 0

  color = 0xffffff
  opacity = 1
  cutoff = 0
  texture: Texture | undefined
  isBlended = false
  isDoubleSided = false
  isLit = true
  shader: DrawMaterial['shader']
  uniforms: DrawMaterial['uniforms']

  setPart(part: MeshPart, given: DrawMaterial): void {
    const own = part.material
    this.part = part
    this.color = given.color ?? own.color ?? 0xffffff
    this.opacity = given.opacity ?? own.opacity ?? 1
    this.cutoff = given.cutoff ?? own.cutoff ?? 0
    this.texture = given.texture ?? own.texture
    this.isBlended =
      given.isBlended ??
      (own.isBlended ||
        (this.opacity < 1 && this.cutoff === 0 && (given.opacity !== undefined || own.isBlended !== false)))
    this.isDoubleSided = given.isDoubleSided ?? own.isDoubleSided ?? false
    this.isLit = given.isLit ?? own.isLit ?? true
    this.shader = given.shader
    this.uniforms = given.uniforms
  }

  draw(gpu: Gpu, firstWord: number, count: number): void {
    const { gl, stats } = gpu
    const { statics, impostor, color } = this
    let features = this.features | (this.cutoff > 0 || impostor ? FEATURES.CUT : 0)
    const { rig } = this.geometry
    if (rig) gpu.bindBones(rig)
    if (statics) stats.uploadedBytes += statics.bind()
    gl.activeTexture(gl.TEXTURE0 + UNITS.uTexture)
    if (!impostor && this.texture && gpu.bindTexture(this.texture)) features |= FEATURES.TEXTURED
    const program = gpu.variants.get(
      features | (statics ? FEATURES.STATIC : 0) | (rig ? FEATURES.SKINNED : 0) | (impostor ? FEATURES.IMPOSTOR : 0),
      this.shader,
    )
    gl.useProgram(program.handle)
    impostor?.bind(program)
    gl.uniform4f(program.at('uColor'), linearOf(color >> 16), linearOf(color >> 8), linearOf(color), this.opacity)
    gl.uniform1f(program.at('uCutoff'), impostor ? 1e-6 : this.cutoff)
    gl.uniform1i(program.at('uIsLit'), this.isLit ? 1 : 0)
    gl.uniform1i(program.at('uIsBlended'), this.isBlended ? 1 : 0)
    if (features & FEATURES.ID) gl.uniform1ui(program.at('uDraw'), this.number)
    if (rig) gl.uniform1i(program.at('uBoneCount'), rig.bones.length)
    if (statics) this.describeStatics(gl, program, statics)
    program.uniforms.set(this.uniforms)
    // A thin caster may turn its back on the sun.
    if (this.isDoubleSided || impostor || features & FEATURES.DEPTH) gl.disable(gl.CULL_FACE)
    else gl.enable(gl.CULL_FACE)
    gl.frontFace(this.isMirrored ? gl.CW : gl.CCW)
    gl.bindBuffer(gl.ARRAY_BUFFER, gpu.streamBuffer)
    this.geometry.draw(this.part, firstWord, this.stride, this.hasPoses, count)
    stats.draws++
    stats.instances += count
    stats.triangles += (count * this.part.count) / 3
  }

  private describeStatics(gl: WebGL2RenderingContext, program: Program, statics: Statics): void {
    const columns = this.shader?.columns
    gl.uniform1i(program.at('uTexels'), statics.texels)
    gl.uniform1i(program.at('uPerLine'), statics.perLine)
    if (!columns?.length) return
    for (let i = 0; i < columns.length; i++) columnPlaces[i] = statics.indexOf(columns[i])
    gl.uniform1iv(program.at('uColumnAt'), columnPlaces)
  }
}
