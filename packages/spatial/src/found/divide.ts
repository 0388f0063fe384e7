// Splits space along its largest walls, as Teller and Séquin do in "Visibility preprocessing for interactive walkthroughs" (1991).
// Only boxes that hold cut links are split, so the work follows the level's surface. Small boxes are flooded instead.
import { FarfieldError } from '@farfield/base'
import { IntList } from './int-list'
import { LINK, partLinks, swapLinks } from './links'
import { AXIS, BOX, FACE, type Grid, HIGH_SIDE, KIND, LEAF, LOW_SIDE, OPEN } from './survey'

/** A box is flooded once no side has more voxels than this. */
const BLOCK = 8
/** A flooded box is split after all if it has a wall of this many links that the flood got round. */
const LEAST_WALL = 8
/** What a plane with no wall on it is worth, where one that is all wall is worth 1. */
const BARE_PLANE = 0.05
const MOST_PIECES = 500_000

/** Pieces of space that no wall divides, as the leaves of a tree, and all the faces between them. */
export interface Division {
  readonly pieceCount: number
  readonly tree: Int32Array
  readonly faces: Int32Array
}

export function divide(links: Int32Array, { size }: Grid, onProgress: (share: number) => void): Division {
  const tree = new IntList()
  const highs = new IntList()
  const faces = new IntList()
  const box = Int32Array.of(0, 0, 0, ...size)
  const tallies = size.map((voxels) => new Int32Array(voxels + 1))
  let pieceCount = 0
  /** The links that `choosePlane` found on its plane. */
  let onPlane = 0

  // The box that was last flooded: its corner, and for each voxel its piece and a bit for each cut link.
  const corner = new Int32Array(3)
  const strides = Int32Array.of(1, BLOCK, BLOCK * BLOCK)
  const pieces = new Int32Array(BLOCK * BLOCK * BLOCK)
  const cuts = new Uint8Array(pieces.length)
  const stack = new Int32Array(pieces.length)
  const voxelAt = (values: Int32Array, at: number): number =>
    values[at] - corner[0] + BLOCK * (values[at + 1] - corner[1] + BLOCK * (values[at + 2] - corner[2]))

  /** Returns the number of pieces that there would then be. */
  function flood(start: number, end: number): number {
    for (let axis = 0; axis < 3; axis++) corner[axis] = box[axis]
    const lastX = box[3] - box[0] - 1
    const lastY = box[4] - box[1] - 1
    const lastZ = box[5] - box[2] - 1
    pieces.fill(0)
    for (let z = 0; z <= lastZ; z++) {
      for (let y = 0; y <= lastY; y++) {
        const sides = (y === 0 ? 2 : 0) | (z === 0 ? 4 : 0) | (y === lastY ? 16 : 0) | (z === lastZ ? 32 : 0)
        for (let x = 0, voxel = BLOCK * (y + BLOCK * z); x <= lastX; x++, voxel++) {
          cuts[voxel] = sides | (x === 0 ? 1 : 0) | (x === lastX ? 8 : 0)
          pieces[voxel] = -1
        }
      }
    }
    for (let at = start; at < end; at += LINK) {
      const axis = links[at + 3] & 3
      const voxel = voxelAt(links, at)
      cuts[voxel] |= 1 << axis
      cuts[voxel - strides[axis]] |= 8 << axis
    }
    let piece = pieceCount
    for (let seed = 0; seed >= 0; seed = pieces.indexOf(-1, seed), piece++) {
      pieces[seed] = piece
      stack[0] = seed
      for (let height = 1; height > 0; ) {
        const voxel = stack[--height]
        for (let way = 0; way < 6; way++) {
          const other = way < 3 ? voxel - strides[way] : voxel + strides[way - 3]
          if (cuts[voxel] & (1 << way) || pieces[other] >= 0) continue
          pieces[other] = piece
          stack[height++] = other
        }
      }
    }
    return piece
  }

  function tallyAll(start: number, end: number): void {
    for (let at = start; at < end; at += LINK) tallies[links[at + 3] & 3][links[at + (links[at + 3] & 3)]]++
  }

  /** Tallies the links that part two flooded pieces, or else those that lie within one. */
  function tallyFlooded(start: number, end: number, areBetween: boolean): void {
    for (let at = start; at < end; at += LINK) {
      const axis = links[at + 3] & 3
      const voxel = voxelAt(links, at)
      if ((pieces[voxel] !== pieces[voxel - strides[axis]]) === areBetween) tallies[axis][links[at + axis]]++
    }
  }

  /** Takes the tallies, and returns the node for the plane that is most nearly all wall and parts the box most evenly. */
  function choosePlane(bare: number): number {
    const longest = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2])
    const volume = (box[3] - box[0]) * (box[4] - box[1]) * (box[5] - box[2])
    let best = -1
    let most = 0
    onPlane = 0
    for (let axis = 0; axis < 3; axis++) {
      const tally = tallies[axis]
      const low = box[axis]
      const high = box[axis + 3]
      const perLink = (high - low) / volume
      for (let plane = low + 1; plane < high; plane++) {
        const wall = tally[plane] * perLink + bare
        const worth = wall * wall * (bare > 0 ? Math.min(plane - low, high - plane) : longest)
        if (worth > most) {
          most = worth
          best = plane * 4 + axis
          onPlane = tally[plane]
        }
        tally[plane] = 0
      }
    }
    return best
  }

  function addLeaf(piece: number, end: number): void {
    if (pieceCount > MOST_PIECES)
      throw new FarfieldError(
        `The level's walls cut it into more than the limit of ${MOST_PIECES} pieces. Pass smaller bounds or a larger voxelSize.`,
      )
    tree.push(piece * 4 + LEAF)
    highs.push(0)
    onProgress(end / Math.max(links.length, 1))
  }

  function build(start: number, end: number): void {
    if (start === end) addLeaf(pieceCount++, end)
    else if (box[3] - box[0] > BLOCK || box[4] - box[1] > BLOCK || box[5] - box[2] > BLOCK) {
      tallyAll(start, end)
      split(choosePlane(BARE_PLANE), start, end, build)
    } else buildBlock(start, end)
  }

  function buildBlock(start: number, end: number): void {
    const flooded = flood(start, end)
    tallyFlooded(start, end, false)
    const word = choosePlane(0)
    if (onPlane >= LEAST_WALL) split(word, start, end, build)
    else {
      pieceCount = flooded
      buildFlooded(start, end)
    }
  }

  function buildFlooded(start: number, end: number): void {
    tallyFlooded(start, end, true)
    const word = choosePlane(0)
    if (word < 0) addLeaf(pieces[voxelAt(box, 0)], end)
    else split(word, start, end, buildFlooded)
  }

  function split(word: number, start: number, end: number, buildHalf: typeof build): void {
    const axis = word & 3
    const plane = word >> 2
    const node = tree.length
    tree.push(word)
    highs.push(0)
    const lowEnd = partLinks(links, start, end, axis, plane)
    let highStart = lowEnd
    for (let at = lowEnd; at < end; at += LINK) {
      if (links[at + axis] !== plane || (links[at + 3] & 3) !== axis) continue
      swapLinks(links, at, highStart)
      highStart += LINK
    }
    const low = box[axis]
    const high = box[axis + 3]
    box[axis + 3] = plane
    buildHalf(start, lowEnd)
    highs.values[node] = tree.length
    box[axis] = plane
    box[axis + 3] = high
    buildHalf(highStart, end)
    box[axis + 3] = plane
    addFaces(axis, node + 1, highs.values[node], lowEnd, highStart)
    box[axis] = low
    box[axis + 3] = high
  }

  /** Goes down a tree for as long as the flat `box` lies by one child alone. */
  function narrow(from: number, axis: number, isLowSide: boolean): number {
    for (let node = from; ; ) {
      const across = tree.values[node] & 3
      const plane = tree.values[node] >> 2
      if (across === LEAF) return node
      if (across === axis ? isLowSide : plane <= box[across]) node = highs.values[node]
      else if (across === axis || plane >= box[across + 3]) node++
      else return node
    }
  }

  /** Cuts the flat `box` into faces, each of one kind and between two pieces. The links given are those on it. */
  function addFaces(axis: number, lowTree: number, highTree: number, start: number, end: number): void {
    const low = narrow(lowTree, axis, true)
    const high = narrow(highTree, axis, false)
    let word = tree.values[(tree.values[low] & 3) === LEAF ? high : low]
    if ((word & 3) === LEAF) {
      if (word === tree.values[low]) return
      const u = (axis + 1) % 3
      const v = (axis + 2) % 3
      let isEven = start === end || (end - start) / LINK === (box[u + 3] - box[u]) * (box[v + 3] - box[v])
      for (let at = start + LINK; at < end && isEven; at += LINK) isEven = links[at + 3] === links[start + 3]
      if (isEven) {
        addFace(tree.values[low] >> 2, word >> 2, axis, start === end ? OPEN : links[start + 3] >> 2)
        return
      }
      const longer = box[u + 3] - box[u] > box[v + 3] - box[v] ? u : v
      word = ((box[longer] + box[longer + 3]) >> 1) * 4 + longer
    }
    const across = word & 3
    const middle = partLinks(links, start, end, across, word >> 2)
    const first = box[across]
    const last = box[across + 3]
    box[across + 3] = word >> 2
    addFaces(axis, low, high, start, middle)
    box[across] = word >> 2
    box[across + 3] = last
    addFaces(axis, low, high, middle, end)
    box[across] = first
  }

  function addFace(lowSide: number, highSide: number, axis: number, kind: number): void {
    const at = faces.extend(FACE)
    faces.values[at + LOW_SIDE] = lowSide
    faces.values[at + HIGH_SIDE] = highSide
    faces.values[at + AXIS] = axis
    faces.values[at + KIND] = kind
    for (let i = 0; i < 6; i++) faces.values[at + BOX + i] = box[i]
  }

  build(0, links.length)
  return { pieceCount, tree: tree.toArray(), faces: faces.values.subarray(0, faces.length) }
}
