import { type Hider, type Point, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { FoundCells, Occluder } from '@farfield/spatial/occlusion'
import { COLORS } from '../colors'
import type { Chart, Occlusion, Subject, Table } from '../subject'
import { reachedBy } from './cells'

const REJECTED: Chart = { title: 'Leaves in view', rank: 6, isStacked: true }

/** By who hides a leaf: one for the cells, plus two for the depth buffer. */
const FATES = [
  { label: 'may show', color: COLORS.live },
  { label: 'hidden by cells', color: COLORS.awake },
  { label: 'hidden by depth', color: COLORS.waiting },
  { label: 'hidden by both', color: COLORS.denied },
]

interface Hiders {
  readonly occluder: Occluder | undefined
  readonly cells: FoundCells | undefined
}

/** The cells at the eye's height, from above. */
function sliceOf(cells: FoundCells, eye: Point): Occlusion['plan'] {
  const reached = reachedBy(cells)
  const boxes: { cell: number; min: Point; max: Point; isSeen: boolean }[] = []
  cells.forEachBox((cell, min, max) => {
    if (min.y <= eye.y && eye.y < max.y)
      boxes.push({ cell, min: { ...min }, max: { ...max }, isSeen: reached.has(cell) })
  })
  return { bounds: cells.bounds, boxes, eye }
}

/** It draws no view itself, since the game may still ask about its own. So it reports on the last that the game drew. */
export function watchOcclusion({ occluder, cells }: Hiders, camera: View, others: readonly Subject[]): Subject {
  const planes = new Float64Array(24)
  const hiders: (Hider | undefined)[] = [cells, occluder]
  const isPossible = (fate: number): boolean => hiders.every((hider, bit) => hider || !(fate & (1 << bit)))

  /** Returns how many leaves have each fate. */
  function judge(visit?: (fate: number, x: number, y: number, z: number, radius: number) => void): number[] {
    const counts = FATES.map(() => 0)
    writeFrustum(camera, planes)
    for (const subject of others) {
      subject.visitLeaves?.(camera, (x, y, z, radius) => {
        if (!touchesFrustum(planes, x - camera.x, y - camera.y, z - camera.z, radius)) return
        const fate = hiders.reduce((sum, hider, bit) => sum + (hider?.hidesSphere(x, y, z, radius) ? 1 << bit : 0), 0)
        counts[fate]++
        visit?.(fate, x, y, z, radius)
      })
    }
    return counts
  }

  function tablesOf(): Table[] {
    const counts = judge()
    const [shown, byCells, byDepth, byBoth] = counts
    const leaves = [
      ['in the frustum', shown + byCells + byDepth + byBoth],
      ...(cells ? [['the cells reject', byCells + byBoth]] : []),
      ...(occluder ? [['the depth buffer rejects', byDepth + byBoth]] : []),
      ['left to draw', shown],
    ]
    const { spheres = 0, inView = 0, shown: listed = 0 } = occluder?.tally ?? {}
    const culled = [
      ['given', spheres],
      ['outside the frustum', spheres - inView],
      ['behind walls', inView - listed],
      ['listed', listed],
    ]
    const reached = cells ? reachedBy(cells).size : 0
    const rooms = cells && [
      ["the camera's", cells.locate(camera.x, camera.y, camera.z)],
      ['reached', reached],
      ['rejected', cells.layout.cellCount - reached],
    ]
    return [
      { title: 'Leaves', rows: others.some(({ visitLeaves }) => visitLeaves) ? leaves : [] },
      { title: "Spheres of the depth buffer's last cull", rows: spheres > 0 ? culled : [] },
      { title: 'Cells', rows: rooms ?? [] },
    ]
  }

  return {
    name: 'occlusion',
    occlusion: () => ({ depth: occluder?.picture(), plan: cells && sliceOf(cells, camera), tables: tablesOf() }),
    measure(plot) {
      if (!others.some(({ visitLeaves }) => visitLeaves)) return
      for (const [fate, count] of judge().entries())
        if (isPossible(fate)) plot(REJECTED, FATES[fate].label, count, FATES[fate].color)
    },
    layers: {
      hidden(pen) {
        judge((fate, x, y, z, radius) => {
          if (fate === 0) return
          pen.use(FATES[fate].color, FATES[fate].label)
          pen.sphere(x, y, z, radius / 2, 0.8)
        })
      },
    },
  }
}
