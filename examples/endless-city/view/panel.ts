import { element, show } from '../../shared/page'
import type { Game } from '../sim'
import { styleAt } from '../sim/blocks'
import { daysAt, weatherOn } from '../sim/calendar'
import { BLOCK } from '../sim/grid'
import { Looks, type PersonKept } from '../sim/kinds'

const NAMES = 'Ada Bo Cleo Dev Emi Femi Gus Hana Ivo Jun Kit Lena Mo Nia Omar Pia Quin Rui Sam Tova Uma Vic Wen'.split(
  ' ',
)
const DISTRICTS = { oldTown: 'Old town', downtown: 'Downtown', suburb: 'Suburb', works: 'Works' }

const format = new Intl.NumberFormat('en').format
const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0')
const kilometres = (metres: number, ways: string): string =>
  `${format(Math.round(Math.abs(metres) / 100) / 10)} km ${ways[Number(metres > 0)]}`

function statusOf({ driver, population }: Game): string {
  if (!driver.isDriving) return 'On foot. Any car will do.'
  const [inside] = driver.car ? population.carriedBy(population.referenceTo(driver.car)) : []
  if (inside === undefined) return ''
  const { name, role } = (population.explain(inside).kept() as PersonKept).Looks
  return `Giving a lift to ${NAMES[name % NAMES.length]}, a ${Looks.fields.role.options[role]}.`
}

function tally(things: readonly { name: string }[]): string {
  const counts = new Map<string, number>()
  for (const { name } of things) counts.set(name, (counts.get(name) ?? 0) + 1)
  const parts = [...counts].sort().map(([name, count]) => `${count} ${name}${count > 1 ? 's' : ''}`)
  return parts.length > 0 ? `Ahead: ${parts.join(', ')}` : ''
}

export function updatePanel(game: Game, remembered: readonly { name: string }[]): void {
  const { seed, driver, population, scheduler } = game
  const census = population.census()
  const days = daysAt(scheduler.time.now)
  const style = styleAt(seed, Math.floor(driver.x / BLOCK), Math.floor(driver.z / BLOCK))
  const clock = `${twoDigits((days % 1) * 24)}:${twoDigits(Math.floor((days * 144) % 6) * 10)}`
  for (const id of ['implicit', 'live', 'folded'] as const) show(id, format(census[id]))
  show('mementos', `${format(census.mementoBytes)} B`)
  show('speed', `${Math.round(Math.abs(driver.speed) * 3.6)} km/h`)
  show('where', `${DISTRICTS[style]}, ${kilometres(driver.z, 'NS')}, ${kilometres(driver.x, 'WE')}`)
  show('when', `Day ${Math.floor(days) + 1}, ${clock}, ${weatherOn(seed, Math.floor(days))}`)
  show('status', statusOf(game))
  show('around', tally(remembered))
  element('hint').hidden = scheduler.time.now > 20
}
