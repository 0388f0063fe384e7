import { readModel } from '@farfield/assets/gltf'
import { buildChain } from '@farfield/assets/simplify'
import { writeBasis } from '@farfield/base'
import type { Forest, Stand } from '../sim'

/** Whatever its own units, a model is made this many metres across, so that it shows above the trees. */
const SIZE = 45
const AHEAD = 110
const SPACING = 50

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer())

/** The rest are buffers and images. With no model among them, the first is tried, so that its reader says why not. */
export function modelsAmong(files: File[]): File[] {
  const models = files.filter(({ name }) => /\.(glb|gltf)$/i.test(name))
  return models.length > 0 ? models : files.slice(0, 1)
}

/** The first spot ahead of the camera, in rows of three from the middle outward, where no other model stands. */
function findSpot({ view }: Forest, others: Stand[]): { x: number; z: number } {
  const basis = new Float64Array(9)
  writeBasis(view, basis)
  // The camera never rolls, so its right is level even when it looks straight down.
  const [rightX, , rightZ] = basis
  for (let spot = 0; ; spot++) {
    const right = [0, 1, -1][spot % 3] * SPACING
    const ahead = AHEAD + Math.floor(spot / 3) * SPACING
    const x = view.x + right * rightX + ahead * rightZ
    const z = view.z + right * rightZ - ahead * rightX
    if (others.every(({ instances: { position } }) => Math.hypot(position.x[0] - x, position.z[0] - z) > SIZE))
      return { x, z }
  }
}

interface StandOptions {
  /** All that came with the model. */
  files: File[]
  forest: Forest
  others: Stand[]
  onStep(task: string, share: number): Promise<void>
}

/** Reads a model, and stands it on the ground ahead of the camera. */
export async function readStand(main: File, options: StandOptions): Promise<Stand & { note: string }> {
  const { files, forest, others, onStep } = options
  await onStep('Reading', 0.1)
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
  await onStep('Simplifying', 0.4)
  // It stands still, and its bones wouldn't move with its vertices.
  const positions = mesh.positions.map((value, i) => value - foot[i % 3])
  const chain = await buildChain({ ...mesh, positions, skin: undefined })

  const { x, z } = findSpot(forest, others)
  return {
    name: main.name,
    chain,
    count: 1,
    instances: { position: { x: [x], y: [Math.max(0, forest.land.heightAt(x, z))], z: [z] }, scale: [scale] },
    note: [
      `Added ${main.name}. Triangles: ${triangles.toLocaleString('en')}. Levels: ${chain.levels.length}.`,
      ...warnings,
    ].join(' '),
  }
}
