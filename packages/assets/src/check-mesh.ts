import { FarfieldError, type Mesh } from '@farfield/base'
import { problemOfRig } from './check-rig'

function problemOf({ positions, normals, colors, uvs, uvs2, skin, indices, parts = [] }: Mesh): string | undefined {
  const vertices = positions.length / 3
  const corners = indices?.length ?? vertices
  if (!Number.isInteger(vertices)) return `has ${positions.length} numbers of positions, which isn't three for each`
  const misfit = [
    { name: 'normals', values: normals, widths: [3] },
    { name: 'colors', values: colors, widths: [3, 4] },
    { name: 'uvs', values: uvs, widths: [2] },
    { name: 'uvs2', values: uvs2, widths: [2] },
    { name: 'joints', values: skin?.joints, widths: [4] },
    { name: 'weights', values: skin?.weights, widths: [4] },
  ].find(({ values, widths }) => values && !widths.some((width) => values.length === width * vertices))
  if (misfit) return `has ${misfit.values?.length} numbers of ${misfit.name} for ${vertices} vertices`
  if (corners % 3 !== 0) return `has ${corners} corners, which isn't three for each triangle`
  for (const value of positions) if (!Number.isFinite(value)) return `has a coordinate of ${value}`
  for (const index of indices ?? []) if (index >= vertices) return `uses vertex ${index}, but has only ${vertices}`
  const ofRig = skin && problemOfRig(skin.rig)
  if (ofRig) return `has a rig that ${ofRig}`
  const bones = skin?.rig.bones.length ?? 0
  for (const bone of skin?.joints ?? []) if (bone >= bones) return `uses bone ${bone}, but its rig has only ${bones}`
  for (const weight of skin?.weights ?? []) if (!Number.isFinite(weight)) return `has a weight of ${weight}`
  const stray = parts.find(
    ({ first, count }) => !(first >= 0 && count >= 0 && count % 3 === 0 && first + count <= corners),
  )
  return stray && `has ${corners} corners, and a part of ${stray.count} from ${stray.first}`
}

/** `what` starts the error's sentence. */
export function checkMesh(what: string, mesh: Mesh): void {
  const problem = problemOf(mesh)
  if (problem) throw new FarfieldError(`${what} ${problem}.`)
}
