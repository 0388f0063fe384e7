import {
  buildOnLease,
  checkInteger,
  checkNumber,
  checkPositive,
  checkRows,
  checkView,
  FarfieldError,
  log,
  openSaved,
  pixelsPerMetre,
  pow,
  type Saveable,
  type Spheres,
  type View,
  writeBasis,
} from '@farfield/base'
import { type AxisOptions, checkCapacity, checkId } from './options'

/** What the player did to a thing that draws attention to it. */
export type Stimulus = 'look' | 'aim' | 'hit' | 'touch'

/** The options of `createAttentionAxis`. */
export interface AttentionOptions extends AxisOptions {
  /** The seconds in which attention halves. Default 5. */
  halfLife?: number
  /**
   * What each stimulus adds. By default `look` adds 0.5 a second, `aim` 2 a second, and `hit` and `touch` 1 each time.
   */
  gains?: Partial<Record<Stimulus, number>>
  /** The radius of the player's gaze around a view's centre, as a share of its height. Default 0.1. */
  gaze?: number
}

/** How much each thing is on the player's mind, from 0 to 1. Higher is finer. */
export interface AttentionAxis extends Saveable {
  /**
   * Adds a stimulus's gain to a thing's attention, up to 1. `amount` is seconds for `look` and `aim`, and otherwise a
   * count. It is 1 by default.
   */
  raise(id: number, stimulus: Stimulus, now: number, amount?: number): void
  /** Raises `look` for the things in the view's gaze, among the first `count` of `ids` or of the rows. */
  look(view: View, now: number, seconds: number, things: Spheres, count: number, ids?: ArrayLike<number>): void
  /** Clears an id that is about to mean another thing. */
  reset(id: number): void
  /** Returns the values of the first `count` things, in a column that it reuses. It changes no state. */
  measure(now: number, count?: number): Float32Array
  /** Gives the columns back to their arena. */
  dispose(): void
}

/** Well inside the range of an f64. */
const MOST_HALVINGS = 256

/**
 * Creates an axis of attention, which rises as the player looks at, aims at, hits or touches a thing, and then decays.
 */
export function createAttentionAxis(options: AttentionOptions): AttentionAxis {
  const { capacity, arena, halfLife = 5, gaze = 0.1 } = options
  const gains = { look: 0.5, aim: 2, hit: 1, touch: 1, ...options.gains }
  checkPositive("Attention's halfLife", halfLife)
  checkNumber("Attention's gaze", gaze, 0)
  for (const [stimulus, gain] of Object.entries(gains)) checkNumber(`The gain of ${stimulus}`, gain, 0)

  return buildOnLease('axis', arena, checkCapacity(capacity) * 12, (lease) => {
    // Each thing's attention, traced back to one shared time. So decay is one factor for all, and costs no writes.
    const traced = lease.allocate(Float64Array, capacity)
    const values = lease.allocate(Float32Array, capacity)
    const basis = new Float64Array(9)
    let origin = 0

    const decayAt = (now: number): number => pow(2, (origin - checkNumber('The time', now)) / halfLife)

    /** What an attention of 1 at `now` is, traced back. */
    function fullAt(now: number): number {
      lease.checkOpen()
      if (Math.abs(checkNumber('The time', now) - origin) > MOST_HALVINGS * halfLife) {
        const decay = decayAt(now)
        for (let id = 0; id < capacity; id++) traced[id] = Math.min(traced[id] * decay || 0, 1)
        origin = now
      }
      return 1 / decayAt(now)
    }

    /** A stimulus from the past has a lower cap, which must not take away what came after it. */
    function add(id: number, gain: number, full: number): void {
      if (traced[id] < full) traced[id] = Math.min(traced[id] + gain * full, full)
    }

    function gainOf(stimulus: Stimulus, amount: number): number {
      if (Object.hasOwn(gains, stimulus)) return gains[stimulus] * checkNumber('An amount of attention', amount, 0)
      throw new FarfieldError(`"${stimulus}" is not one of ${Object.keys(gains).join(', ')}.`)
    }

    return {
      raise(id, stimulus, now, amount = 1) {
        checkId(id, capacity)
        const gain = gainOf(stimulus, amount)
        add(id, gain, fullAt(now))
      },
      look(view, now, seconds, things, count, ids) {
        checkView(view)
        let rows = ids ? 0 : count
        if (ids) checkInteger("A visible list's count", count, 0, ids.length)
        for (let i = 0; ids && i < count; i++) rows = Math.max(rows, checkId(ids[i], capacity) + 1)
        checkRows(things, rows, capacity)
        writeBasis(view, basis)
        const gain = gainOf('look', seconds)
        const full = fullAt(now)
        const { x, y, z, radius } = things
        const spread = (gaze * view.height) / pixelsPerMetre(view)
        for (let i = 0; i < count; i++) {
          const id = ids ? ids[i] : i
          const dx = x[id] - view.x
          const dy = y[id] - view.y
          const dz = z[id] - view.z
          const ahead = -(basis[6] * dx + basis[7] * dy + basis[8] * dz)
          const right = basis[0] * dx + basis[1] * dy + basis[2] * dz
          const up = basis[3] * dx + basis[4] * dy + basis[5] * dz
          const size = typeof radius === 'number' ? radius : radius[id]
          const reach = size + (view.projection === 'perspective' ? spread * ahead : spread)
          const isInGaze = ahead > 0 && ahead - size <= view.far && right * right + up * up <= reach * reach
          if (isInGaze) add(id, gain, full)
        }
      },
      reset(id) {
        lease.checkOpen()
        traced[checkId(id, capacity)] = 0
      },
      measure(now, count = capacity) {
        lease.checkOpen()
        checkInteger('The count', count, 0, capacity)
        const decay = Math.min(decayAt(now), Number.MAX_VALUE)
        for (let id = 0; id < count; id++) values[id] = Math.min(traced[id] * decay, 1)
        return values
      },
      save() {
        lease.checkOpen()
        const things: number[][] = []
        for (let id = 0; id < capacity; id++) if (traced[id] > 0) things.push([id, traced[id]])
        return { format: 'attention', version: 1, origin, halfLife, things }
      },
      load(saved) {
        lease.checkOpen()
        const data = openSaved(saved, 'attention', 1)
        const things = data
          .get('things')
          .list()
          .map((thing) => thing.list(2))
          .map(([id, value]) => [id.integer(0, capacity - 1), value.number(0)])
        const savedHalfLife = data.get('halfLife').number(Number.MIN_VALUE)
        const savedOrigin = data.get('origin').number()
        // With another half-life, attention goes on from the moment at which the highest was 1.
        const most = savedHalfLife === halfLife ? 1 : things.reduce((top, [, value]) => Math.max(top, value), 1)
        origin = savedOrigin + (savedHalfLife * log(most)) / Math.LN2
        traced.fill(0)
        for (const [id, value] of things) traced[id] = value / most
      },
      dispose: lease.dispose,
    }
  })
}
