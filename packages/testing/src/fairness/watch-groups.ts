import { checkNumber, finishHash, mixHash } from '@farfield/base'
import { MisuseError } from '../errors'

/** What it needs of a population. The kit's types name nothing in @farfield/collective, which a game may not have. */
interface Pinning {
  group(reference: number): { readonly live: number; readonly living: number; members(): number[] } | null
  pin(member: number): void
  unpin(member: number): void
}

const WAYS = ['always', 'never', 'half', 'flicker']

/** In seconds, for which a flickering watcher looks, or looks away. */
const SHORTEST = 1
const LONGEST = 3

/**
 * Watches some groups by pinning their members: all of them `always`, none `never`, the first half of the list with
 * `half`, and all of them on and off with `flicker`. Call `update` before each step, with its length in seconds.
 */
export function watchGroups(
  population: Pinning,
  groups: readonly number[],
  { watch, seed = 0 }: { watch: string; seed?: number },
): { update(seconds: number): void; dispose(): void } {
  if (!WAYS.includes(watch))
    throw new MisuseError(`watchGroups knows no way of watching "${watch}". It knows: ${WAYS.join(', ')}.`)
  const watched = groups.slice(0, watch === 'half' ? Math.ceil(groups.length / 2) : groups.length)
  const pinned = new Set<number>()
  const covered = new Set<number>()
  let rolls = 0
  const roll = (): number => (finishHash(mixHash(seed | 0, rolls++), 1) >>> 0) / 0x1_0000_0000
  const spell = (): number => SHORTEST + (LONGEST - SHORTEST) * roll()
  let isLooking = watch === 'flicker' ? roll() < 0.5 : watch !== 'never'
  let left = watch === 'flicker' ? spell() : Number.POSITIVE_INFINITY

  function dispose(): void {
    for (const member of pinned) population.unpin(member)
    pinned.clear()
    covered.clear()
  }

  function update(seconds: number): void {
    checkNumber('The seconds of a step', seconds, 0)
    for (; left <= 0; left += spell()) isLooking = !isLooking
    left -= seconds
    if (!isLooking) dispose()
    for (const reference of isLooking ? watched : []) {
      const group = population.group(reference)
      // Members that are live already may be so only for their dwell.
      if (!group || (group.live === group.living && covered.has(reference))) continue
      covered.add(reference)
      for (const member of group.members()) {
        if (!pinned.has(member)) population.pin(member)
        pinned.add(member)
      }
    }
  }
  return { update, dispose }
}
