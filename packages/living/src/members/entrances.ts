// Nobody pops into view: a newcomer whom an observer could notice walks to his place, and then costs nothing again.

import { FarfieldError, type Point } from '@farfield/base'
import { ScratchSphere } from '@farfield/base/internal'
import type { Reference } from '@farfield/collective'
import type { Tending } from '@farfield/collective/tending'
import { OWN, standInOf } from '../sheets/rosters'
import type { Sheet } from '../sheets/sheet'

/** Where a newcomer to a collective first appears, such as the door nearest to his `place`. */
export type Entrance = (group: Reference, place: Point) => Point | undefined

export class Entrances {
  /** False while nobody is looking, and during ticks that are long past. */
  isWatched = false
  private readonly sphere = new ScratchSphere()

  constructor(
    private readonly tending: Tending,
    private readonly entrance: Entrance | undefined,
  ) {}

  /** Whether an observer could notice a collective's members change. */
  shows(sheet: Sheet, row: number): boolean {
    if (!this.isWatched) return false
    sheet.tracks.locate(row, this.tending.now, this.sphere)
    this.sphere.radius = sheet.kind.radius
    return this.tending.notices(sheet.kind, this.sphere)
  }

  /** Whether it is only a short walk from one to the other. */
  areNeighbours(from: Sheet, fromRow: number, to: Sheet, toRow: number): boolean {
    const { sphere } = this
    from.tracks.locate(fromRow, this.tending.now, sphere)
    const { x, y, z } = sphere
    to.tracks.locate(toRow, this.tending.now, sphere)
    const [dx, dy, dz, reach] = [x - sphere.x, y - sphere.y, z - sphere.z, 3 * (from.kind.radius + to.kind.radius)]
    return dx * dx + dy * dy + dz * dz <= reach * reach
  }

  /** Each walks from his start, or else from the game's entrance, or else from beside someone who was there already. */
  bringIn(sheet: Sheet, row: number, seats: readonly number[], starts: readonly (Point | null)[]): void {
    const { tending } = this
    const group = sheet.referenceAt(row)
    const elders = sheet.rosters.runsOf(row).filter(([seat]) => seat < seats[0])
    for (const [i, seat] of seats.entries()) {
      const leaf = tending.leafAt(group, seat)
      const place = tending.positionOf(leaf)
      let start = starts[i] ?? (place && this.entrance?.(group, place))
      if (!start && elders.length > 0) {
        const [first, count, birth] = elders[seat % elders.length]
        const elder = first + (seat % Math.min(count, seats[0] - first))
        start = tending.positionOf(birth < OWN ? standInOf(birth) : tending.leafAt(group, elder))
      }
      if (start && !Number.isFinite(start.x + start.y + start.z))
        throw new FarfieldError(`An entrance must be a finite point, but is (${start.x}, ${start.y}, ${start.z}).`)
      if (start) tending.walkIn(leaf, start)
    }
  }
}
