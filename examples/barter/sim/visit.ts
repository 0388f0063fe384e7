import { createSingleLevel } from '@farfield/lod'
import { createExpertise } from '@farfield/lod/expertise'
import { DAY, EXPERTISE, eyesightAt, HAGGLE_SECONDS, LADDERS, MENU } from './ladders'
import type { Stall } from './stall'

export type Input = Readonly<Partial<Record<'forward' | 'back' | 'up' | 'down' | 'rest', boolean>>>

export const HERTZ = 50
export const CLOSING_TIME = 78
export const OFFERS = [1, -1, 5, -5]

const wrap = (value: number, count: number): number => ((value % count) + count) % count

/** The player's time at the stall: presses change numbers, and ladders turn numbers into levels. */
export function createVisit(stall: Stall) {
  const expertise = createExpertise(EXPERTISE)
  const menu = createSingleLevel(LADDERS.menu)
  const pace = createSingleLevel(LADDERS.pace)
  const tutorial = createSingleLevel(LADDERS.tutorial)
  const reminder = createSingleLevel(LADDERS.reminder)
  const bulk = createSingleLevel(LADDERS.bulk)
  // `clock` and `haggled` count steps. The last three add up the presses that no step has used yet.
  const state = { clock: 0, depth: 0, ware: 0, offer: 0, haggled: 0, deeper: 0, lower: 0, rests: 0 }
  const menuAxes = { depth: 0, open: 0, lots: 0 }
  const now = (): number => state.clock / HERTZ
  const today = (): number => Math.floor(now() / DAY)
  const isLocked = (quantity: number): boolean => Math.abs(quantity) > 1 && bulk.level > 0

  return {
    expertise,
    levels: { menu, pace, tutorial, reminder, bulk },
    state,
    now,
    today,
    isLocked,
    eyesight: (): number => eyesightAt(expertise.measure(now()).practice),
    press({ forward, back, up, down, rest }: Input): void {
      state.deeper += (forward ? 1 : 0) - (back ? 1 : 0)
      state.lower += (down ? 1 : 0) - (up ? 1 : 0)
      state.rests += rest ? 1 : 0
    },
    usePresses(): void {
      if (menu.level === MENU.wares) state.ware = wrap(state.ware + state.lower, stall.size)
      if (menu.level === MENU.offers) state.offer = wrap(state.offer + state.lower, OFFERS.length)
      // Counted from what is shown, so that presses against a limit don't pile up.
      if (state.deeper !== 0) state.depth = Math.min(Math.max(MENU.street - menu.level + state.deeper, 0), MENU.street)
      if (state.rests > 0) Object.assign(state, { depth: 0, clock: (today() + 7 * state.rests) * DAY * HERTZ })
      state.deeper = state.lower = state.rests = 0
    },
    chooseLevels(): void {
      const skill = expertise.measure(now())
      pace.choose(skill)
      tutorial.choose(skill)
      reminder.choose(skill)
      bulk.choose(skill)
      const quantity = OFFERS[state.offer]
      menuAxes.depth = state.depth
      menuAxes.open = now() % DAY < CLOSING_TIME ? 1 : 0
      menuAxes.lots = isLocked(quantity) ? 0 : stall.lotsOf(state.ware, quantity, today())
      menu.choose(menuAxes, now())
    },
    haggle(): void {
      if (menu.level === MENU.haggling) {
        if (++state.haggled < HAGGLE_SECONDS[pace.level] * HERTZ) return
        const quantity = OFFERS[state.offer]
        const cost = quantity * stall.priceOf(state.ware, today())
        stall.exchange(state.ware, quantity, cost)
        expertise.record('trade', now())
        expertise.record('goods', now(), quantity)
        if (cost < 0) expertise.record('sale', now(), -cost)
      }
      // A deal that is done or barred isn't taken up again unasked.
      state.depth = Math.min(state.depth, MENU.street - MENU.offers)
      state.haggled = 0
    },
  }
}
