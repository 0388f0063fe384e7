// The weather comes from the day, and the blood moon from the week.
import { seedOf } from '@farfield/memento'
import { clamp, modulo } from './grid'
import { Weather } from './guides'

const DAY = 300
const WEEK = 7 * DAY
/** The game starts at nine in the morning. */
const START = 0.375 * DAY
/** The seconds that the red mist takes to close in, and to lift. */
export const VEIL_SECONDS = 5

/** Days since the first midnight, with the time of day as the fraction. */
export const daysAt = (now: number): number => (now + START) / DAY
export const weatherOn = (seed: number, day: number) => Weather.generate(seedOf(seed, 'weather', day)).sky
/** Midnight at the end of the week. */
export const bloodMoonAfter = (now: number): number => now + WEEK - modulo(now + START, WEEK)

export const createMoon = () => ({ last: -WEEK, next: bloodMoonAfter(0) })
export type Moon = ReturnType<typeof createMoon>

/** How much of the world the mist hides. It is 1 for half a second on each side of a reset. */
export const veilAt = ({ last, next }: Moon, now: number): number =>
  clamp((VEIL_SECONDS - Math.min(Math.abs(now - last), Math.abs(next - now))) / (VEIL_SECONDS - 0.5), 0, 1)
