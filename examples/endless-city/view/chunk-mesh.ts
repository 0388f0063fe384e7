// One merged mesh for a chunk, from its corner. The far level keeps only walls, roofs and the crowns of park trees.
import type { Mesh } from '@farfield/base'
import type { ChunkId } from '@farfield/stream'
import { type Corner, Shape } from '../../shared/shape'
import { BAY, type Block, FLOOR, type House, planBlock } from '../sim/blocks'
import { BLOCK, KERB, LOT } from '../sim/grid'

/** Each vertex has its surface's number as its first uv, and the shader paints by that. */
export const SURFACES = ['ground', 'plain', 'masonry', 'glass', 'lamp'] as const
type Shapes = Record<(typeof SURFACES)[number], Shape>

const WALLS = {
  brick: 0xa85a44,
  ochre: 0xe0b060,
  rose: 0xdc9888,
  cream: 0xece0c4,
  mint: 0xa4c8b0,
  concrete: 0xb8b6b0,
  glass: 0x7c9cbc,
  teal: 0x64a0a4,
  rust: 0x94603c,
}
const YARDS = { oldTown: 0xa89c88, downtown: 0xa0a0a0, suburb: 0x74a050, works: 0x84807a }
const BRIGHTS = [0xc83c34, 0x2c7c5c, 0x2c5c9c, 0xe0a02c]
const LEAVES = [0x4c8838, 0x649c3c, 0x3c7440, 0x88a83c]

function addRoof({ plain, glass, masonry }: Shapes, house: House, x: number, z: number, isNear: boolean): void {
  const { width, depth, height, roof, draw } = house
  if (roof === 'tiles' || roof === 'slate') {
    const [w, d, rise] = [width / 2 + 0.5, depth / 2 + 0.5, Math.min(width, depth, 12) * 0.32]
    const ring = (y: number, dx: number, dz: number): Corner[] => [
      [x - dx, y, z - dz],
      [x + dx, y, z - dz],
      [x + dx, y, z + dz],
      [x - dx, y, z + dz],
    ]
    const hip = Math.min(w, d) - 0.6
    plain.loft(roof === 'tiles' ? 0xb0543a : 0x565c6c, ring(height, w, d), ring(height + rise, w - hip, d - hip))
    if (isNear) plain.box(0x8c5040, [x + width / 4, height, z], [0.9, rise + 0.6, 0.9])
    return
  }
  plain.box(0xd0ccc4, [x, height, z], [width + 0.6, 0.5, depth + 0.6])
  if (roof === 'stepped') {
    const top = draw('step').integer(1, 4) * FLOOR
    const walls = isGlazed(house) ? glass : masonry
    walls.box(WALLS[house.wall], [x, height, z], [width - 2 * BAY, top, depth - 2 * BAY])
    plain.column(0xb0b0b0, [x, height + top, z], 3, [0, 0.3], [draw('mast').between(2, 12), 0.1])
  } else if (isNear) plain.box(0x989898, [x - width / 6, height, z + depth / 6], [3, 1.8, 2.4])
}

const isGlazed = ({ wall }: House): boolean => wall === 'glass' || wall === 'teal'

function addHouse(shapes: Shapes, house: House, x: number, z: number, isNear: boolean): void {
  const { width, depth, height, draw } = house
  shapes[isGlazed(house) ? 'glass' : 'masonry'].box(WALLS[house.wall], [x, 0, z], [width, height, depth])
  addRoof(shapes, house, x, z, isNear)
  if (!isNear) return
  shapes.plain.box(0x6c6864, [x, 0, z], [width + 0.16, 0.5, depth + 0.16])
  if (house.floors > 2) shapes.plain.box(0xe4dccc, [x, FLOOR, z], [width + 0.4, 0.3, depth + 0.4])
  if (house.hasAwning === 'no') return
  const colour = draw('awning').pick(BRIGHTS)
  shapes.plain
    .box(colour, [x, 2.7, z], [width + 2.6, 0.3, depth - 2])
    .box(colour, [x, 2.7, z], [width - 2, 0.3, depth + 2.6])
}

function addTree({ plain }: Shapes, { draw }: Block, key: number, x: number, z: number, isNear: boolean): void {
  const size = draw(`tree ${key}`).between(0.8, 1.25)
  const crown = [
    [2.6, 0.9],
    [3.6, 2],
    [5, 1.8],
    [6.3, 0.4],
  ].map(([height, radius]): [number, number] => [height * size, radius * size])
  plain.column(draw(`leaf ${key}`).pick(LEAVES), [x, 0, z], isNear ? 6 : 4, ...crown)
  if (isNear) plain.column(0x5c4430, [x, 0, z], 4, [0, 0.22], [3.4, 0.16])
}

/** Lamps and trees stand along the kerb, clear of the walkers and of the taxi stop in the middle. */
function addKerbs(shapes: Shapes, block: Block, x: number, z: number): void {
  const hasTrees = block.isPark || block.style === 'suburb' || block.style === 'oldTown'
  for (let side = 0; side < 4; side++) {
    const at = (along: number, inset: number): [number, number] => {
      const across = side & 1 ? BLOCK - inset : inset
      return side & 2 ? [x + along, z + across] : [x + across, z + along]
    }
    for (const along of [BLOCK / 4, (3 * BLOCK) / 4]) {
      const [[px, pz], [lx, lz]] = [at(along, KERB + 0.4), at(along, KERB - 0.6)]
      shapes.plain.column(0x384048, [px, 0, pz], 4, [0, 0.13], [6.2, 0.08])
      shapes.plain.box(
        0x384048,
        [(px + lx) / 2, 6.1, (pz + lz) / 2],
        [Math.abs(px - lx) + 0.12, 0.12, Math.abs(pz - lz) + 0.12],
      )
      shapes.lamp.box(0xfff0c8, [lx, 5.9, lz], [0.55, 0.2, 0.55])
    }
    for (const along of hasTrees ? [27, 45] : [])
      addTree(shapes, block, side * 100 + along, ...at(along, KERB + 0.5), true)
  }
}

function addBlock(shapes: Shapes, block: Block, x: number, z: number, isNear: boolean): void {
  const [east, south] = [x + BLOCK, z + BLOCK]
  const yard = YARDS[block.isPark ? 'suburb' : block.style]
  shapes.ground.face(yard, [x, 0, z], [x, 0, south], [east, 0, south], [east, 0, z])
  for (const house of block.houses) addHouse(shapes, house, x + house.x, z + house.z, isNear)
  for (let tree = 0; tree < (block.isPark ? 18 : block.style === 'suburb' ? 4 : 0); tree++) {
    const side = block.isPark ? BLOCK - 2 * LOT - 4 : 18
    const spot = block.draw(tree).inBox(side, 0, side)
    addTree(shapes, block, tree, x + BLOCK / 2 + spot.x, z + BLOCK / 2 + spot.z, isNear)
  }
  if (isNear) addKerbs(shapes, block, x, z)
}

export function buildChunk(
  seed: number,
  { level, x, z }: ChunkId,
): Required<Pick<Mesh, 'positions' | 'normals' | 'colors' | 'uvs'>> {
  const shapes = {
    ground: new Shape(),
    plain: new Shape(),
    masonry: new Shape(),
    glass: new Shape(),
    lamp: new Shape(),
  }
  for (let block = 0; block < 4; block++) {
    const [i, j] = [block & 1, block >> 1]
    addBlock(shapes, planBlock(seed, 2 * x + i, 2 * z + j), i * BLOCK, j * BLOCK, level === 0)
  }
  const parts = SURFACES.map((surface) => shapes[surface].mesh())
  const count = parts.reduce((sum, { positions }) => sum + positions.length / 3, 0)
  const [positions, normals, colors, uvs] = [3, 3, 3, 2].map((width) => new Float32Array(width * count))
  let first = 0
  for (const [surface, part] of parts.entries()) {
    positions.set(part.positions, 3 * first)
    normals.set(part.normals, 3 * first)
    colors.set(part.colors ?? [], 3 * first)
    uvs.fill(surface, 2 * first)
    first += part.positions.length / 3
  }
  return { positions, normals, colors, uvs }
}
