import { FarfieldError, type Mesh, type Skin } from '@farfield/base'
import { TEXTURE_SLOTS } from '@farfield/base/internal'
import { MATRIX_SIZE } from '@farfield/base/rig'

function problemOfSkin({ rig, joints, weights }: Skin, vertices: number): string | undefined {
  const bones = rig.bones.length
  if (joints.length !== 4 * vertices || weights.length !== 4 * vertices) {
    return `${joints.length} joints and ${weights.length} weights for ${vertices} vertices, which take four each`
  }
  for (const joint of joints) if (joint >= bones) return `the joint ${joint}, but a rig of only ${bones} bones`
  const frames = rig.clips.reduce((most, { first, steps }) => Math.max(most, first + steps + 1), 1)
  if (rig.matrices.length >= frames * bones * MATRIX_SIZE) return undefined
  return `a rig with ${rig.matrices.length} numbers for the matrices of ${bones} bones in ${frames} frames`
}

export function checkMesh({ positions, normals, colors, uvs, uvs2, indices, parts, skin }: Mesh, level: number): void {
  const refuse = (problem: string): never => {
    throw new FarfieldError(`Level ${level} of a mesh chain has ${problem}.`)
  }
  const vertices = positions.length / 3
  const corners = indices?.length ?? vertices
  if (!Number.isInteger(vertices)) refuse(`${positions.length} numbers for positions, which take three each`)
  if (normals.length !== 3 * vertices) refuse(`${normals.length} numbers for the normals of ${vertices} vertices`)
  for (const [name, set] of Object.entries({ uvs, uvs2 })) {
    if (set && set.length !== 2 * vertices) refuse(`${set.length} numbers for the ${name} of ${vertices} vertices`)
  }
  if (colors && colors.length !== 3 * vertices && colors.length !== 4 * vertices) {
    refuse(`${colors.length} numbers for the colours of ${vertices} vertices`)
  }
  if (corners % 3 !== 0) refuse(`${corners} corners, which is not a whole number of triangles`)
  for (const index of indices ?? []) if (index >= vertices) refuse(`the index ${index}, but only ${vertices} vertices`)
  for (const { first, count, material } of parts ?? []) {
    if (!(first >= 0 && count >= 0 && first + count <= corners && first % 3 === 0 && count % 3 === 0)) {
      refuse(`a part of ${count} corners from ${first}, which is not a run of triangles among its ${corners}`)
    }
    for (const slot of TEXTURE_SLOTS) {
      const image = material[slot]?.image
      if (image && 'data' in image && image.data.length !== 4 * image.width * image.height) {
        refuse(`a ${slot} of ${image.width} by ${image.height} pixels in ${image.data.length} bytes`)
      }
    }
  }
  const problem = skin && problemOfSkin(skin, vertices)
  if (problem) refuse(problem)
}
