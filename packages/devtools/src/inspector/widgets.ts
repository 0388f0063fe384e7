import { FarfieldError } from '@farfield/base'
import { button, h } from '../dom'
import { formatValue } from './format'
import type { Table } from './subject'

export function styled<Made extends HTMLElement>(element: Made, style: Partial<CSSStyleDeclaration>): Made {
  Object.assign(element.style, style)
  return element
}

export const swatch = (background: string): HTMLElement => styled(h('i', { className: 'swatch' }), { background })

export function toggle(text: string, isOn: boolean, onChange: (isOn: boolean) => void): HTMLButtonElement {
  const made = button(text, () => {
    made.ariaPressed = String(made.ariaPressed !== 'true')
    onChange(made.ariaPressed === 'true')
  })
  made.ariaPressed = String(isOn)
  return made
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text
}

/** Skips a redraw of the same data, which would drop the user's selection. */
export function whenChanged<Data>(show: (data: Data) => void): (data: Data) => void {
  let last: string | undefined
  return (data) => {
    const key = JSON.stringify(data, (_, value) => (typeof value === 'number' ? String(value) : value)) ?? ''
    if (key !== last) show(data)
    last = key
  }
}

/** Shows what was wrong with something typed. Returns whether nothing was. */
export function attempt(problem: Element, act: () => void): boolean {
  try {
    act()
    setText(problem, '')
    return true
  } catch (error) {
    if (!(error instanceof FarfieldError)) throw error
    setText(problem, error.message)
    return false
  }
}

export function renderTable({ title, head = [], rows }: Table): HTMLElement | undefined {
  if (rows.length === 0) return undefined
  const top = h(
    'tr',
    {},
    h('th', { colSpan: head.length > 0 ? 1 : 2 }, title),
    head.map((name) => h('th', {}, name)),
  )
  return h(
    'table',
    {},
    top,
    rows.map((row) =>
      h(
        'tr',
        {},
        row.map((cell) => h('td', {}, formatValue(cell))),
      ),
    ),
  )
}

/** Clears a canvas, and has it draw in CSS pixels at the screen's sharpness. */
export function fitCanvas(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const sharpness = Math.min(devicePixelRatio, 2)
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * sharpness))
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  // This keeps it off the GPU, which the game needs, and which is slow at thousands of small paths if it is emulated.
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D
  context.setTransform(sharpness, 0, 0, sharpness, 0, 0)
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight)
  return context
}

/** A row of buttons, of which one is pressed. */
export function createChoice<Value extends string>(
  className: string,
  onSelect: (value: Value) => void,
  names?: Record<Value, string>,
) {
  const element = h('nav', { className })
  let buttons = new Map<Value, HTMLButtonElement>()
  const choice = {
    element,
    value: undefined as Value | undefined,
    select(value: Value): void {
      choice.value = value
      for (const [own, each] of buttons) each.ariaPressed = String(own === value)
      onSelect(value)
    },
    /** The pressed one stays, if it is among them. */
    offer(values: readonly Value[]): void {
      buttons = new Map(values.map((value) => [value, button(names?.[value] ?? value, () => choice.select(value))]))
      element.replaceChildren(...buttons.values())
      element.hidden = values.length < 2
      choice.select(values.find((value) => value === choice.value) ?? values[0])
    },
  }
  return choice
}
