// Ways to lay out very many members with no radii and no nesting by hand. docs/formats.md fixes their spots.

import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import {
  type Arrangement,
  type Birth,
  buildCollective,
  type Collective,
  isCollective,
  type Newborn,
} from './collective'
import type { Leaf } from './leaf'
import { gapOf, lengthOf, ORIGIN, type Sphere } from './pose'
import { spiralRadiusOf } from './spiral'

export interface ArrangementOptions<K> {
  /** Its name in addresses. Default: the member's name and an s. */
  name?: string
  /** How many members it has, which may run to billions. */
  count: number
  /**
   * How many metres from its spot a member's leaves may ever be. Going past it is an error. Default: the spacing, or
   * more if the member is an arrangement or has the default formation.
   */
  reach?: number
  /** Moves the whole, perhaps by its root's coordinates. Default: the origin. */
  centre?: Point | ((at: readonly number[]) => Point)
  /** Only for leaves: what each is born with. Its offset is from its spot, which is given in the world. */
  generate?(draw: Draw, index: number, spot: Point): Newborn<NoInfer<K>>
}

export interface LatticeOptions<K> extends ArrangementOptions<K> {
  /** Metres from one cell to the next. */
  spacing: number
  /** The width of the grid, in cells. Default: as many as make a square. */
  columns?: number
  /** The plane that the grid lies in. Default: that of its leaves. */
  plane?: 'xz' | 'xy'
}

export interface PathOptions<K> extends ArrangementOptions<K> {
  /** Members are spread evenly along the line through these, with half a gap at each end. */
  points: readonly Point[]
}

type Member<K> = Leaf<K> | Collective<unknown, K>

/** Leaves are gathered into patches of about 8 by 8, or of 64 in a line, which unfold and are stored as any collective is. */
const PATCH_SIDE = 8
const PATCH = PATCH_SIDE * PATCH_SIDE

/** The divisor that is nearest to 8 in ratio, so that patches tile a grid exactly. */
function patchSideFor(cells: number): number {
  const misfitOf = (side: number): number => Math.max(side / PATCH_SIDE, PATCH_SIDE / side)
  let best = 1
  for (let side = 2; side <= PATCH; side++) if (cells % side === 0 && misfitOf(side) < misfitOf(best)) best = side
  return best
}

/** A long side that nothing fixes is made one that tiles well. */
const eased = (cells: number, isFixed: boolean): number =>
  isFixed || cells <= PATCH ? cells : Math.ceil(cells / PATCH_SIDE) * PATCH_SIDE

interface Layout extends Omit<Arrangement, 'reach'> {
  /** How far a member, or a patch, can be from its spot before `reach` is added. */
  readonly spread: number
  /** How many leaves a patch has. */
  readonly patch: number
  /** A leaf's spot, from that of its patch. */
  spotInPatch(patch: number, slot: number, draw: Draw): Point
}

const sum = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z })

/** The radius of a member, as far as its definition tells. */
function extentOf(member: Member<unknown>): number {
  if (!isCollective(member)) return 0
  if (!member.arrangement)
    return member.generate || isCollective(member.member) ? 0 : spiralRadiusOf(member.count, member.leaf)
  const { columns, reach, bound } = member.arrangement
  const sphere = { ...ORIGIN, radius: 0 }
  bound(0, columns - 1, 0, Math.ceil(member.count / columns) - 1, sphere)
  return gapOf(sphere, ORIGIN) + sphere.radius + reach
}

function arrange<K>(member: Member<K>, options: ArrangementOptions<K>, spacing: number, layout: Layout) {
  const { name = `${member.name}s`, count, centre = ORIGIN, generate } = options
  const reach = checkNumber(`The reach of ${name}`, options.reach ?? Math.max(spacing, extentOf(member)), 0)
  const arrangement = { ...layout, reach: reach + layout.spread }
  const position = (_: unknown, { at }: { at: readonly number[] }) =>
    typeof centre === 'function' ? centre(at) : centre
  if (isCollective(member)) {
    if (generate)
      throw new FarfieldError(`${name} can't have generate, since each ${member.name} makes its own leaves.`)
    return buildCollective({ name, member, count, position }, arrangement) as Collective<unknown, K>
  }
  const patch = buildCollective({
    name: `${name} patch`,
    member,
    count: layout.patch,
    traits: (_, birth) => birth,
    generate(draw, slot, birth) {
      const { slot: patch, origin } = birth as Birth
      const spot = layout.spotInPatch(patch, slot, draw)
      const newborn = generate?.(draw, patch * layout.patch + slot, sum(origin, spot)) as Newborn | undefined
      return { ...newborn, offset: sum(spot, newborn?.offset ?? ORIGIN) }
    },
  })
  const whole = buildCollective({ name, member: patch, count: Math.ceil(count / layout.patch), position }, arrangement)
  return { ...whole, size: count } as Collective<unknown, K>
}

function onGrid<K>(member: Member<K>, options: LatticeOptions<K>, isScattered: boolean): Collective<unknown, K> {
  const { plane = (isCollective(member) ? member.leaf : member).plane } = options
  const spacing = checkPositive("An arrangement's spacing", options.spacing)
  const count = checkInteger("An arrangement's count", options.count, 1, Number.MAX_SAFE_INTEGER)
  const square = Math.ceil(Math.sqrt(count))
  const isOfLeaves = !isCollective(member)
  const width = checkInteger(
    "An arrangement's columns",
    options.columns ?? eased(square, !isOfLeaves || square * square === count),
    1,
    0x7fffffff,
  )
  const height = eased(Math.ceil(count / width), !isOfLeaves || count % width === 0)
  if (plane !== 'xz' && plane !== 'xy') throw new FarfieldError(`A plane must be 'xz' or 'xy', but is ${plane}.`)
  // In cells. A collective is its own patch, of one.
  const [wide, deep] = isOfLeaves ? [patchSideFor(width), patchSideFor(height)] : [1, 1]
  const [columns, rows] = [width / wide, height / deep]
  const looseness = isScattered && !isOfLeaves ? 1 : 0
  const pointAt = (across: number, down: number): Point =>
    plane === 'xz' ? { x: across * spacing, y: 0, z: down * spacing } : { x: across * spacing, y: down * spacing, z: 0 }
  function cellAt(across: number, down: number, draw: Draw, isLoose: boolean): Point {
    if (!isLoose) return pointAt(across, down)
    return pointAt(across + draw('spot across').between(-0.5, 0.5), down + draw('spot down').between(-0.5, 0.5))
  }
  return arrange(member, options, spacing, {
    columns,
    patch: wide * deep,
    spread: isOfLeaves ? (lengthOf(wide, deep, 0) * spacing) / 2 : 0,
    spotOf: (slot, draw) =>
      cellAt(
        ((slot % columns) - (columns - 1) / 2) * wide,
        (Math.floor(slot / columns) - (rows - 1) / 2) * deep,
        draw,
        looseness > 0,
      ),
    spotInPatch: (_, slot, draw) =>
      cellAt((slot % wide) - (wide - 1) / 2, Math.floor(slot / wide) - (deep - 1) / 2, draw, isScattered),
    bound(left, right, top, bottom, sphere) {
      const down = ((top + bottom - rows + 1) / 2) * deep * spacing
      sphere.x = ((left + right - columns + 1) / 2) * wide * spacing
      sphere.y = plane === 'xy' ? down : 0
      sphere.z = plane === 'xy' ? 0 : down
      sphere.radius = (lengthOf((right - left) * wide + looseness, (bottom - top) * deep + looseness, 0) * spacing) / 2
    },
  })
}

/**
 * An arrangement with one member at the centre of each cell of a grid. Collectives fill it row by row, and leaves
 * patch by patch.
 */
export const lattice = <K>(member: Member<K>, options: LatticeOptions<K>): Collective<unknown, K> =>
  onGrid(member, options, false)

/**
 * An arrangement with one member somewhere in each cell of a grid, so that they look random but never leave a large
 * gap.
 */
export const scattered = <K>(member: Member<K>, options: LatticeOptions<K>): Collective<unknown, K> =>
  onGrid(member, options, true)

/** An arrangement with members at even distances along the line through some points. */
export function alongPath<K>(member: Member<K>, options: PathOptions<K>): Collective<unknown, K> {
  const points = options.points.map(({ x, y, z }) => ({ x, y, z }))
  const count = checkInteger("An arrangement's count", options.count, 1, Number.MAX_SAFE_INTEGER)
  const distances = [0]
  for (let i = 1; i < points.length; i++) distances.push(distances[i - 1] + gapOf(points[i], points[i - 1]))
  const spacing = checkPositive("The length of an arrangement's path", distances[distances.length - 1]) / count
  const run = isCollective(member) ? 1 : PATCH

  /** Of the member with this index, which may be a fraction, or past the end. */
  function writeSpot(index: number, out: Point): Point {
    const distance = Math.min(index + 0.5, count) * spacing
    let [low, high] = [0, points.length - 1]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (distances[middle] <= distance) low = middle
      else high = middle
    }
    const share = (distance - distances[low]) / (distances[high] - distances[low] || 1)
    out.x = points[low].x + (points[high].x - points[low].x) * share
    out.y = points[low].y + (points[high].y - points[low].y) * share
    out.z = points[low].z + (points[high].z - points[low].z) * share
    return out
  }
  const spotOf = (slot: number): Point => writeSpot(slot * run + (run - 1) / 2, { ...ORIGIN })

  return arrange(member, options, spacing, {
    columns: Math.ceil(count / run),
    spread: ((run - 1) / 2) * spacing,
    patch: run,
    spotOf,
    spotInPatch(patch, slot) {
      const [own, middle] = [writeSpot(patch * run + slot, { ...ORIGIN }), spotOf(patch)]
      return { x: own.x - middle.x, y: own.y - middle.y, z: own.z - middle.z }
    },
    bound(left, right, _top, _bottom, sphere: Sphere) {
      writeSpot(((left + right) / 2) * run + (run - 1) / 2, sphere)
      sphere.radius = ((right - left) / 2) * run * spacing
    },
  })
}
