import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import FlatQueue from 'flatqueue'
import type { Opening } from './opening'
import { createPoint, distanceBetween, setPoint } from './rigid'
import { type CellTracker, insideOfTracker } from './tracker'

export interface HearingOptions {
  tracker: CellTracker
  /** The ids of those who listen. Change the array between updates. The one who hears a thing best counts. */
  listeners: readonly number[]
  /** All losses are in decibels. Default 1. */
  lossPerMetre?: number
  /** At an open portal: one number, or one for each portal. Default 0. */
  openLoss?: number | ArrayLike<number>
  /** At a shut one, where infinity is soundproof. One that is part open loses in between, by area. Default 20. */
  shutLoss?: number | ArrayLike<number>
  /** Nothing is heard past this, so it bounds the search. Default 60. */
  maxLoss?: number
}

/** How each tracked thing is heard, along the path of least loss. Paths go straight between portals' centres. */
export interface Hearing {
  /** Decibels by id, or infinity for what is not heard. */
  readonly loss: Float32Array
  /** The length of that path in metres, or infinity. */
  readonly distance: Float32Array
  /** The portal that the sound seems to come from, or −1 if it comes straight or not at all. */
  readonly arrival: Int32Array
  /** The things heard, in the first `count` places. */
  readonly heard: Uint32Array
  readonly count: number
  /** Fills the columns from the listeners, the things and the doors as they are now. */
  update(): void
  /** Updates and returns `loss`, which makes this an axis for `lodPlugin`. */
  measure(now: number, count: number): Float32Array
}

function lossesOf(name: string, losses: number | ArrayLike<number>, portalCount: number): Float64Array {
  const each = typeof losses === 'number' ? new Float64Array(portalCount).fill(losses) : Float64Array.from(losses)
  if (each.length !== portalCount)
    throw new FarfieldError(`There are ${portalCount} portals, but ${name} has ${each.length} values.`)
  const wrong = each.findIndex((loss) => !(loss >= 0))
  if (wrong >= 0) throw new FarfieldError(`The ${name} of portal ${wrong} must be at least 0, but is ${each[wrong]}.`)
  return each
}

/** Finds how faint each tracked thing is to some listeners, and which portal its sound comes from. */
export function createHearing(options: HearingOptions): Hearing {
  const { listeners, lossPerMetre = 1, maxLoss = 60 } = options
  const tracker = insideOfTracker(options.tracker)
  const { capacity, occupants } = tracker
  const { openings, exits, portalCount } = tracker.cells
  checkNumber('The lossPerMetre', lossPerMetre, 0)
  checkNumber('The maxLoss', maxLoss, 0)
  const openLosses = lossesOf('openLoss', options.openLoss ?? 0, portalCount)
  const shutLosses = lossesOf('shutLoss', options.shutLoss ?? 20, portalCount)
  const [loss, distance] = [0, 1].map(() => new Float32Array(capacity).fill(Number.POSITIVE_INFINITY))
  const arrival = new Int32Array(capacity).fill(-1)
  const heard = new Uint32Array(capacity)

  // Dijkstra's search. A stop is the far side of an opening, or, as the last of all, the listener.
  const listenerStop = openings.length
  const [losses, lengths, searches] = [0, 1, 2].map(() => new Float64Array(listenerStop + 1))
  const arrivals = new Int32Array(listenerStop + 1).fill(-1)
  const frontier = new FlatQueue<number>()
  const point = createPoint()
  const ear = createPoint()
  let search = 0

  function lossAt({ index, isClear, shape, frame }: Opening): number {
    const open = openLosses[index >> 1]
    const shut = shutLosses[index >> 1]
    if (!isClear) return shut
    const share = shape.area / frame.area
    return share >= 1 || shut === Number.POSITIVE_INFINITY ? open : open * share + shut * (1 - share)
  }

  function hearThings(stop: number, cell: number, from: Point): void {
    for (let link = occupants.first[cell]; link >= 0; link = occupants.next[link]) {
      const id = occupants.thingOf[link]
      if (tracker.cell[id] !== cell) continue
      setPoint(point, tracker.x[id], tracker.y[id], tracker.z[id])
      const leg = distanceBetween(from, point)
      const total = losses[stop] + leg * lossPerMetre
      if (total > maxLoss || Math.fround(total) >= loss[id]) continue
      if (loss[id] === Number.POSITIVE_INFINITY) heard[hearing.count++] = id
      loss[id] = total
      distance[id] = lengths[stop] + leg
      arrival[id] = arrivals[stop]
    }
  }

  function goOnFrom(stop: number, cell: number, from: Point): void {
    hearThings(stop, cell, from)
    for (let i = 0; i < exits[cell].length; i++) {
      const exit = exits[cell][i]
      const { index } = exit
      const leg = distanceBetween(from, exit.frame.centre)
      const total = losses[stop] + leg * lossPerMetre + lossAt(exit)
      if (total > maxLoss || (searches[index] === search && total >= losses[index])) continue
      searches[index] = search
      losses[index] = total
      lengths[index] = lengths[stop] + leg
      arrivals[index] = stop === listenerStop ? index >> 1 : arrivals[stop]
      frontier.push(index, total)
    }
  }

  const hearing = {
    loss,
    distance,
    arrival,
    heard,
    count: 0,
    update(): void {
      for (let i = 0; i < listeners.length; i++) checkInteger("A listener's id", listeners[i], 0, capacity - 1)
      while (hearing.count > 0) {
        const id = heard[--hearing.count]
        loss[id] = distance[id] = Number.POSITIVE_INFINITY
        arrival[id] = -1
      }
      search++
      for (let i = 0; i < listeners.length; i++) {
        const id = listeners[i]
        setPoint(ear, tracker.x[id], tracker.y[id], tracker.z[id])
        if (tracker.cell[id] >= 0) goOnFrom(listenerStop, tracker.cell[id], ear)
      }
      while (frontier.length > 0) {
        // A stop is queued again for each better path to it, and only the best counts.
        const isBest = frontier.values[0] === losses[frontier.ids[0]]
        const stop = frontier.pop() as number
        if (isBest) goOnFrom(stop, openings[stop].target, openings[stop ^ 1].frame.centre)
      }
    },
    measure(_now: number, count: number): Float32Array {
      tracker.checkCount(count)
      hearing.update()
      return loss
    },
  }
  return hearing
}
