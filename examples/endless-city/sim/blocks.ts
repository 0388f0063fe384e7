// Houses come from their coordinates. Logic and the workers each ask for themselves, and get the same answer.
import { drawFrom, seedOf } from '@farfield/memento'
import { BLOCK, clamp, LOT, type Spot } from './grid'
import { District, HOUSES, type Style } from './guides'

export const FLOOR = 3.2
/** Every wall is a whole number of these wide. */
export const BAY = 4
const BLOCKS_PER_DISTRICT = 5
const BLOCKS_CACHED = 64
/** The lots along each side of a block, and the most bays by which a house falls short of its lot. */
const LAYOUTS = {
  oldTown: { lots: 4, gap: 0 },
  downtown: { lots: 2, gap: 1 },
  suburb: { lots: 3, gap: 2 },
  works: { lots: 2, gap: 1 },
}

/** Districts are squares whose borders fray by a block. */
export function styleAt(seed: number, i: number, j: number): Style {
  const draw = drawFrom(seedOf(seed, 'border', i, j))
  const cell = (at: number, key: string): number => Math.floor((at + draw(key).between(1.8, 3.2)) / BLOCKS_PER_DISTRICT)
  return District.generate(seedOf(seed, 'district', cell(i, 'x'), cell(j, 'z'))).style
}

/** The block whose north-west corner is crossing (i, j). A house's `x` and `z` are its middle, from that corner. */
export function planBlock(seed: number, i: number, j: number) {
  const draw = drawFrom(seedOf(seed, 'block', i, j))
  const style = styleAt(seed, i, j)
  const isPark = draw('park').chance(0.08)
  const { lots, gap } = LAYOUTS[style]
  const side = (BLOCK - 2 * LOT) / lots
  const isOnStreet = (lot: number): boolean => lot === 0 || lot === lots - 1
  const houses = []
  for (let lot = 0; lot < lots * lots && !isPark; lot++) {
    const [column, row] = [lot % lots, Math.floor(lot / lots)]
    if (!isOnStreet(column) && !isOnStreet(row)) continue
    const own = drawFrom(seedOf(draw.seed, lot))
    const looks = HOUSES[style].generate(own.seed)
    const [width, depth] = ['width', 'depth'].map((key) => side - BAY * own(key).integer(Math.ceil(gap / 2), gap))
    const middle = (at: number, span: number): number =>
      LOT + at * side + (at === lots - 1 ? side - span / 2 : span / 2)
    const height = looks.floors * FLOOR + 0.6
    houses.push({ ...looks, draw: own, x: middle(column, width), z: middle(row, depth), width, depth, height })
  }
  return { draw, style, isPark, houses }
}

export type Block = ReturnType<typeof planBlock>
export type House = Block['houses'][number]
export type Walls = ReturnType<typeof createWalls>

/** What is solid. */
export function createWalls(seed: number) {
  const cache: ({ i: number; j: number; houses: House[] } | undefined)[] = Array.from({ length: BLOCKS_CACHED })

  function housesAt(i: number, j: number): House[] {
    const place = (i & 7) * 8 + (j & 7)
    if (cache[place]?.i !== i || cache[place].j !== j) cache[place] = { i, j, houses: planBlock(seed, i, j).houses }
    return cache[place].houses
  }

  function heightAt(x: number, z: number): number {
    const i = Math.floor(x / BLOCK)
    const j = Math.floor(z / BLOCK)
    for (const house of housesAt(i, j)) {
      const isInside =
        Math.abs(x - i * BLOCK - house.x) <= house.width / 2 && Math.abs(z - j * BLOCK - house.z) <= house.depth / 2
      if (isInside) return house.height
    }
    return 0
  }

  return {
    heightAt,
    /** Moves a circle out of the houses, and returns how far. */
    pushOut(circle: Spot, radius: number): number {
      const i = Math.floor(circle.x / BLOCK)
      const j = Math.floor(circle.z / BLOCK)
      let moved = 0
      for (const house of housesAt(i, j)) {
        const x = circle.x - i * BLOCK - house.x
        const z = circle.z - j * BLOCK - house.z
        const deepX = house.width / 2 + radius - Math.abs(x)
        const deepZ = house.depth / 2 + radius - Math.abs(z)
        const depth = clamp(deepX, 0, Math.max(deepZ, 0))
        if (deepX < deepZ) circle.x += x < 0 ? -depth : depth
        else circle.z += z < 0 ? -depth : depth
        moved += depth
      }
      return moved
    },
  }
}
