import type { Walls } from '@farfield/base'
import { checkWalls } from '../check-walls'
import { divide } from './divide'
import type { FindCellsOptions } from './found-cells'
import { layGrid } from './grid'
import { IntList } from './int-list'
import { cutLinks } from './links'
import { mergePieces } from './merge'
import { findSlits } from './slits'
import {
  AXIS,
  areaOf,
  BOX,
  enclose,
  FACE,
  HIGH_SIDE,
  KIND,
  LEAF,
  LOW_SIDE,
  OPEN,
  SEAM,
  type Survey,
  WALL,
} from './survey'
import { VoxelTree } from './voxel-tree'

/** A portal is the rectangle around some faces, and this share of it must be theirs, give or take a few voxels. */
const LEAST_FULL = 0.6
const SPARE_VOXELS = 4

/** Puts cells in the leaves, numbered as they come, and drops each split that has one cell on both sides. */
function treeOfCells(pieceTree: Int32Array, owners: Int32Array) {
  const numbers = new Int32Array(owners.length).fill(-1)
  const tree = new IntList()
  let cellCount = 0
  for (const word of pieceTree) {
    if ((word & 3) !== LEAF) {
      tree.push(word)
      continue
    }
    const owner = owners[word >> 2]
    if (numbers[owner] < 0) numbers[owner] = cellCount++
    const leaf = numbers[owner] * 4 + LEAF
    while (tree.length >= 2 && tree.values[tree.length - 1] === leaf && (tree.values[tree.length - 2] & 3) !== LEAF)
      tree.length -= 2
    tree.push(leaf)
  }
  return { tree: tree.toArray(), cellCount, cellOf: owners.map((owner) => numbers[owner]) }
}

/** Covers the open faces between each two cells with few rectangles. */
function portalsOf(faces: Int32Array, cellOf: Int32Array): Int32Array {
  const open: number[] = []
  for (let at = 0; at < faces.length; at += FACE) {
    faces[at + LOW_SIDE] = cellOf[faces[at + LOW_SIDE]]
    faces[at + HIGH_SIDE] = cellOf[faces[at + HIGH_SIDE]]
    if (faces[at + KIND] === SEAM) faces[at + KIND] = OPEN
    if (faces[at + KIND] !== WALL && faces[at + LOW_SIDE] !== faces[at + HIGH_SIDE]) open.push(at)
  }
  function compare(a: number, b: number): number {
    for (let i = 0; i < BOX; i++) if (faces[a + i] !== faces[b + i]) return faces[a + i] - faces[b + i]
    return faces[a + BOX + faces[a + AXIS]] - faces[b + BOX + faces[a + AXIS]]
  }
  const portals = new IntList()
  function cover(group: number[]): void {
    const at = portals.extend(FACE)
    const { values } = portals
    for (let i = 0; i < FACE; i++) values[at + i] = faces[group[0] + i]
    let area = 0
    for (const face of group) {
      enclose(values, at + BOX, faces, face + BOX)
      area += areaOf(faces, face)
    }
    if (area + SPARE_VOXELS >= LEAST_FULL * areaOf(values, at)) return
    portals.length = at
    const spans = [0, 1, 2].map((axis) => values[at + BOX + axis + 3] - values[at + BOX + axis])
    const side = BOX + spans.indexOf(Math.max(...spans))
    const middleOf = (face: number): number => faces[face + side] + faces[face + side + 3]
    const middle = values[at + side] + values[at + side + 3]
    group.sort((a, b) => middleOf(a) - middleOf(b))
    const half = Math.max(
      1,
      group.findIndex((face) => middleOf(face) >= middle),
    )
    cover(group.slice(0, half))
    cover(group.slice(half))
  }
  open.sort(compare)
  for (let start = 0, end = 1; start < open.length; end++) {
    if (end < open.length && compare(open[start], open[end]) === 0) continue
    cover(open.slice(start, end))
    start = end
  }
  return portals.toArray()
}

export function surveyWalls(walls: Walls, { bounds, voxelSize = 0.25, onProgress }: FindCellsOptions): Survey {
  checkWalls(walls)
  let told = 0
  const stage = (from: number, to: number) => (share: number) => {
    if (!onProgress || from + (to - from) * share < told + 0.01) return
    told = from + (to - from) * share
    onProgress(told)
  }
  const grid = layGrid(walls, bounds, voxelSize)
  const links = cutLinks(walls, grid, stage(0, 0.15))
  const division = divide(links, grid, stage(0.15, 0.35))
  const slits = findSlits(walls, new VoxelTree(division.tree, grid), stage(0.35, 0.85))
  const { tree, cellCount, cellOf } = treeOfCells(division.tree, mergePieces(division, slits, grid, stage(0.85, 0.95)))
  const doors = (walls.doors ?? []).map(({ name }) => name)
  const faces = new Int32Array(division.faces.length + slits.length)
  faces.set(division.faces)
  faces.set(slits, division.faces.length)
  return { grid, cellCount, tree, portals: portalsOf(faces, cellOf), doors }
}
