import { clockOf, element, show } from '../../shared/page'
import type { Game } from '../sim'
import { Character, type Kept } from '../sim/crowd'
import { SECONDS_TO_GO_COLD, SECONDS_TO_WIN, SUSPICION_TO_SPOT } from '../sim/tail'

const GIVEN_NAMES = 'Amal Bahar Dara Ekin Farah Ilhan Jihan Kiran Mehr Nasim Nur Roshan Safa Shams Umut Zia'.split(' ')
const HOMES = 'Aleppo Bukhara Cairo Fez Herat Izmir Kashgar Merv Shiraz Tabriz Tunis'.split(' ')
const HEADWEAR = ['bare-headed', 'with a fez', 'with a scarf', 'with a turban', 'with a basket', 'with a helmet']

function describe({ trade, dye, dress, headwear, height }: Kept): string {
  const { fields } = Character
  const clothes = `${fields.dye.options[dye]} ${fields.dress.options[dress]}`
  return `A ${fields.trade.options[trade]}, ${height} cm tall, in ${/^[aeiou]/.test(clothes) ? 'an' : 'a'} ${clothes}, ${HEADWEAR[headwear]}.`
}

function recall({ bumps, bumpedAt }: Kept): string {
  if (bumps === 0) return 'Remembers nothing of you.'
  const times = bumps === 1 ? 'once, at' : `${bumps} times, lately at`
  return `Remembers being bumped ${times} ${bumpedAt.map(clockOf).join(', ')}.`
}

function statusOf({ seconds, suspicion, unseenFor }: Game['tail']): string {
  if (seconds >= SECONDS_TO_WIN) return 'Case closed. You have seen enough.'
  if (suspicion > SUSPICION_TO_SPOT) return 'Spotted! Drop back and start again.'
  if (unseenFor > SECONDS_TO_GO_COLD) return 'The trail is cold. Use the map.'
  if (unseenFor > 0.5) return `Out of sight. Cold in ${Math.ceil(SECONDS_TO_GO_COLD - unseenFor)} s.`
  return `In sight. ${Math.ceil(SECONDS_TO_WIN - seconds)} s to go.`
}

export function updatePanel({ population, inspectQuarry, tail, spy, scheduler }: Game): void {
  const census = population.census()
  const { kept } = inspectQuarry()
  for (const id of ['implicit', 'live', 'folded', 'born', 'retired'] as const) show(id, census[id])
  show('mementos', `${census.mementoBytes.toLocaleString('en')} B`)
  show('name', `${GIVEN_NAMES[kept.name % GIVEN_NAMES.length]} of ${HOMES[kept.name % HOMES.length]}`)
  show('looks', describe(kept))
  show('memory', recall(kept))
  show('status', statusOf(tail))
  show('coins', spy.coins)
  element<HTMLMeterElement>('tailed').value = tail.seconds / SECONDS_TO_WIN
  element<HTMLMeterElement>('suspicion').value = tail.suspicion
  element('hint').hidden = scheduler.time.now > 20
}
