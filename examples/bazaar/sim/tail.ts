// The goal: keep the quarry in sight for a minute, without being noticed.
import { type Arena, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Snapshot } from '@farfield/collective'
import { createAttentionAxis } from '@farfield/lod/attention'
import { createTimeSinceSeenAxis } from '@farfield/lod/time-since-seen'
import type { Time } from '@farfield/scheduler'
import type { Kept } from './crowd'
import { distanceOf, type Spy } from './spy'

export const SECONDS_TO_WIN = 60
export const SECONDS_TO_GO_COLD = 12
export const SUSPICION_TO_SPOT = 0.95
const SIGHT = 20
/** The quarry feels a stare from this near, and from a metre more for each bump that they remember. */
const WARINESS = 5
const QUARRY = [0]

export function createTail(arena: Arena, spy: Spy, view: View) {
  const attention = createAttentionAxis({ capacity: 1, arena, halfLife: 6, gains: { look: 0.25, touch: 0.6 } })
  const sightings = createTimeSinceSeenAxis({ capacity: 1, arena })
  const planes = new Float64Array(24)
  const tail = { seconds: 0, suspicion: 0, unseenFor: 0 }

  function update({ position, kept }: Snapshot<Kept>, { now, dt }: Time): void {
    const { x, y, z } = position
    const distance = distanceOf(position, spy)
    writeFrustum(view, planes)
    const isSeen = distance < SIGHT && touchesFrustum(planes, x - view.x, y - view.y, z - view.z, 0)
    if (isSeen) sightings.see(QUARRY, 1, now)
    if (isSeen && distance < WARINESS + Math.min(kept.bumps, 8)) attention.raise(0, 'look', now, dt)
    tail.suspicion = attention.measure(now)[0]
    tail.unseenFor = Math.min(sightings.measure(now)[0], now)
    if (tail.seconds >= SECONDS_TO_WIN) return
    if (tail.suspicion > SUSPICION_TO_SPOT || tail.unseenFor > SECONDS_TO_GO_COLD) tail.seconds = 0
    else if (isSeen) tail.seconds += dt
  }

  return { tail, attention, sightings, update }
}
