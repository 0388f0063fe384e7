import type { MeshPart } from '@farfield/base'
import type { Device } from './device'
import type { Geometry } from './geometry'
import { Look } from './look'
import type { Program } from './program'
import type { DrawMaterial } from './renderer'
import type { Statics } from './statics'
import { FEATURES, MOST_COLUMNS } from './variants'

/** What a batch needs of an impostor, which makes its own pictures with batches. */
interface Billboard {
  readonly quad: Geometry | null
  /** Returns the features that the pictures need. */
  bindPictures(): number
  writeUniforms(program: Program): void
}

const columnPlaces = /* @__PURE__ */ new Int32Array(MOST_COLUMNS)

/** All that one draw call needs, but for where its instances are in the stream buffer. */
export class Batch extends Look {
  geometry!: Geometry
  part!: MeshPart
  statics: Statics | null = null
  impostor: Billboard | null = null
  /** Words for each instance. */
  stride = 1
  hasPoses = false
  features = 0
  isMirrored = false
  /** Which draw it belongs to, for picking. */
  number = 0
  shader: DrawMaterial['shader']
  uniforms: DrawMaterial['uniforms']

  /** Set `impostor` first. */
  setPart(part: MeshPart, given: DrawMaterial): void {
    this.setLook(part.material, given)
    this.part = part
    this.shader = given.shader
    this.uniforms = given.uniforms
    if (!this.impostor) return
    // Its pictures are already cut out and textured.
    this.cutoff = 1e-6
    this.emissiveTexture = undefined
  }

  draw(device: Device, firstWord: number, count: number): void {
    const { gl, stats } = device
    const { statics, impostor } = this
    const { rig, hasUvs2 } = this.geometry
    const isOutline = (this.features & (FEATURES.DEPTH | FEATURES.ID)) !== 0
    if (rig) device.bindBones(rig)
    if (statics) stats.uploadedBytes += statics.bind()
    let features = this.features | (impostor ? impostor.bindPictures() : this.bindTextures(device, isOutline, hasUvs2))
    if (!isOutline) features |= this.lightingWith(features)
    if (this.cutoff > 0) features |= FEATURES.CUT
    if (!this.isTinted) features |= FEATURES.UNTINTED
    if (statics) features |= FEATURES.STATIC
    if (rig) features |= FEATURES.SKINNED
    const program = device.variants.get(features, this.shader)
    gl.useProgram(program.handle)
    this.writeUniforms(gl, program, features)
    impostor?.writeUniforms(program)
    if (features & FEATURES.ID) gl.uniform1ui(program.at('uDraw'), this.number)
    if (rig) gl.uniform1i(program.at('ffBoneCount'), rig.bones.length)
    if (statics) this.describeStatics(gl, program, statics)
    program.uniforms.set(this.uniforms)
    // A thin caster may turn its back on the sun.
    if (this.isDoubleSided || impostor || features & FEATURES.DEPTH) gl.disable(gl.CULL_FACE)
    else gl.enable(gl.CULL_FACE)
    gl.frontFace(this.isMirrored ? gl.CW : gl.CCW)
    gl.bindBuffer(gl.ARRAY_BUFFER, device.streamBuffer)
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
