// Judges a chain by drawing it. It shares no code with the simplifier's own measure.
import { radiusOf } from '@farfield/base'
import { applySkin, boundVerticesOf } from '@farfield/base/rig'
import { Matrix4, Vector3 } from 'three'

/** Samples along a pixel. */
const FINE = 2
/** Wrong pixels in all the views together, since one is a large share of a small picture. */
const FORGIVEN = 2
const EYES = [new Vector3(1, 0.3, 0.2), new Vector3(-0.4, 0.5, 1), new Vector3(0.2, 1, -0.5)]

/** What each sample holds, and how far that may be off: cover, part, a normal, a colour's square root, and two uvs. */
const SLACK = [0.5, 0.5, 0.3, 0.3, 0.3, 0.1, 0.1, 0.1, 1e-3, 1e-3, 1e-3, 1e-3]
const WIDTH = SLACK.length

function draw(mesh, materials, toScreen, side) {
  const { positions, normals, colors, uvs, uvs2, indices } = mesh
  const points = Array.from({ length: positions.length / 3 }, (_, i) =>
    new Vector3().fromArray(positions, 3 * i).applyMatrix4(toScreen),
  )
  const depths = new Float32Array(side * side).fill(Number.NEGATIVE_INFINITY)
  const picture = new Float32Array(WIDTH * side * side)
  for (const { first, count, material } of mesh.parts ?? [{ first: 0, count: indices.length }]) {
    for (let at = first; at < first + count; at += 3) {
      const [i, j, k] = indices.subarray(at, at + 3)
      const [a, b, c] = [points[i], points[j], points[k]]
      const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)
      if (area <= 0) continue
      for (let y = Math.ceil(Math.min(a.y, b.y, c.y)); y <= Math.max(a.y, b.y, c.y); y++) {
        for (let x = Math.ceil(Math.min(a.x, b.x, c.x)); x <= Math.max(a.x, b.x, c.x); x++) {
          const s = ((x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y)) / area
          const t = ((b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y)) / area
          const depth = (1 - s - t) * a.z + s * b.z + t * c.z
          if (Math.min(s, t, 1 - s - t) < -1e-9 || depth <= depths[y * side + x]) continue
          depths[y * side + x] = depth
          const read = (values, n) => {
            const width = values ? values.length / points.length : 0
            return width && (1 - s - t) * values[width * i + n] + s * values[width * j + n] + t * values[width * k + n]
          }
          const out = WIDTH * (y * side + x)
          const length = Math.hypot(read(normals, 0), read(normals, 1), read(normals, 2))
          picture[out] = 1
          picture[out + 1] = materials.indexOf(material)
          for (let n = 0; n < 3; n++) picture[out + 2 + n] = read(normals, n) / length
          for (let n = 0; n < 3; n++) picture[out + 5 + n] = Math.sqrt(Math.abs(read(colors, n)))
          for (let n = 0; n < 4; n++) picture[out + 8 + n] = read(n < 2 ? uvs : uvs2, n % 2)
        }
      }
    }
  }
  return picture
}

/** Whether a sample shows what no blend of the fine picture within a pixel and a half could. */
function isWrong(fine, coarse, side, at) {
  const reach = 1.5 * FINE
  return SLACK.some((slack, n) => {
    const value = coarse[WIDTH * at + n]
    if (!(Math.abs(value - fine[WIDTH * at + n]) > slack) || (n > 0 && !coarse[WIDTH * at])) return false
    let [isReached, isPassed] = [false, false]
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const near = WIDTH * (at + y * side + x)
        if (n > 0 && !fine[near]) continue
        isReached ||= fine[near + n] >= value - slack
        isPassed ||= fine[near + n] <= value + slack
      }
    }
    return !(isReached && isPassed)
  })
}

function posed(mesh, frame) {
  if (!frame) return mesh
  const { skin } = mesh
  const matrices = skin.rig.matrices.subarray(12 * skin.rig.bones.length * frame)
  return { ...mesh, ...applySkin(boundVerticesOf(mesh, skin), skin, matrices) }
}

/** How many pixels across a mesh is when a ladder takes this level. */
export const sizeOf = (finest, level) => (2 * radiusOf(finest)) / level.error

/** The share of a level's pixels that are wholly wrong, from three sides, when the mesh is `size` pixels across. */
export function wrongShare(finest, level, size, frame = 0) {
  const meshes = [finest, level].map((mesh) => posed(mesh, frame))
  const materials = finest.parts?.map(({ material }) => material) ?? []
  const scale = (FINE * size) / (2 * radiusOf(finest))
  const side = 2 * Math.ceil(scale * radiusOf(meshes[0])) + 8 * FINE
  let [wrong, covered] = [0, 0]
  for (const eye of EYES) {
    const toScreen = new Matrix4().lookAt(eye, new Vector3(), new Vector3(0, 1, 0)).transpose()
    toScreen.multiplyScalar(scale).setPosition(side / 2, side / 2, 0).elements[15] = 1
    const [fine, coarse] = meshes.map((mesh) => draw(mesh, materials, toScreen, side))
    for (let y = 2 * FINE; y < side - 3 * FINE; y += FINE) {
      for (let at = y * side + 2 * FINE; at < (y + 1) * side - 3 * FINE; at += FINE) {
        covered += fine[WIDTH * at]
        if ([0, 1, side, side + 1].every((step) => isWrong(fine, coarse, side, at + step))) wrong++
      }
    }
  }
  return Math.max(0, wrong - FORGIVEN) / Math.max(covered, 1)
}
