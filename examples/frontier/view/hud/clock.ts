// Pausing, and running time forward as fast as the machine allows.
import { element, show } from '../../../shared/page'
import { DAY, type Game, type Input } from '../../sim'

const FASTEST = 90
/** Simulated seconds between two looks at the real clock. */
const SLICE = 0.25

export function dateOf(time: number): string {
  const hours = 7 + (24 * time) / DAY
  const minutes = String(Math.floor((hours % 1) * 60)).padStart(2, '0')
  return `Day ${Math.floor(hours / 24) + 1}, ${Math.floor(hours % 24)}:${minutes}`
}

export function createClock(game: Game) {
  const [pause, hurry] = [element('pause'), element('hurry')]
  const isOn = (button: HTMLElement): boolean => button.ariaPressed === 'true'
  for (const button of [pause, hurry]) {
    button.onclick = () => {
      for (const each of [pause, hurry]) each.ariaPressed = String(each === button && !isOn(each))
    }
  }
  let stepMilliseconds = 0

  return {
    stepMilliseconds: (): number => stepMilliseconds,
    /** Returns the real seconds that it took. */
    run(dt: number, input: Input, isHurried: boolean): number {
      const start = performance.now()
      // A tab that was hidden comes back with a long frame, which isn't made up for.
      const seconds = Math.min(dt, 0.25)
      let steps = game.step(isOn(pause) ? 0 : seconds, input)
      const deadline = start + Math.max(14, 600 * seconds)
      for (let owed = isHurried || isOn(hurry) ? (FASTEST - 1) * seconds : 0; owed > 0; owed -= SLICE) {
        if (performance.now() > deadline) break
        steps += game.step(SLICE, { ...input, command: undefined })
      }
      const spent = performance.now() - start
      if (steps > 0) stepMilliseconds += (spent / steps - stepMilliseconds) * Math.min(1, 2 * dt)
      show('date', dateOf(game.scheduler.time.now))
      return spent / 1000
    },
  }
}
