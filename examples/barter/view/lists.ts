import { add, element, show } from '../../shared/page'
import type { Game } from '../sim'
import { OFFERS } from '../sim/visit'
import { addShape, setAttributes } from './dom'
import { drawingOf, WARE_NAMES } from './wares'

interface Row {
  ware: number
  title: string
  price: number
  detail: string
  isBarred?: boolean
}

/** The next panel opens under the pointer, where the second half of a double click would choose from it. */
function ignoreSecondClicks(now: () => number): void {
  let first: { x: number; y: number; at: number } | undefined
  function onClick(event: MouseEvent): void {
    const { x, y, detail, target } = event
    // Not every browser counts a finger's taps.
    const isSecond =
      first && (detail > 1 || (Math.hypot(x - first.x, y - first.y) < 24 && Math.abs(now() - first.at) < 0.4))
    if (isSecond) event.stopPropagation()
    else first = detail > 0 && !(target as Element).closest('#offers') ? { x, y, at: now() } : undefined
  }
  element('panels').addEventListener('click', onClick, { capture: true })
}

/** Returns the function that draws the wares and the offers. */
export function createLists(game: Game): () => void {
  const { stall, visit } = game
  const { state } = visit
  ignoreSecondClicks(() => game.scheduler.time.now)

  function addRow(cursor: 'ware' | 'offer', index: number, describe: () => Row): () => void {
    const button = add(element(`${cursor}-rows`), 'button')
    const icon = addShape(button, 'svg')
    const drawing = addShape(icon, 'use')
    const [name, cost, small] = [add(button, 'b'), add(button, 'span'), add(button, 'small')]
    setAttributes(icon, { viewBox: '-16 -16 32 32', 'aria-hidden': true })
    // A tap is the presses that a keyboard would need.
    button.addEventListener('click', () => {
      const rows = index - state[cursor] - state.lower
      for (let i = 0; i < Math.abs(rows); i++) visit.press({ down: rows > 0, up: rows < 0 })
      visit.press({ forward: true })
    })
    return () => {
      const { ware, title, price, detail, isBarred = false } = describe()
      setAttributes(button, { 'aria-current': index === state[cursor], 'aria-disabled': isBarred })
      setAttributes(drawing, { href: drawingOf(ware) })
      show(name, title)
      show(cost, `${price} coins`)
      show(small, detail)
    }
  }

  function describeWare(ware: number): Row {
    const { status, kept } = stall.inspect(ware)
    const detail = `${kept.stock} here, ${kept.carried} yours${status === 'live' ? `, worth ${kept.worth}` : ''}`
    return { ware, title: WARE_NAMES[ware], price: stall.priceOf(ware, visit.today()), detail }
  }

  function findObstacle(quantity: number): string | undefined {
    if (visit.isLocked(quantity)) return 'Needs practice, and 3 goods in your pack'
    if (stall.lotsOf(state.ware, quantity, visit.today()) > 0) return undefined
    const { stock, carried } = stall.inspect(state.ware).kept
    if (quantity > 0) return stock < quantity ? 'Not enough in stock' : 'You lack the coins'
    return carried < -quantity ? 'Not enough in your pack' : 'The merchant lacks the coins'
  }

  function describeOffer(quantity: number): Row {
    const { ware, price, detail } = describeWare(state.ware)
    const count = Math.abs(quantity)
    const obstacle = findObstacle(quantity)
    const title = `${quantity > 0 ? 'Buy' : 'Sell'} ${count}`
    return { ware, title, price: price * count, detail: obstacle ?? detail, isBarred: obstacle !== undefined }
  }

  const rows = [
    ...WARE_NAMES.map((_, ware) => addRow('ware', ware, () => describeWare(ware))),
    ...OFFERS.map((quantity, offer) => addRow('offer', offer, () => describeOffer(quantity))),
  ]
  return () => {
    show('offer-title', WARE_NAMES[state.ware])
    for (const drawRow of rows) drawRow()
  }
}
