import { clockOf, element, isChecked, show, showLegend } from '../../shared/page'
import type { Game } from '../sim'
import { BASE_STRENGTH } from '../sim/raid'
import { raidEndsAt } from '../sim/sortie'
import { TINTS } from './aircraft'

const format = new Intl.NumberFormat('en').format

export interface Panel {
  readonly size: number
  /** Shows the figures, and returns whether the game is over. */
  update(game: Game, stepMilliseconds: number): boolean
}

export function createPanel(restart: () => void): Panel {
  const size = element<HTMLInputElement>('size')
  let kills = 0
  let lastKill = Number.NEGATIVE_INFINITY

  showLegend(TINTS)
  size.addEventListener('input', restart)
  element('again').addEventListener('click', restart)

  return {
    get size() {
      return 10 ** size.valueAsNumber
    },
    update({ population, raid, arena, turret, scheduler: { time } }, stepMilliseconds) {
      const census = population.census()
      const strength = 1 - (raid.aimedHits + raid.diceHits) / BASE_STRENGTH
      for (const id of ['implicit', 'live', 'folded', 'dead'] as const) show(id, census[id])
      show('aircraft', census.total)
      show('mementos', `${format(census.mementoBytes)} B`)
      show('step', `${stepMilliseconds.toFixed(2)} ms`)
      show('kernels', arena.kernels)
      show('kills', census.dead)
      show('clock', clockOf(time.now))
      element<HTMLMeterElement>('base').value = strength
      element('legend').hidden = !isChecked('tint')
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
