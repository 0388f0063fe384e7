import type { Run } from '../sheets/rosters'

/** Whether runs that were loaded are in order, below the cursor, and few enough for a collective's slots. */
export function areRuns(runs: readonly Run[], cursor: number, slots: number): boolean {
  let [end, total] = [0, 0]
  for (const [seat, count, birth] of runs) {
    if (![seat, count, birth].every(Number.isSafeInteger) || seat < end || count < 1 || (birth < -1 && count > 1))
      return false
    end = seat + count
    total += count
  }
  return end <= cursor && total <= slots
}
