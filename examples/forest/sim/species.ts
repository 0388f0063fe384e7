import { cos, type Mesh, type MeshChain, sin } from '@farfield/base'
import { hashOf, linearOf } from './land'

/** A solid of revolution: pairs of height and radius from the bottom up, on an axis through x and z. */
interface Lobe {
  readonly color: number
  readonly profile: readonly (readonly [height: number, radius: number])[]
  readonly x?: number
  readonly z?: number
  /** The share by which each corner's radius may stray. */
  readonly roughness?: number
}

function lathe(sides: number, error: number, lobes: readonly Lobe[]): Mesh {
  const [positions, normals, colors]: number[][] = [[], [], []]
  for (const [index, { color, profile, x = 0, z = 0, roughness = 0 }] of lobes.entries()) {
    const linear = linearOf(color)
    const cornerAt = (ring: number, side: number): number[] => {
      const angle = (2 * Math.PI * (side + ring / 2)) / sides + index
      const radius = profile[ring][1] * (1 + roughness * (2 * hashOf(index, ring, side % sides) - 1))
      // The fourth number darkens a lobe toward its foot, where less of the sky reaches.
      return [
        x + radius * sin(angle),
        profile[ring][0],
        z + radius * cos(angle),
        0.6 + (0.6 * ring) / (profile.length - 1),
      ]
    }
    const addTriangle = (a: number[], b: number[], c: number[]): void => {
      const [u, v] = [b, c].map((corner) => corner.map((part, i) => part - a[i]))
      const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
      const length = Math.sqrt(normal.reduce((sum, part) => sum + part * part, 0))
      for (const corner of length > 1e-9 ? [a, b, c] : []) {
        positions.push(...corner.slice(0, 3))
        normals.push(...normal.map((part) => part / length))
        colors.push(...linear.map((part) => part * corner[3]))
      }
    }
    for (let ring = 1; ring < profile.length; ring++) {
      for (let side = 0; side < sides; side++) {
        addTriangle(cornerAt(ring - 1, side), cornerAt(ring - 1, side + 1), cornerAt(ring, side))
        addTriangle(cornerAt(ring - 1, side + 1), cornerAt(ring, side + 1), cornerAt(ring, side))
      }
    }
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    colors: Float32Array.from(colors),
    error,
  }
}

const trunk = (color: number, height: number): Lobe => ({
  color,
  profile: [
    [-1, 0.36],
    [height, 0.2],
  ],
})

const bough = (foot: number, top: number, radius: number): Lobe => ({
  color: 0x3f7d4e,
  roughness: 0.14,
  profile: [
    [foot + 0.4, 0],
    [foot, radius],
    [top, 0],
  ],
})

const ball = (color: number, rings: number, [x, y, z]: number[], radius: number, rise = radius): Lobe => ({
  color,
  x,
  z,
  roughness: 0.14,
  profile: Array.from({ length: rings + 1 }, (_, ring) => [
    y - rise * cos((Math.PI * ring) / rings),
    radius * sin((Math.PI * ring) / rings),
  ]),
})

const pine = (sides: number, error: number, boughs: number): Mesh =>
  lathe(sides, error, [
    trunk(0x6b4a32, 3),
    ...Array.from({ length: boughs }, (_, i) =>
      bough(2 + (9 * i) / boughs, Math.min(13, 5 + (9 * (i + 1)) / boughs), 2.9 - (2.2 * i) / boughs),
    ),
  ])

/** Leaves are pale, and take their colour from each tree. */
const LEAF = 0xd8e0c0

const oak = (sides: number, error: number, rings: number): Mesh =>
  lathe(sides, error, [
    trunk(0x8a6248, 5),
    ball(LEAF, rings, [0, 7, 0], 2.7),
    ball(LEAF, rings, [1.7, 5.2, 0.5], 1.9),
    ball(LEAF, rings, [-1.2, 5.4, 1.3], 1.9),
    ball(LEAF, rings, [-0.6, 5, -1.7], 1.8),
  ])

const birch = (sides: number, error: number, rings: number): Mesh =>
  lathe(sides, error, [trunk(0xf4f0ff, 4), ball(LEAF, rings, [0, 7.2, 0], 2, 4.2)])

const rock = (sides: number, error: number, rings: number): Mesh =>
  lathe(sides, error, [{ ...ball(0xa09d96, rings, [0, 0.3, 0], 1.4, 1.1), roughness: 0.25 }])

const impostor = { pixels: 36 }

export const SPECIES: readonly { name: string; chain: MeshChain; colors: readonly number[] }[] = [
  {
    name: 'Pine',
    chain: { levels: [pine(12, 0, 6), pine(7, 0.3, 4), pine(5, 0.5, 3)], impostor },
    colors: [0xffffff, 0xd0e0d8, 0xe8f0c0, 0xb8d0c8],
  },
  {
    name: 'Oak',
    chain: { levels: [oak(10, 0, 6), oak(6, 0.3, 4), oak(5, 0.5, 3)], impostor },
    colors: [0x78a848, 0x689c44, 0x8cb04c, 0xa4b048],
  },
  {
    name: 'Birch',
    chain: { levels: [birch(11, 0, 8), birch(7, 0.25, 5), birch(5, 0.45, 4)], impostor },
    colors: [0xf0c850, 0xe8a040, 0xc8c858, 0xe08040],
  },
  {
    name: 'Rock',
    chain: { levels: [rock(8, 0, 5), rock(5, 0.3, 3)], impostor: { pixels: 8 } },
    colors: [0xffffff, 0xd8d8d0, 0xc0c4c8, 0xe8e0d0],
  },
]
