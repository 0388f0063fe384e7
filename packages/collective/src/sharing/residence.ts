// A region or a replica has no pages. It brings a root in when something needs it, and lets go once that holds nothing.
import type { Point } from '@farfield/base'
import type { Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { admit, makeResident, removeRoot } from '../changes/residence'
import type { Core } from '../core'
import type { Collective } from '../definitions/collective'
import type { ChunkGrid } from '../paging/grid'
import { refresh } from '../paging/pager'
import { ELSEWHERE, isAway, type Stored } from '../record/record'

const SECONDS_KEPT = 10

export class Residence {
  /** Those that it brought in, and when each was last wanted. */
  private readonly borrowed = new Map<Root, number>()

  constructor(
    private readonly core: Core,
    private readonly grid: ChunkGrid | undefined,
  ) {}

  /** A `size` of 0 leaves it as it is. */
  bringIn(root: Root, size: number): void {
    const { core, borrowed } = this
    if (root.isCreated || (root.isResident && !borrowed.has(root))) return
    borrowed.set(root, core.clock.now)
    if (root.isResident) return
    if (size > 0 && size !== root.size) {
      core.members.evictIf((member) => member.root === root)
      core.groups.drop(root)
      root.size = size
    }
    root.isPagedOut = false
    makeResident(core, root)
    refresh(core, [root])
    admit(core, root)
  }

  keepNear(point: Point, radius: number): void {
    const { grid, core } = this
    if (!grid) return
    let places: number[][] = [[]]
    for (const axis of grid.axes) {
      const [first, last] = [-radius, radius].map((reach) => Math.floor((point[axis] + reach) / grid.size))
      places = places.flatMap((at) => Array.from({ length: last - first + 1 }, (_, i) => [...at, first + i]))
    }
    for (const at of places) for (const { name } of grid.roots) this.bringIn(core.roots.rootAt(name, at), 0)
  }

  dropAll(isNeeded: (root: Root) => boolean): void {
    const { core, borrowed } = this
    for (const [root, wantedAt] of borrowed) {
      if (Math.abs(core.clock.now - wantedAt) < SECONDS_KEPT) continue
      borrowed.set(root, core.clock.now)
      if (isNeeded(root) || this.holdsAny(root)) continue
      const top = core.roots.referenceTo(root, 0, 0, GROUP)
      borrowed.delete(root)
      removeRoot(core, root.kind as Collective, root.at)
      if (root.isTended) core.roots.keeper.release(top)
      root.isPagedOut = core.roots.chunked.includes(root.kind as Collective)
      refresh(core, [root])
    }
  }

  private holdsAny(root: Root): boolean {
    const { records, guests, leaves } = this.core
    // A leaf that has left a settlement still gives its slot up as it ends.
    const mayLeave = (record: Stored): boolean => !root.isTended && (isAway(record) || record.fate === ELSEWHERE)
    const isAtHome = (part: number): boolean =>
      records
        .listRun(root, part, 0, root.runOf(part).capacity)
        .some(([, record]) => part === GROUP || !mayLeave(record))
    return (
      guests.hostsIn(root.key).size > 0 ||
      [LEAF, GROUP].some(isAtHome) ||
      leaves.live.some((member) => member.root === root && member.isInFormation)
    )
  }
}
