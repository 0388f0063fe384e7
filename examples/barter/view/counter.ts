import { element, show } from '../../shared/page'
import type { Game } from '../sim'
import { addShape, setAttributes } from './dom'
import { drawingOf, WARE_NAMES } from './wares'

/** In the drawing's units. */
const LEFT_END = 198
const METRE = 54

/** Returns the function that draws the wares, a tag on each that is live, and how far the player's eye reaches. */
export function createCounter({ stall, visit }: Game): () => void {
  const displays = WARE_NAMES.map((_, ware) => {
    const display = addShape(element('counter'), 'g')
    const [drawing, tag] = [addShape(display, 'use'), addShape(display, 'g')]
    setAttributes(display, { transform: `translate(${LEFT_END + METRE * stall.inspect(ware).position.x} 160)` })
    setAttributes(drawing, { href: drawingOf(ware), transform: 'scale(1.15)' })
    setAttributes(addShape(tag, 'use'), { href: '#tag' })
    const text = addShape(tag, 'text')
    setAttributes(text, { y: 47 })
    return { display, drawing, text }
  })

  return () => {
    setAttributes(element('eyesight'), { width: METRE * Math.min(visit.eyesight(), stall.size) })
    for (const [ware, { display, drawing, text }] of displays.entries()) {
      const { status, kept } = stall.inspect(ware)
      display.classList.toggle('live', status === 'live')
      setAttributes(drawing, { opacity: kept.stock > 0 ? 1 : 0 })
      show(text, `worth ${kept.worth}`)
    }
  }
}
