// The lie of the land, as functions of a place. Nothing here is stored, so a worker can draw the map without a game.
import { cos, sin } from '@farfield/base'
import { drawFrom, seedOf, uniform } from '@farfield/memento'
import { createNoise2D } from 'simplex-noise'

export const REALMS = ['Aldmark', 'Brenn', 'Corvane', 'Dunmere', 'Eskar', 'Fallowen', 'Gault']

/** Villages stand only on farmland. */
export type Ground = 'water' | 'farmland' | 'forest' | 'hills'

/** Above this height the ground is hills, and above this much wood it is forest. */
export const HILLS = 0.5
export const FOREST = 0.5

/** Within this many metres of the centre there is only farmland, so that the smallest land has villages too. */
const HEARTLAND = 3000

export type Terrain = ReturnType<typeof createTerrain>

/** An island that fills most of a square, which is `width` metres across and centred on the origin. */
export function createTerrain(seed: number, width: number) {
  const reach = width / 2 + HEARTLAND
  let rolls = 0
  const noise = createNoise2D(() => uniform(seedOf('terrain', seed), rolls++))

  /** From about −1 to 1. Each `layer` is a different pattern, with `waves` from the centre to the coast. */
  function rough(layer: number, x: number, z: number, waves: number, octaves: number): number {
    let sum = 0
    for (let i = 0, scale = waves / reach, weight = 0.6; i < octaves; i++, scale *= 2.3, weight *= 0.5)
      sum += weight * noise(x * scale + 31.7 * layer + 7.3 * i, z * scale)
    return sum
  }

  const wildness = (x: number, z: number) => Math.min(Math.max(Math.sqrt(x * x + z * z) / HEARTLAND - 1, 0), 1)

  /** Below 0 is water, and the peaks reach about 1. It is only for drawing and siting: everyone walks at y = 0. */
  function heightAt(x: number, z: number): number {
    const [across, down] = [(x * x) / (reach * reach), (z * z) / (reach * reach)]
    const outwards = Math.sqrt(across * across + down * down)
    const plain = 0.29 - 0.3 * outwards - 0.34 * outwards * outwards * outwards + 0.4 * rough(13, x, z, 1.25, 6)
    const ridge = Math.max(1 - 4.5 * Math.abs(rough(1, x, z, 1.1, 4)), 0)
    const range = Math.min(Math.max(noise((1.3 * x) / reach + 90, (1.3 * z) / reach) + 0.3, 0), 0.8)
    const height = Math.min(plain, 0.36) + 4.6 * ridge * range * Math.min(Math.max(plain, 0), 0.2)
    return 0.2 + (height - 0.2) * wildness(x, z)
  }

  /** From about 0 to 1. */
  const woodAt = (x: number, z: number): number => Math.max(0.14 + rough(2, x, z, 3.5, 4), 0) * wildness(x, z)

  /** From about 0 to 1. Rich soil feeds larger villages. */
  const soilAt = (x: number, z: number): number => 0.5 + 0.5 * rough(3, x, z, 5, 2)

  function groundAt(x: number, z: number): Ground {
    const height = heightAt(x, z)
    if (height < 0.01) return 'water'
    if (height > HILLS) return 'hills'
    return woodAt(x, z) > FOREST ? 'forest' : 'farmland'
  }

  const draw = drawFrom(seedOf('realms', seed))
  const seats = REALMS.map((name, realm) => {
    const angle = (2 * Math.PI * (realm + draw(name).between(-0.25, 0.25))) / (REALMS.length - 1)
    const distance = realm === 0 ? 0 : width * draw(realm).between(0.27, 0.36)
    return { x: distance * cos(angle), y: 0, z: distance * sin(angle) }
  })

  /** An index into `REALMS`: that of the nearest seat, by a crooked measure, so that borders wander. */
  function realmAt(x: number, z: number): number {
    const [bentX, bentZ] = [x + 0.06 * width * rough(4, x, z, 3, 3), z + 0.06 * width * rough(5, x, z, 3, 3)]
    let [nearest, least] = [0, Number.POSITIVE_INFINITY]
    for (let realm = 0; realm < seats.length; realm++) {
      const [dx, dz] = [seats[realm].x - bentX, seats[realm].z - bentZ]
      if (dx * dx + dz * dz >= least) continue
      nearest = realm
      least = dx * dx + dz * dz
    }
    return nearest
  }

  /** From 0 to 1: the share of the harvest that is lost. Droughts cover whole districts, and come and go. */
  function droughtAt(x: number, z: number, time: number): number {
    const [across, down, drift] = [(3.5 * x) / reach, (3.5 * z) / reach, time / 6000]
    const dryness = noise(across + drift + 200, down) + noise(across + 300, down - drift)
    return Math.min(Math.max(2.5 * (dryness - 0.9), 0), 0.8)
  }

  return { seats, heightAt, woodAt, soilAt, groundAt, realmAt, droughtAt }
}
