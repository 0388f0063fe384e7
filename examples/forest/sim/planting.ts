import { cos, sin } from '@farfield/base'
import { hashOf, type Land, noise } from './land'
import { SPECIES } from './species'

const [PINE, OAK, BIRCH, ROCK] = [0, 1, 2, 3]
/** Things between pauses, in which the page draws its progress. */
const SLICE = 1 << 16

/** Scatters `size` things over the land, and returns the columns of each species. */
export async function plant(seed: number, size: number, land: Land, onProgress?: (share: number) => void) {
  const spots = new Float32Array(3 * size)
  const speciesOf = new Uint8Array(size)
  const counts = SPECIES.map(() => 0)
  async function inSlices(from: number, visit: (thing: number) => void): Promise<void> {
    for (let first = 0; first < size; first += SLICE) {
      for (let thing = first; thing < Math.min(size, first + SLICE); thing++) visit(thing)
      onProgress?.(from + first / size / 2)
      await new Promise((resume) => setTimeout(resume))
    }
  }

  let tries = 0
  await inSlices(0, (thing) => {
    while (true) {
      const x = (hashOf(seed, ++tries, 0) - 0.5) * land.side
      const z = (hashOf(seed, tries, 1) - 0.5) * land.side
      const y = land.heightAt(x, z)
      const luck = hashOf(seed, tries, 2)
      if (y < 0 || (luck > 0.07 && luck > land.woodAt(x, y, z))) continue
      const chill = noise(seed + 4, x / 260, z / 260) + y / 400 + 0.5 * hashOf(seed, tries, 3)
      speciesOf[thing] = luck <= 0.07 ? ROCK : chill > 0.85 ? PINE : chill > 0.52 ? OAK : BIRCH
      counts[speciesOf[thing]]++
      spots[3 * thing] = x
      spots[3 * thing + 1] = y
      spots[3 * thing + 2] = z
      return
    }
  })

  const kinds = SPECIES.map(({ name, chain }, species) => {
    const column = () => new Float32Array(counts[species])
    const zeros = column()
    const instances = {
      position: { x: column(), y: column(), z: column() },
      orientation: { x: zeros, y: column(), z: zeros, w: column() },
      scale: column(),
      color: new Uint32Array(counts[species]),
    }
    return { name, chain, instances, count: 0 }
  })
  await inSlices(0.5, (thing) => {
    const kind = kinds[speciesOf[thing]]
    const { position, orientation, scale, color } = kind.instances
    const row = kind.count++
    const halfTurn = Math.PI * hashOf(seed, thing, 4)
    position.x[row] = spots[3 * thing]
    position.y[row] = spots[3 * thing + 1]
    position.z[row] = spots[3 * thing + 2]
    orientation.y[row] = sin(halfTurn)
    orientation.w[row] = cos(halfTurn)
    scale[row] = 0.7 + 0.6 * hashOf(seed, thing, 5)
    color[row] = SPECIES[speciesOf[thing]].colors[Math.floor(4 * hashOf(seed, thing, 6))]
  })
  return kinds
}
