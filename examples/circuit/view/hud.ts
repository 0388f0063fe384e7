import { element } from '../../shared/page'
import type { Game } from '../sim'
import { PLAYER } from '../sim/cars'

function show(id: string, value: string | number): void {
  const target = element(id)
  if (target.textContent !== String(value)) target.textContent = String(value)
}

export function updateHud({ race, levels, tally, scheduler }: Game, sectorsInScope: number): void {
  const { progress, laps, wrongWay } = race.counter
  for (let level = 0; level < levels.counts.length; level++) show(`level${level}`, levels.counts[level])
  show('scope', `${sectorsInScope} / ${race.course.sectors.length}`)
  show('place', `${progress.reduce((ahead, other) => ahead + Number(other > progress[PLAYER]), 1)}/${race.size}`)
  show('lap', laps[PLAYER] + 1)
  show('time', (scheduler.time.now - tally.lapStart).toFixed(1))
  show('best', tally.lapTimes.length > 0 ? Math.min(...tally.lapTimes).toFixed(1) : '–')
  show('speed', Math.round(Math.abs(race.cars.speed[PLAYER]) * 3.6))
  element('wrong-way').hidden = !wrongWay[PLAYER]
}
