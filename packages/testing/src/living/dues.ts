// What the oracle expects to be told, and how that is matched with what was told.
import { type Path, type Spell, spellsWithin } from './paths'

/** Something that may be told once, between two times. */
export interface Due {
  readonly earliest: number
  readonly latest: number
  /** False if rounding could decide it, or if it may have been told before the kit was listening. */
  readonly isSure: boolean
}

export interface Mismatch {
  readonly fault: 'skipped' | 'late' | 'doubled' | 'invented'
  readonly time: number
  /** When it was due, unless it was invented. */
  readonly due?: number
}

/** The share of a range within which a pair only grazes it, and may or may not meet. */
const GRAZE = 1e-5
/** In seconds. */
export const INSTANT = 1e-6

export function duesOfPair(a: Path, b: Path, range: number, start: number, now: number) {
  const outer = spellsWithin(a, b, range * (1 + GRAZE), now)
  const inner = outer.length > 0 ? spellsWithin(a, b, range * (1 - GRAZE), now) : []
  const meetings: Due[] = []
  const partings: Due[] = []
  for (const [from, to] of outer) {
    const cores = inner.filter(([first, last]) => first >= from && last <= to && last > first)
    // A pair that hovers on the edge may part and meet again between two cores.
    const edges = [from, ...cores.flat(), to]
    const rims = Array.from({ length: cores.length + 1 }, (_, i): Spell => [edges[2 * i], edges[2 * i + 1]])
    for (const [i, [earliest, latest]] of rims.entries()) {
      const [isFirst, isLast] = [i === 0, i === cores.length]
      if (isFirst || !isLast || latest > earliest)
        meetings.push({ earliest, latest, isSure: isFirst && !isLast && from > start })
      if (isLast || !isFirst || latest > earliest) partings.push({ earliest, latest, isSure: isLast && !isFirst })
    }
  }
  return { meetings, partings, spells: outer }
}

/** The first fault among some times that were told, each of which may be up to `late` after its due. */
export function match(dues: readonly Due[], told: readonly number[], late: number, now: number): Mismatch | null {
  const open = new Set(dues)
  for (const time of told.toSorted((x, y) => x - y)) {
    const begun = dues.filter(({ earliest }) => earliest - INSTANT <= time)
    const fitting = begun.filter(({ latest }) => time <= latest + late + INSTANT)
    const due = fitting.find((each) => open.has(each) && each.isSure) ?? fitting.find((each) => open.has(each))
    if (due && open.delete(due)) continue
    const last = begun.at(-1)
    if (last?.isSure && open.has(last)) return { fault: 'late', time, due: last.latest }
    return fitting.length > 0 ? { fault: 'doubled', time, due: last?.latest } : { fault: 'invented', time }
  }
  const missed = [...open].find(({ isSure, latest }) => isSure && latest + late + INSTANT < now)
  return missed ? { fault: 'skipped', time: now, due: missed.latest } : null
}
