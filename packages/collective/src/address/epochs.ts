// When ambient slots fall due. docs/formats.md fixes this, since an epoch is part of an address.

const PHASES = 64

/** Slots take turns, and each collective is a little out of step with its neighbours, so refills never come in pulses. */
const phaseOf = (group: number): number => (((group % PHASES) * 39) % PHASES) / PHASES

/** `group` is the collective's place among those of its kind in the root, and `count` is its number of slots. */
export const epochAt = (turns: number, group: number, slot: number, count: number): number =>
  Math.floor(turns + (slot + phaseOf(group)) / count)

/** The sum of the epochs of `size` slots. Those of a full collective add up to ⌊count × turns + phase⌋. */
export function sumOfEpochs(turns: number, size: number, count: number): number {
  const full = Math.floor(size / count)
  let sum = 0
  for (let group = 0; group < Math.min(full, PHASES); group++) {
    sum += Math.floor(count * turns + phaseOf(group)) * Math.ceil((full - group) / PHASES)
  }
  for (let slot = 0; slot < size % count; slot++) sum += epochAt(turns, full, slot, count)
  return sum
}

export const MOST_EPOCHS = 0x3fffffff
