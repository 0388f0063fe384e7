import { element, show } from '../../shared/page'
import type { Game } from '../sim'
import { DAY, HAGGLE_SECONDS, MENU } from '../sim/ladders'
import { CLOSING_TIME, HERTZ, OFFERS } from '../sim/visit'
import { setAttributes } from './dom'
import { drawingOf } from './wares'

/** What the merchant says at each level of `pace`. */
const PATTER = [
  ['“Let me look at you, stranger.”', '“At that price? You wound me!”', '“Oh, very well. Shake on it.”'],
  ['“You again. Hmm…”', '“Go on, then.”'],
  ['“The usual price?”'],
  ['“Done.”'],
]

/** Returns the function that draws the purse, the time of day and the haggling. */
export function createMarket({ menu, pace, stall, visit }: Game): () => void {
  function drawHaggling(): void {
    const { haggled, offer, ware } = visit.state
    const progress = Math.min(haggled / HERTZ / HAGGLE_SECONDS[pace.level], 1)
    const lines = PATTER[pace.level]
    // The goods cross the counter once for each line of patter, and are taken back in between.
    const handed = (1 - Math.cos(progress * Math.PI * (2 * lines.length - 1))) / 2
    const along = 195 * (OFFERS[offer] > 0 ? handed : 1 - handed)
    show('patter', lines[Math.min(Math.floor(progress * lines.length), lines.length - 1)])
    setAttributes(element('swap-coin'), { cx: 45 + along })
    setAttributes(element('swap-ware'), { href: drawingOf(ware), x: 240 - along })
    setAttributes(element('merchant'), { transform: `rotate(${5 * Math.sin(handed * 2 * Math.PI)} 360 180)` })
    element<HTMLProgressElement>('progress').value = progress
  }

  return () => {
    const daylight = (visit.now() % DAY) / CLOSING_TIME
    const isOpen = daylight < 1
    const untilDawn = Math.ceil(DAY - (visit.now() % DAY))
    show('day', `Day ${visit.today() + 1}${isOpen ? '' : ', night'}`)
    show('coins', String(stall.coins.player))
    show('greeting', isOpen ? 'The merchant waves you over.' : `The stall opens in ${untilDawn} s.`)
    element('approach').hidden = !isOpen
    setAttributes(element('sun'), { cx: 30 + 720 * daylight, cy: 110 - 90 * Math.sin(daylight * Math.PI) })
    setAttributes(element('night'), { opacity: Math.min(Math.max((daylight - 0.85) * 4, 0), 0.6) })
    setAttributes(element('shutter'), { opacity: isOpen ? 0 : 1 })
    // A finished deal keeps its last picture while it fades.
    if (menu.level === MENU.haggling && visit.state.haggled > 0) drawHaggling()
    else element('merchant').removeAttribute('transform')
  }
}
