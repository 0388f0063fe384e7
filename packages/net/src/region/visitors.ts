// A player near a border is an observer on the far side too, or he could stand there and watch a world that doesn't wake.
import type { Point, SavedValue } from '@farfield/base'
import type { Observer } from '@farfield/collective'
import type { Parts } from './parts'

/** A player's id, where he is, and his budget. */
export type Visitor = readonly [id: string, x: number, y: number, z: number, budget: number]

export const readVisitors = (saved: SavedValue): Visitor[] =>
  saved.list().map((entry) => {
    const [id, x, y, z, budget] = entry.list(5)
    return [id.text(), x.number(), y.number(), z.number(), budget.integer(0, Number.MAX_SAFE_INTEGER)]
  })

/** Those from one neighbour. */
export class Visitors {
  private readonly all = new Map<string, { readonly position: Point; readonly observer: Observer }>()
  private last: readonly Visitor[] = []

  constructor(
    private readonly parts: Parts,
    private readonly region: string,
  ) {}

  follow(visitors: readonly Visitor[]): void {
    const { all } = this
    const { server, basis } = this.parts
    if (visitors === this.last) return
    this.last = visitors
    const ids = new Set(visitors.map(([id]) => id))
    for (const [id, { observer }] of all) if (!ids.has(id) && all.delete(id)) observer.dispose()
    for (const [id, x, y, z, budget] of visitors) {
      const position = Object.assign(all.get(id)?.position ?? {}, { x, y, z })
      const name = `player ${id} in ${this.region}`
      const observer = all.get(id)?.observer ?? basis.population.observe({ ...server.sight, name, position })
      observer.budget = budget
      all.set(id, { position, observer })
    }
  }
}
