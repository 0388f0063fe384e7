// A control for each type of attribute.
import type { Attribute, AttributeValue } from '@farfield/actors'
import { h } from '../../dom'

type Field = Pick<Attribute, 'type' | 'value' | 'min' | 'max' | 'options'>

export interface Control {
  /** Unique on the page, such as `Hinge.Speed`. It is the accessible name, and finds the focus again after a redraw. */
  readonly label: string
  readonly field: Field
  /** What a reference may name. */
  readonly targets: readonly string[]
  /** `change` takes an actor's old value, so that one axis can change for many actors that differ on the others. */
  commit(change: (old: AttributeValue) => AttributeValue): void
}

export function choice(
  label: string,
  options: readonly (readonly [string, string])[],
  value: string,
  pick: (value: string) => void,
) {
  const select = h(
    'select',
    { ariaLabel: label, onchange: () => pick(select.value) },
    options.map(([own, text]) => h('option', { value: own }, text)),
  )
  select.value = value
  return select
}

export function textBox(label: string, value: string, commit: (text: string) => void): HTMLInputElement {
  const input = h('input', {
    type: 'text',
    ariaLabel: label,
    value,
    spellcheck: false,
    onchange: () => commit(input.value),
  })
  return input
}

/** A round step that crosses the range in a few hundred. */
const stepOf = (min: number, max: number): number => 10 ** Math.floor(Math.log10((max - min) / 50))

function numberBox(label: string, { type, min, max }: Field, value: number, commit: (value: number) => void) {
  const input = h('input', { type: 'number', ariaLabel: label, title: label, step: type === 'int' ? '1' : 'any' })
  Object.assign(input, { min: min ?? '', max: max ?? '', value: Number(value.toPrecision(7)) })
  input.onchange = () => commit(Number.isNaN(input.valueAsNumber) ? value : input.valueAsNumber)
  return input
}

function numberControls({ label, field, commit }: Control): HTMLElement[] {
  const { type, min, max, value } = field
  const box = numberBox(label, field, Number(value), (number) => commit(() => number))
  if (min === undefined || max === undefined || min === max) return [box]
  const step = type === 'int' ? 1 : stepOf(min, max)
  const slider = h('input', {
    type: 'range',
    ariaLabel: `${label} slider`,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  })
  slider.valueAsNumber = Number(value)
  slider.oninput = () => Object.assign(box, { value: slider.value })
  slider.onchange = () => commit(() => slider.valueAsNumber)
  return [slider, box]
}

export function controlsOf(control: Control, axes: readonly string[] = ['x', 'y', 'z', 'w']): HTMLElement[] {
  const { label, field, targets, commit } = control
  const { type, value, options } = field
  const set = (next: AttributeValue): void => commit(() => next)
  if (type === 'float' || type === 'int') return numberControls(control)
  if (Array.isArray(value)) {
    return value.map((part, i) =>
      numberBox(`${label} ${axes[i]}`, field, part, (next) =>
        commit((old) => (old as readonly number[]).with(i, next)),
      ),
    )
  }
  if (type === 'bool') {
    const box = h('input', {
      type: 'checkbox',
      ariaLabel: label,
      checked: value === true,
      onchange: () => set(box.checked),
    })
    return [box]
  }
  const text = String(value ?? '')
  if (type === 'color') {
    const swatch = h('input', {
      type: 'color',
      ariaLabel: `${label} swatch`,
      value: text,
      onchange: () => set(swatch.value),
    })
    return [swatch, textBox(label, text, set)]
  }
  const listed = type === 'ref' ? [...new Set(['', ...targets, text])] : options
  if (!listed) return [textBox(label, text, set)]
  return [
    choice(
      label,
      listed.map((option) => [option, option || '(none)']),
      text,
      set,
    ),
  ]
}
