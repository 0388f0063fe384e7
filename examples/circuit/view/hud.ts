import { clockOf, element, show } from '../../shared/page'
import type { Game } from '../sim'
import { PLAYER } from '../sim/cars'

export function updateHud({ race, levels, tally, laps, placeNow, scheduler }: Game, sectorsInScope: number): void {
  const isOver = tally.place > 0
  const times = tally.lapTimes.slice(0, laps)
  const best = times.length > 0 ? Math.min(...times).toFixed(1) : '–'
  for (let level = 0; level < levels.counts.length; level++) show(`level${level}`, levels.counts[level])
  show('scope', `${sectorsInScope} / ${race.course.sectors.length}`)
  show('place', `${tally.place || placeNow()}/${race.size}`)
  show('lap', `${Math.min(times.length + 1, laps)}/${laps}`)
  show('time', (isOver ? times[laps - 1] : scheduler.time.now - tally.lapStart).toFixed(1))
  show('best', best)
  show('speed', Math.round(Math.abs(race.cars.speed[PLAYER]) * 3.6))
  element('wrong-way').hidden = isOver || !race.counter.wrongWay[PLAYER]
  element('ending').hidden = !isOver
  if (!isOver) return
  show('verdict', tally.place === 1 ? 'You won' : `You finished in place ${tally.place} of ${race.size}`)
  show('summary', `The race took ${clockOf(times.reduce((sum, time) => sum + time))}, and your best lap ${best} s.`)
}
