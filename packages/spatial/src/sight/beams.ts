// A beam is the lines of a fan that start in a rectangle on the plane z = 0, with slopes in two ranges. Flooding one lets its
// lines bend within those ranges, so it reaches every cell that they do, and some more. A beam that reaches a cell in doubt
// is halved, until the cell is out of reach or the beam is too thin for that to be likely.
import type { Fan } from './fan'

/** A beam's least and greatest start in x, and in y, and then its least and greatest slope in x, and in y. */
const BEAM = 8
/** What reaches a cell: a beam's four starts, drawn in as far as its steepest and flattest lines allow, and its least z. */
const CONE = 5
/** A cell counts as seen once it is reached by a beam that is this many voxels thick there. */
const THIN = 4
/** Far off, the thickness allowed is the distance squared over this. It keeps a wide, open level's bake short. */
const HORIZON = 3200
/** The starts of a large source are cut into about this many parts across, at most. */
const MOST_PARTS = 8
/** By those limits, each slope and each start is thin after 5 halvings at most. The rest is spare. */
const MOST_HALVINGS = 26
/** In voxels. A cone that grows by way of a loop of cells grows this much more, so that it can't creep for ever. */
const STRIDE = 0.05
/** Stands for a slope of 0, which could not be divided by. */
const FLAT = 1e-30

export class Beams {
  /** By the fan's number for a cell, 1 if it is not yet known to be seen. */
  readonly isInDoubt: Uint8Array
  /** The beam that is being followed. */
  private readonly beam = new Float64Array(BEAM)
  /** For each beam from the whole fan to that one, the exits that it may pass on its way to a cell in doubt. */
  private lists = new Int32Array(1024)
  private readonly cones: Float64Array
  /** Stamps stand in for clearing. These are by cell, and the last by exit. */
  private readonly reachedIn: Int32Array
  private readonly grownIn: Int32Array
  private readonly neededIn: Int32Array
  private readonly passedIn: Int32Array
  private stamp = 0
  /** Exits that lead back to a lower cell, and were not yet known to be needed. */
  private readonly loops: Int32Array
  /** The thickness of starts that counts as thin for this source. */
  private thinStart = 0.5
  /** The greatest z at which the last list enters a cell in doubt. */
  private farthest = 0.5
  private seenCount = 0

  constructor(private readonly fan: Fan) {
    this.isInDoubt = new Uint8Array(fan.cells.length)
    this.cones = new Float64Array(fan.cells.length * CONE)
    this.reachedIn = new Int32Array(fan.cells.length)
    this.grownIn = new Int32Array(fan.cells.length)
    this.neededIn = new Int32Array(fan.cells.length)
    this.passedIn = new Int32Array(fan.tos.length)
    this.loops = new Int32Array(fan.tos.length)
  }

  /** Clears `isInDoubt` for each cell that a line of the fan may reach. */
  search(): void {
    const { cellCount, exitCount, size } = this.fan
    if (this.lists.length < exitCount * (MOST_HALVINGS + 2))
      this.lists = new Int32Array(2 * exitCount * (MOST_HALVINGS + 2))
    for (let exit = 0; exit < exitCount; exit++) this.lists[exit] = exit
    this.stamp = 0
    this.reachedIn.fill(0, 0, cellCount)
    this.grownIn.fill(0, 0, cellCount)
    this.neededIn.fill(0, 0, cellCount)
    this.passedIn.fill(0, 0, exitCount)
    this.thinStart = Math.max(THIN, (Math.max(size[0], size[1]) + size[2]) / MOST_PARTS)
    this.beam.set([-size[2], size[0], -size[2], size[1], 0, 1, 0, 1])
    this.follow(0, exitCount)
  }

  /** Follows `beam` through the exits in a range of `lists`, and leaves it as it was. */
  private follow(start: number, end: number): void {
    const { beam } = this
    this.flood(start, end)
    let last = this.prune(end, this.accept(start, end))
    if (last === end) return
    const side = this.thickestSide()
    const low = beam[side]
    const high = beam[side + 1]
    const { seenCount } = this
    beam[side + 1] = (low + high) / 2
    this.follow(end, last)
    if (this.seenCount > seenCount) last = this.prune(end, last)
    beam[side] = (low + high) / 2
    beam[side + 1] = high
    if (last > end) this.follow(end, last)
    beam[side] = low
  }

  private thickestSide(): number {
    const { beam } = this
    let [thickest, most] = [0, 0]
    for (let side = 0; side < BEAM; side += 2) {
      const thickness = (beam[side + 1] - beam[side]) * (side < 4 ? THIN / this.thinStart : this.farthest)
      if (thickness <= most) continue
      thickest = side
      most = thickness
    }
    return thickest
  }

  /** Marks the exits that `beam` passes. A cell has one cone around all that enters it, and is left again if that grows. */
  private flood(start: number, end: number): void {
    const { lists, beam, cones, reachedIn, grownIn, passedIn } = this
    const { froms, tos, boxes } = this.fan
    const stamp = ++this.stamp
    const flattestX = beam[4]
    const steepestX = beam[5]
    const flattestY = beam[6]
    const steepestY = beam[7]
    const perFlattestX = 1 / (flattestX + FLAT)
    const perSteepestX = 1 / steepestX
    const perFlattestY = 1 / (flattestY + FLAT)
    const perSteepestY = 1 / steepestY
    for (let i = 0; i < 4; i++) cones[i] = beam[i]
    cones[4] = 0
    grownIn[0] = stamp
    for (let at = start; at < end; ) {
      const cell = froms[lists[at]]
      if (grownIn[cell] !== stamp) {
        at++
        continue
      }
      let lowestGrown = cell
      grownIn[cell] = 0
      const left = cones[cell * CONE]
      const right = cones[cell * CONE + 1]
      const bottom = cones[cell * CONE + 2]
      const top = cones[cell * CONE + 3]
      const nearest = cones[cell * CONE + 4]
      for (; at < end && froms[lists[at]] === cell; at++) {
        const exit = lists[at]
        const box = exit * 6
        // The range of z in which the cone meets the portal.
        let near = Math.max(boxes[box + 2], nearest)
        near = Math.max(near, Math.max((boxes[box] - right) * perSteepestX, (boxes[box + 1] - top) * perSteepestY))
        let far = Math.min((boxes[box + 3] - left) * perFlattestX, (boxes[box + 4] - bottom) * perFlattestY)
        far = Math.min(far, boxes[box + 5])
        if (near > far) continue
        passedIn[exit] = stamp
        const newLeft = Math.max(left, boxes[box] - flattestX * far)
        const newRight = Math.min(right, boxes[box + 3] - steepestX * near)
        const newBottom = Math.max(bottom, boxes[box + 1] - flattestY * far)
        const newTop = Math.min(top, boxes[box + 4] - steepestY * near)
        const to = tos[exit]
        const cone = to * CONE
        if (reachedIn[to] !== stamp) {
          reachedIn[to] = stamp
          cones[cone] = newLeft
          cones[cone + 1] = newRight
          cones[cone + 2] = newBottom
          cones[cone + 3] = newTop
          cones[cone + 4] = near
        } else {
          const stride = to < cell ? STRIDE : 0
          const isInside =
            newLeft >= cones[cone] &&
            newRight <= cones[cone + 1] &&
            newBottom >= cones[cone + 2] &&
            newTop <= cones[cone + 3] &&
            near >= cones[cone + 4]
          if (isInside) continue
          if (newLeft < cones[cone]) cones[cone] = newLeft - stride
          if (newRight > cones[cone + 1]) cones[cone + 1] = newRight + stride
          if (newBottom < cones[cone + 2]) cones[cone + 2] = newBottom - stride
          if (newTop > cones[cone + 3]) cones[cone + 3] = newTop + stride
          if (near < cones[cone + 4]) cones[cone + 4] = near - stride
        }
        grownIn[to] = stamp
        if (to < lowestGrown) lowestGrown = to
      }
      if (lowestGrown < cell) while (at > start && froms[lists[at - 1]] >= lowestGrown) at--
    }
  }

  /** Lists the exits that the last flood passed, from `end` on, and returns where they end. Where the beam is thin, it sees. */
  private accept(start: number, end: number): number {
    const { lists, beam, passedIn, isInDoubt, stamp } = this
    const { tos, boxes } = this.fan
    const width = Math.max(beam[1] - beam[0], beam[3] - beam[2]) * (THIN / this.thinStart)
    const spread = Math.max(beam[5] - beam[4], beam[7] - beam[6])
    const thinUpTo = width <= THIN ? THIN / spread : Number.NEGATIVE_INFINITY
    const thinFrom = Math.max(HORIZON * spread, Math.sqrt(HORIZON * width))
    let last = end
    for (let at = start; at < end; at++) {
      const exit = lists[at]
      if (passedIn[exit] !== stamp) continue
      lists[last++] = exit
      const depth = boxes[exit * 6 + 2]
      if (!isInDoubt[tos[exit]] || (depth > thinUpTo && depth < thinFrom)) continue
      isInDoubt[tos[exit]] = 0
      this.seenCount++
    }
    return last
  }

  /** Drops from a list the exits that lead to no cell in doubt, and returns its new end. */
  private prune(start: number, end: number): number {
    const { lists, neededIn, isInDoubt, loops } = this
    const { froms, tos, boxes } = this.fan
    const stamp = ++this.stamp
    let farthest = 0
    for (let isSettled = false; !isSettled; ) {
      let loopCount = 0
      for (let at = end - 1; at >= start; at--) {
        const exit = lists[at]
        const to = tos[exit]
        if (isInDoubt[to]) farthest = Math.max(farthest, boxes[exit * 6 + 2])
        if (isInDoubt[to] || neededIn[to] === stamp) neededIn[froms[exit]] = stamp
        else if (to < froms[exit]) loops[loopCount++] = exit
      }
      isSettled = true
      for (let i = 0; i < loopCount && isSettled; i++)
        isSettled = neededIn[tos[loops[i]]] !== stamp || neededIn[froms[loops[i]]] === stamp
    }
    this.farthest = farthest
    let last = start
    for (let at = start; at < end; at++) {
      const to = tos[lists[at]]
      if (isInDoubt[to] || neededIn[to] === stamp) lists[last++] = lists[at]
    }
    return last
  }
}
