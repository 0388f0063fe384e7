import { checkInteger } from '@farfield/base'
import type { AwakeCells, CellLayout, Cells, DoorSight, PortalCuller } from '@farfield/spatial'
import type { FoundCells } from '@farfield/spatial/occlusion'
import { COLORS } from '../colors'
import type { Context } from '../context'
import type { Pen } from '../scene/pen'
import { type Chart, type Subject, TRANSITIONS } from '../subject'

interface Indoors {
  readonly layout: CellLayout
  readonly cells: Cells | undefined
  readonly awake: AwakeCells | undefined
  readonly doorSight: DoorSight | undefined
  /** Found cells do their own culling. */
  readonly culler: PortalCuller | FoundCells | undefined
}

const CELLS: Chart = { title: 'Cells', rank: 6 }
const FATES = {
  seen: { color: COLORS.live, why: 'The camera sees into it through open portals.' },
  awake: { color: COLORS.awake, why: "Open portals lead to it within a viewer's PVS." },
  asleep: { color: COLORS.faint, why: "It is outside every viewer's PVS, or behind shut doors." },
  unseen: { color: COLORS.faint, why: 'No chain of portals shows it to the camera.' },
}

export const areFound = (part: object | undefined): part is FoundCells => part !== undefined && 'reached' in part

export function reachedBy(cells: FoundCells): Set<number> {
  const reached = new Uint32Array(cells.layout.cellCount)
  return new Set(reached.subarray(0, cells.reached(reached)))
}

function seenBy(culler: Indoors['culler']): Set<number> {
  if (areFound(culler)) return reachedBy(culler)
  const passes = culler?.passes.slice(0, culler.passCount) ?? []
  return new Set(passes.flatMap(({ cells, cellCount }) => [...cells.subarray(0, cellCount)]))
}

export function watchCells(indoors: Indoors, { journal, stops, eye }: Context): Subject {
  const { layout, cells, awake, doorSight, culler } = indoors
  const hasSleepers = Boolean(awake ?? (doorSight && cells && eye))
  /** A door sight has no viewer of its own, so these are the cells that it gives for the eye's. */
  let inSight: Set<number> | undefined
  const isAwake = (cell: number): boolean => Boolean(awake ? awake.isAwake[cell] : inSight?.has(cell))
  const fateOf = (cell: number, seen: Set<number>): keyof typeof FATES =>
    seen.has(cell) ? 'seen' : !hasSleepers ? 'unseen' : isAwake(cell) ? 'awake' : 'asleep'
  let transitions = 0
  const note = (text: string) => (cell: number) => {
    transitions++
    journal.add(layout, cell, text)
  }
  if (awake) stops.push(awake.onWake(note('woke')), awake.onSleep(note('fell asleep')))

  function lookThroughDoors(): void {
    const from = eye && cells ? cells.locate(eye.x, eye.y, eye.z) : -1
    if (!doorSight || from < 0) return
    const found = new Uint32Array(layout.cellCount)
    const [before, after] = [inSight, new Set(found.subarray(0, doorSight.visibleFrom(from, found)))]
    for (const cell of after) if (before && !before.has(cell)) note('woke')(cell)
    for (const cell of before ?? []) if (!after.has(cell)) note('fell asleep')(cell)
    inSight = after
  }

  function draw(pen: Pen): void {
    const seen = seenBy(culler)
    for (const { cell, min, max } of layout.hulls ?? []) {
      const fate = fateOf(cell, seen)
      const isFaint = FATES[fate].color === COLORS.faint
      // Over the game's own picture, every room behind the walls would only be a tangle. So would found cells, which fill all space.
      if (fate !== 'seen' && (pen.isDetached ? isFaint && areFound(culler) : culler)) continue
      pen.use(FATES[fate].color, `${fate} cell`, 'minor')
      pen.box(min, max, isFaint ? 0.8 : 0.75, isFaint ? 0.1 : 0.2)
      pen.target(cell, (min.x + max.x) / 2, min.y, (min.z + max.z) / 2, (max.x - min.x) / 2)
    }
  }

  return {
    name: 'cells',
    layers: layout.hulls?.length ? { cells: draw } : {},
    measure(plot) {
      if (culler) plot(CELLS, 'seen', seenBy(culler).size, COLORS.live)
      if (!hasSleepers) return
      if (!awake) lookThroughDoors()
      plot(CELLS, 'awake', awake?.count ?? inSight?.size ?? 0, COLORS.awake)
      plot(TRANSITIONS, 'cells', transitions)
    },
    describe(id) {
      const cell = Number(id)
      const fate = fateOf(cell, seenBy(culler))
      const rows = [...layout.portals.entries()]
        .filter(([, { from, to }]) => from === cell || to === cell)
        .map(([portal, { from, to }]) => [
          `portal ${portal}`,
          from + to - cell,
          cells?.isOpen(portal) === false ? 'shut' : 'open',
        ])
      return {
        title: 'Cell',
        address: `cell ${cell}`,
        verdicts: [{ state: fate, ...FATES[fate] }],
        tables: [{ title: 'Ways out', head: ['to cell', 'door'], rows }],
        history: hasSleepers ? journal.historyOf(layout, cell) : undefined,
      }
    },
    finder: { hint: 'A cell', find: (text) => checkInteger('A cell', Number(text), 0, layout.cellCount - 1) },
  }
}

export function watchPortals({ layout, cells, culler }: Indoors): Subject {
  const faintness = Math.min(Math.max(250 / layout.portals.length, 0.06), 0.4)
  return {
    name: 'portals',
    // A level from a file may be in any unit.
    reach() {
      const sizes = layout.portals.map(({ polygon: [a, , c] }) => Math.hypot(a.x - c.x, a.y - c.y, a.z - c.z))
      return 10 * (sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0)
    },
    layers: {
      portals(pen) {
        const seen = seenBy(culler)
        for (const [portal, { from, to, polygon, transform }] of layout.portals.entries()) {
          const isNear = !culler || seen.has(from) || seen.has(to)
          if (!isNear && !pen.isDetached) continue
          // Found cells have thousands of portals, so only those that the view goes through are drawn, and shut doors.
          if (areFound(culler) && !(culler.isOpen(portal) ? seen.has(from) && seen.has(to) : isNear)) continue
          if (cells?.isOpen(portal) === false) pen.use(COLORS.denied, 'shut portal')
          else if (transform) pen.use(COLORS.folded, 'portal to elsewhere')
          else pen.use(COLORS.accent, 'open portal')
          pen.polygon(polygon, isNear ? 0.9 : faintness, isNear ? 0.08 : 0)
        }
      },
    },
  }
}
