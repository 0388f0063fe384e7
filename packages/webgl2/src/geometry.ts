import { FarfieldError, type Mesh, type MeshPart } from '@farfield/base'
import { boundVerticesOf, MATRIX_SIZE, type Rig } from '@farfield/base/rig'
import { INSTANCE_WORDS } from './packer'
import { POSE_WORDS } from './poser'

/** The locations of attributes in shaders.ts. Those from 4 to the pose belong to instances. */
const POSE = 11
const JOINTS = 12
const WEIGHTS = 13
const UVS2 = 14

export function checkMesh(
  { positions, normals, colors = positions, uvs, uvs2, skin, indices, parts = [] }: Mesh,
  level: number,
  mostIndex: number,
): void {
  const vertices = positions.length / 3
  const corners = indices?.length ?? vertices
  const refuse = (problem: string): never => {
    throw new FarfieldError(`Level ${level} of a mesh chain ${problem}.`)
  }
  if (normals.length !== positions.length || (colors.length !== vertices * 3 && colors.length !== vertices * 4)) {
    refuse(
      `has ${positions.length} numbers for positions, ${normals.length} for normals and ${colors.length} for colors`,
    )
  }
  for (const [name, values] of Object.entries({ uvs, uvs2 })) {
    if (values && values.length !== vertices * 2)
      refuse(`has ${values.length} numbers for ${name}, but ${vertices} vertices`)
  }
  if (skin) {
    const { joints, weights, rig } = skin
    if (joints.length !== vertices * 4 || weights.length !== vertices * 4) {
      refuse(`has ${joints.length} joints and ${weights.length} weights, but needs 4 for each of ${vertices} vertices`)
    }
    const joint = joints.find((each) => each >= rig.bones.length)
    if (joint !== undefined) refuse(`has the joint ${joint}, but its rig has only ${rig.bones.length} bones`)
    const frames = rig.clips.reduce((most, { first, steps }) => Math.max(most, first + steps + 1), 1)
    if (!(rig.matrices.length >= frames * rig.bones.length * MATRIX_SIZE)) {
      refuse(`has a rig with too few matrices for ${frames} frames of ${rig.bones.length} bones`)
    }
  }
  if (corners % 3 !== 0) refuse(`has ${corners} corners, which are not whole triangles`)
  if (indices && vertices - 1 > mostIndex)
    refuse(`has ${vertices} vertices, but this device can index ${mostIndex + 1}`)
  const stray = indices?.find((index) => index >= vertices)
  if (stray !== undefined) refuse(`has the index ${stray}, but only ${vertices} vertices`)
  for (const { first, count } of parts) {
    if (first >= 0 && count >= 0 && first % 3 === 0 && count % 3 === 0 && first + count <= corners) continue
    refuse(`has a part of ${count} corners from ${first}, which are not whole triangles among its ${corners}`)
  }
}

/** One mesh on the GPU. */
export class Geometry {
  readonly parts: readonly MeshPart[]
  readonly rig: Rig | undefined
  readonly hasUvs2: boolean
  bytes = 0
  private readonly vertexArray: WebGLVertexArrayObject
  private readonly buffers: WebGLBuffer[] = []
  private readonly indexBytes: number
  /** Instance attributes are enabled from location 4 up to this. */
  private enabledEnd = 5
  private hasPoses = false

  constructor(
    private readonly gl: WebGL2RenderingContext,
    mesh: Mesh,
  ) {
    const { colors, uvs, uvs2, skin, indices: given, parts } = mesh
    const { positions, normals } = skin ? boundVerticesOf(mesh, skin) : mesh
    const vertices = positions.length / 3
    // To WebGL2, the highest 16-bit index is no vertex, but the end of a strip.
    const indices = given instanceof Uint16Array && vertices > 0xffff ? Uint32Array.from(given) : given
    this.parts = parts ?? [{ first: 0, count: indices?.length ?? vertices, material: {} }]
    this.rig = skin?.rig
    this.hasUvs2 = uvs2 !== undefined
    this.indexBytes = indices?.BYTES_PER_ELEMENT ?? 0
    this.vertexArray = gl.createVertexArray()
    gl.bindVertexArray(this.vertexArray)
    for (const [location, values] of [...[positions, normals, colors, uvs].entries(), [UVS2, uvs2] as const]) {
      if (!values?.length) continue
      this.upload(gl.ARRAY_BUFFER, values)
      gl.enableVertexAttribArray(location)
      gl.vertexAttribPointer(location, values.length / vertices, gl.FLOAT, false, 0, 0)
    }
    if (skin) {
      this.upload(gl.ARRAY_BUFFER, Uint16Array.from(skin.joints))
      gl.vertexAttribIPointer(JOINTS, 4, gl.UNSIGNED_SHORT, 0, 0)
      this.upload(gl.ARRAY_BUFFER, skin.weights)
      gl.vertexAttribPointer(WEIGHTS, 4, gl.FLOAT, false, 0, 0)
      for (const location of [JOINTS, WEIGHTS]) gl.enableVertexAttribArray(location)
    }
    gl.enableVertexAttribArray(4)
    for (let location = 4; location <= POSE; location++) gl.vertexAttribDivisor(location, 1)
    if (indices) this.upload(gl.ELEMENT_ARRAY_BUFFER, indices)
  }

  /** Draws a run of the bound instance buffer. WebGL2 has no base instance, so the pointers move instead. */
  draw(
    { first, count: corners }: MeshPart,
    firstWord: number,
    allWords: number,
    hasPoses: boolean,
    count: number,
  ): void {
    const { gl, indexBytes } = this
    const words = hasPoses ? allWords - POSE_WORDS : allWords
    const stride = allWords * 4
    const at = firstWord * 4
    const end = words === 1 ? 5 : 9 + (words - INSTANCE_WORDS) / 4
    gl.bindVertexArray(this.vertexArray)
    while (this.enabledEnd < end) gl.enableVertexAttribArray(this.enabledEnd++)
    while (this.enabledEnd > end) gl.disableVertexAttribArray(--this.enabledEnd)
    gl.vertexAttribIPointer(4, 1, gl.UNSIGNED_INT, stride, at)
    if (words > 1) {
      gl.vertexAttribPointer(5, 3, gl.FLOAT, false, stride, at + 4)
      gl.vertexAttribPointer(6, 4, gl.FLOAT, false, stride, at + 16)
      gl.vertexAttribPointer(7, 3, gl.FLOAT, false, stride, at + 32)
      gl.vertexAttribIPointer(8, 1, gl.UNSIGNED_INT, stride, at + 44)
    }
    for (let location = 9; location < end; location++)
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, stride, at + (location - 6) * 16)
    // With no array, a pose reads as frame 0, which is the rest pose.
    if (hasPoses && !this.hasPoses) gl.enableVertexAttribArray(POSE)
    if (!hasPoses && this.hasPoses) gl.disableVertexAttribArray(POSE)
    if (hasPoses) gl.vertexAttribPointer(POSE, POSE_WORDS, gl.FLOAT, false, stride, at + words * 4)
    this.hasPoses = hasPoses
    if (indexBytes === 0) gl.drawArraysInstanced(gl.TRIANGLES, first, corners, count)
    else
      gl.drawElementsInstanced(
        gl.TRIANGLES,
        corners,
        indexBytes === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT,
        first * indexBytes,
        count,
      )
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.vertexArray)
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer)
  }

  private upload(target: number, values: ArrayBufferView): void {
    const buffer = this.gl.createBuffer()
    this.gl.bindBuffer(target, buffer)
    this.gl.bufferData(target, values, this.gl.STATIC_DRAW)
    this.buffers.push(buffer)
    this.bytes += values.byteLength
  }
}
