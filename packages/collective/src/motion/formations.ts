import type { Reference } from '../definitions/reference'
import { PRESENT, type Stored } from '../record/record'
import { numberOf } from './course'

const placeOf = (record: Stored | null): number =>
  record?.fate === PRESENT && record.course ? numberOf(record.course) : -1

/** Which places in the formations of created collectives are taken. */
export class Formations {
  /** No place below `lowest` is free. */
  private readonly byGroup = new Map<Reference, { taken: Set<number>; lowest: number }>()

  /** The one that a leaf has there already, or else the lowest that is free. */
  placeFor(group: Reference, leaf: Stored): number {
    const formation = this.byGroup.get(group)
    if (leaf.parent === group && placeOf(leaf) >= 0) return placeOf(leaf)
    while (formation?.taken.has(formation.lowest)) formation.lowest++
    return formation?.lowest ?? 0
  }

  follow(_origin: unknown, before: Stored | null, after: Stored | null): void {
    const [from, to] = [placeOf(before), placeOf(after)]
    if (from === to && (from < 0 || before?.parent === after?.parent)) return
    const left = before && from >= 0 ? this.byGroup.get(before.parent) : undefined
    if (before && left) {
      left.taken.delete(from)
      left.lowest = Math.min(left.lowest, from)
      if (left.taken.size === 0) this.byGroup.delete(before.parent)
    }
    if (!after || to < 0) return
    const joined = this.byGroup.get(after.parent) ?? { taken: new Set(), lowest: 0 }
    this.byGroup.set(after.parent, joined)
    joined.taken.add(to)
  }

  clear(): void {
    this.byGroup.clear()
  }
}
