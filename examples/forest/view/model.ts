import { readModel } from '@farfield/assets/gltf'
import { buildChain } from '@farfield/assets/simplify'
import { writeBasis } from '@farfield/base'
import type { Forest, Stand } from '../sim'

/** Whatever its own units, a model is made this many metres across, so that it shows above the trees. */
const SIZE = 45
const AHEAD = 110

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer())

/** Reads a model, with any buffers and images that came with it, and stands it on the ground ahead of the camera. */
export async function readStand(files: File[], { view, land }: Forest): Promise<Stand & { note: string }> {
  const main = files.find(({ name }) => /\.(glb|gltf)$/i.test(name)) ?? files[0]
  const { mesh, bounds, triangles, warnings } = await readModel(await bytesOf(main), {
    file: main.name,
    sideFiles: (path) => {
      const file = files.find(({ name }) => name === path.split('/').at(-1))
      return file && bytesOf(file)
    },
  })
  const { min, max } = bounds
  const scale = SIZE / Math.max(...max.map((end, axis) => end - min[axis]))
  if (triangles === 0 || !Number.isFinite(scale)) throw new Error(`${main.name} has no triangles to draw.`)
  const foot = [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2]
  const chain = await buildChain({ ...mesh, positions: mesh.positions.map((value, i) => value - foot[i % 3]) })

  const basis = new Float64Array(9)
  writeBasis(view, basis)
  const x = view.x - AHEAD * basis[6]
  const z = view.z - AHEAD * basis[8]
  return {
    name: main.name,
    chain,
    count: 1,
    instances: { position: { x: [x], y: [Math.max(0, land.heightAt(x, z))], z: [z] }, scale: [scale] },
    note: [
      `Added ${main.name}. Triangles: ${triangles.toLocaleString('en')}. Levels: ${chain.levels.length}.`,
      ...warnings,
    ].join(' '),
  }
}
