/** Voxel (i, j, k) spans from i to i + 1 on x, and so on, in voxels from `origin`. */
export interface Grid {
  readonly origin: readonly number[]
  readonly size: readonly number[]
  readonly voxelSize: number
}

/** All that is found in a level, as whole numbers on a grid. */
export interface Survey {
  readonly grid: Grid
  readonly cellCount: number
  /** A k-d tree, parents first. A node is its plane times 4 plus its axis, and a leaf is its cell times 4 plus `LEAF`. */
  readonly tree: Int32Array
  /** `FACE` numbers for each portal. */
  readonly portals: Int32Array
  readonly doors: readonly string[]
}

export const LEAF = 3
export const MOST_DEPTH = 1024
export const MOST_VOXELS_ACROSS = 0x100000
/** The most metres from the origin to a side of the bounds, and the most in a voxel. */
export const FARTHEST = 2e9

/** A face is a rectangle between voxels: the cells on its low and high sides, its axis, its kind, and then its flat box. */
export const FACE = 10
export const [LOW_SIDE, HIGH_SIDE, AXIS, KIND, BOX] = [0, 1, 2, 3, 4]

/** The kinds of a link or a face. A seam is open, but keeps the two sides of a door apart. */
export const [OPEN, WALL, SEAM, DOOR] = [0, 1, 2, 4]
/** From `DOOR` on, each door has two kinds. While it is shut, its leaf stops everything, and its panes stop all but sight. */
export const leafKindOf = (door: number): number => DOOR + 2 * door
export const paneKindOf = (door: number): number => DOOR + 2 * door + 1
export const doorOf = (kind: number): number => (kind - DOOR) >> 1
export const isPane = (kind: number): boolean => kind >= DOOR && (kind & 1) === 1

/** For each node of a tree, where its high child is. Its low child follows it. */
export function highChildrenOf(tree: Int32Array): Int32Array {
  const highs = new Int32Array(tree.length)
  const waiting: number[] = []
  for (let node = 0; node < tree.length; node++) {
    if ((tree[node] & 3) !== LEAF) waiting.push(node)
    else if (waiting.length > 0) highs[waiting.pop() as number] = node + 1
  }
  return highs
}

/** Visits each node of a tree in order, with its box, which is reused. */
export function forEachNode(tree: Int32Array, { size }: Grid, visit: (node: number, box: Int32Array) => void): void {
  const box = Int32Array.of(0, 0, 0, ...size)
  let next = 0
  function descend(): void {
    const word = tree[next]
    visit(next++, box)
    const axis = word & 3
    if (axis === LEAF) return
    for (let side = axis + 3; side >= 0; side -= 3) {
      const kept = box[side]
      box[side] = word >> 2
      descend()
      box[side] = kept
    }
  }
  descend()
}

/** Six numbers for the box around each cell, and then its number of voxels. */
export function measureCells(tree: Int32Array, grid: Grid, cellCount: number) {
  const boxes = Int32Array.from({ length: cellCount * 6 }, (_, at) => (at % 6 < 3 ? MOST_VOXELS_ACROSS : 0))
  const volumes = new Float64Array(cellCount)
  forEachNode(tree, grid, (node, box) => {
    if ((tree[node] & 3) !== LEAF) return
    volumes[tree[node] >> 2] += (box[3] - box[0]) * (box[4] - box[1]) * (box[5] - box[2])
    enclose(boxes, (tree[node] >> 2) * 6, box, 0)
  })
  return { boxes, volumes }
}

/** Grows one box to hold another. */
export function enclose(boxes: Int32Array, at: number, others: Int32Array, otherAt: number): void {
  for (let i = 0; i < 3; i++) {
    boxes[at + i] = Math.min(boxes[at + i], others[otherAt + i])
    boxes[at + i + 3] = Math.max(boxes[at + i + 3], others[otherAt + i + 3])
  }
}

export function areaOf(faces: Int32Array, at: number): number {
  let area = 1
  for (let i = at + BOX; i < at + BOX + 3; i++) area *= faces[i + 3] - faces[i] || 1
  return area
}
