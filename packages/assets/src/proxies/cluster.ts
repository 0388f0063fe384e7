import { FarfieldError, type ProxyTree } from '@farfield/base'
import type { Kind } from './kind'
import { Placement } from './placement'

/** Things between chances to pause. */
const STRIDE = 1 << 15

interface Run {
  readonly first: number
  readonly count: number
}

/**
 * Halves space across each long side until a node has few things: a quadtree over land and an octree in space.
 * It yields the share that is done.
 */
export function* cluster(kinds: readonly Kind[], leafSize: number, detail: number): Generator<number, ProxyTree> {
  const total = kinds.reduce((sum, { count }) => sum + count, 0)
  const things = { kind: new Uint16Array(total), row: new Uint32Array(total), spheres: new Float32Array(4 * total) }
  const sorter = new Sorter(things.kind, things.row)
  for (let index = 0, first = 0; index < kinds.length; first += kinds[index++].count) {
    for (let row = 0; row < kinds[index].count; row += STRIDE) {
      sorter.load(kinds[index], first, row, Math.min(row + STRIDE, kinds[index].count))
      yield (0.25 * (first + row)) / total
    }
  }

  const runs: Run[] = total > 0 ? [{ first: 0, count: total }] : []
  const nodes: { centre: number[]; radius: number; firstChild: number; childCount: number }[] = []
  const pending = runs.map((_, node) => node)
  let placed = 0
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const run = runs[node]
    const { centre, radius, middle, spread } = sorter.measure(run)
    let parts = [run]
    if (run.count > leafSize) {
      for (let axis = 0; axis < 3; axis++) {
        if (2 * spread[axis] <= Math.max(...spread)) continue
        parts = parts.flatMap((part) => sorter.split(part, axis, middle[axis]))
        yield 0.25 + (0.75 * placed) / total
      }
    }
    // Things at one point cannot be parted, and stay in one leaf.
    const isLeaf = parts.length === 1
    nodes[node] = { centre, radius, firstChild: runs.length, childCount: isLeaf ? 0 : parts.length }
    if (isLeaf) {
      sorter.writeSpheres(run, centre, things.spheres)
      placed += run.count
    } else for (const part of parts) pending.push(runs.push(part) - 1)
  }
  return {
    kindCounts: kinds.map(({ count }) => count),
    things,
    nodes: {
      x: Float64Array.from(nodes, ({ centre }) => centre[0]),
      y: Float64Array.from(nodes, ({ centre }) => centre[1]),
      z: Float64Array.from(nodes, ({ centre }) => centre[2]),
      radius: Float64Array.from(nodes, ({ radius }) => radius),
      error: Float64Array.from(nodes, ({ radius }) => (2 * radius) / detail),
      firstChild: Uint32Array.from(nodes, ({ firstChild }) => firstChild),
      childCount: Uint8Array.from(nodes, ({ childCount }) => childCount),
      firstThing: Uint32Array.from(runs, ({ first }) => first),
      thingCount: Uint32Array.from(runs, ({ count }) => count),
    },
  }
}

/** Moves things' spheres along with their names, so that every pass reads memory in order. */
class Sorter {
  private readonly spheres: Float64Array
  private readonly placement = new Placement()

  constructor(
    private readonly kind: Uint16Array,
    private readonly row: Uint32Array,
  ) {
    this.spheres = new Float64Array(4 * row.length)
  }

  load(kind: Kind, first: number, from: number, to: number): void {
    const { placement, spheres } = this
    const { centre } = placement
    for (let row = from; row < to; row++) {
      placement.read(kind, row)
      const radius = kind.radius * placement.largestScale
      if (!Number.isFinite(centre[0] + centre[1] + centre[2] + radius)) {
        throw new FarfieldError(
          `Row ${row} of kind ${kind.index} has a position, orientation or scale that is not finite.`,
        )
      }
      if (placement.girthOf(kind) > kind.stoutness * radius) kind.stoutness = placement.girthOf(kind) / radius
      const thing = first + row
      for (let axis = 0; axis < 3; axis++) spheres[4 * thing + axis] = centre[axis]
      spheres[4 * thing + 3] = radius
      this.kind[thing] = kind.index
      this.row[thing] = row
    }
  }

  /** The sphere around the box of a run's spheres, and the box of their centres. */
  measure({ first, count }: Run) {
    const { spheres } = this
    const [centre, middle, spread]: number[][] = [[], [], []]
    let square = 0
    for (let axis = 0; axis < 3; axis++) {
      let least = spheres[4 * first + axis]
      let [most, low, high] = [least, least, least]
      for (let at = 4 * first; at < 4 * (first + count); at += 4) {
        const value = spheres[at + axis]
        const radius = spheres[at + 3]
        if (value < least) least = value
        if (value > most) most = value
        if (value - radius < low) low = value - radius
        if (value + radius > high) high = value + radius
      }
      centre.push((low + high) / 2)
      middle.push((least + most) / 2)
      spread.push(most - least)
      square += (high - low) * (high - low)
    }
    return { centre, radius: Math.sqrt(square) / 2, middle, spread }
  }

  /** Returns the sides that have anything. */
  split({ first, count }: Run, axis: number, middle: number): Run[] {
    const { spheres } = this
    let low = first
    let high = first + count - 1
    while (true) {
      while (low <= high && spheres[4 * low + axis] < middle) low++
      while (low <= high && spheres[4 * high + axis] >= middle) high--
      if (low > high) break
      this.swap(low++, high--)
    }
    return [
      { first, count: low - first },
      { first: low, count: first + count - low },
    ].filter((side) => side.count > 0)
  }

  writeSpheres({ first, count }: Run, origin: number[], out: Float32Array): void {
    for (let at = 4 * first; at < 4 * (first + count); at += 4) {
      for (let axis = 0; axis < 3; axis++) out[at + axis] = this.spheres[at + axis] - origin[axis]
      out[at + 3] = this.spheres[at + 3]
    }
  }

  private swap(a: number, b: number): void {
    const { spheres, kind, row } = this
    for (let part = 0; part < 4; part++) {
      const value = spheres[4 * a + part]
      spheres[4 * a + part] = spheres[4 * b + part]
      spheres[4 * b + part] = value
    }
    const kindOfA = kind[a]
    const rowOfA = row[a]
    kind[a] = kind[b]
    row[a] = row[b]
    kind[b] = kindOfA
    row[b] = rowOfA
  }
}
