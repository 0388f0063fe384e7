import { element } from '../../shared/page'
import type { Game } from '../sim'
import { BASE_STRENGTH } from '../sim/raid'
import { raidEndsAt } from '../sim/sortie'
import { TINTS } from './aircraft'

const format = new Intl.NumberFormat('en').format
const clockOf = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`

function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text
}

export interface Panel {
  readonly size: number
  readonly isTinted: boolean
  /** Shows the figures, and returns whether the game is over. */
  update(game: Game, stepMilliseconds: number): boolean
}

export function createPanel(restart: () => void): Panel {
  const size = element<HTMLInputElement>('size')
  const tint = element<HTMLInputElement>('tint')
  let kills = 0
  let lastKill = Number.NEGATIVE_INFINITY

  for (const [name, color] of Object.entries(TINTS)) {
    const key = Object.assign(document.createElement('span'), { textContent: `■ ${name}` })
    key.style.color = `#${color.toString(16).padStart(6, '0')}`
    element('legend').append(key)
  }
  size.addEventListener('input', restart)
  element('again').addEventListener('click', restart)
  addEventListener('keydown', ({ code, repeat }) => code === 'KeyT' && !repeat && tint.click())
  // Otherwise a control that was clicked would take the arrows and Space.
  addEventListener('pointerup', () => (document.activeElement as HTMLElement | null)?.blur())

  return {
    get size() {
      return 10 ** size.valueAsNumber
    },
    get isTinted() {
      return tint.checked
    },
    update({ population, raid, arena, turret, scheduler: { time } }, stepMilliseconds) {
      const census = population.census()
      const strength = 1 - (raid.aimedHits + raid.diceHits) / BASE_STRENGTH
      for (const id of ['implicit', 'live', 'folded', 'dead'] as const) show(id, format(census[id]))
      show('aircraft', format(census.total))
      show('mementos', `${format(census.mementoBytes)} B`)
      show('step', `${stepMilliseconds.toFixed(2)} ms`)
      show('kernels', arena.kernels)
      show('kills', format(census.dead))
      show('clock', clockOf(time.now))
      element<HTMLMeterElement>('base').value = strength
      element('legend').hidden = !tint.checked
      element('hint').hidden = turret.shots > 5 || strength <= 0

      if (census.dead > kills) lastKill = performance.now()
      kills = census.dead
      element('crosshair').classList.toggle('hit', performance.now() - lastKill < 90)

      const isOver = strength <= 0 || time.now > raidEndsAt(census.total)
      element('ending').hidden = !isOver
      if (isOver) {
        show('verdict', strength > 0 ? 'The base stands' : 'The base has fallen')
        show(
          'summary',
          `You held out for ${clockOf(time.now)} and shot down ${format(census.dead)} of ${format(census.total)}.`,
        )
      }
      return isOver
    },
  }
}
