import { button, fill, h } from '../../dom'
import type { Knob, Subject } from '../subject'
import { attempt, setText } from '../widgets'
import type { Tab } from './tab'

/** By a knob's owner and label, the values that the game had before any tuning. */
export type Originals = WeakMap<object, Map<string, number[]>>

/** A slider scales the game's own values by up to this many doublings, either way. */
const DOUBLINGS = 3

const rounded = (value: number): number => Number(value.toPrecision(6))

function createRow(knob: Knob, original: number[]): Tab {
  const { label, names, isWhole } = knob
  const problem = h('p', { className: 'problem', role: 'alert' })
  const fields = names.map((name) =>
    h('input', { type: 'number', step: 'any', title: name, ariaLabel: `${label}: ${name}` }),
  )
  const slider = h('input', {
    type: 'range',
    min: `${-DOUBLINGS}`,
    max: `${DOUBLINGS}`,
    step: '0.05',
    ariaLabel: label,
  })
  const undo = button('↺', () => set(original), `Reset ${label}`)
  const lead = original.findIndex(Boolean)
  const element = h(
    'div',
    { className: 'knob' },
    h('span', {}, label),
    h('div', { className: 'row' }, slider, fields, undo),
    problem,
  )
  let shown = ''
  slider.disabled = lead < 0

  function update(): void {
    const values = knob.get()
    if (String(values) === shown) return
    shown = String(values)
    for (const [i, field] of fields.entries()) field.value = String(rounded(values[i]))
    slider.valueAsNumber = Math.max(-DOUBLINGS, Math.log2(values[lead] / original[lead]) || 0)
    undo.disabled = shown === String(original)
    element.classList.toggle('changed', !undo.disabled)
  }

  function set(values: number[]): void {
    attempt(problem, () => knob.set(values))
    shown = ''
    update()
  }

  slider.oninput = () => {
    const scaled = original.map((value) => value * 2 ** slider.valueAsNumber)
    set(
      slider.valueAsNumber === 0
        ? original
        : scaled.map((value) => (isWhole ? Math.round(value) : Number(value.toPrecision(3)))),
    )
  }
  for (const [i, field] of fields.entries())
    field.onchange = () => set(knob.get().map((value, at) => (at === i ? field.valueAsNumber : value)))
  return { element, update }
}

export function createTuning(subjects: readonly Subject[], originals: Originals): Tab {
  function rowOf(knob: Knob): Tab {
    const own = originals.get(knob.owner) ?? new Map<string, number[]>()
    const original = own.get(knob.label) ?? knob.get()
    originals.set(knob.owner, own.set(knob.label, original))
    return createRow(knob, original)
  }
  function createSection({ name, knobs, caveat }: Subject): Tab {
    const [note, list] = [h('p', { className: 'dim' }), h('div')]
    let shown: Knob[] = []
    let rows: Tab[] = []
    const isShown = ({ owner, label }: Knob, i: number): boolean => owner === shown[i].owner && label === shown[i].label
    return {
      element: h('section', {}, h('h2', {}, name), note, list),
      update() {
        const offered = knobs?.() ?? []
        if (offered.length !== shown.length || !offered.every(isShown)) {
          shown = offered
          rows = offered.map(rowOf)
          fill(
            list,
            rows.map((row) => row.element),
          )
        }
        setText(note, caveat?.() ?? '')
        for (const row of rows) row.update()
      },
    }
  }
  const sections = subjects.map(createSection)
  const element = h(
    'div',
    {},
    sections.map((section) => section.element),
    h(
      'section',
      { className: 'dim' },
      'A pair is a band: enter, then exit. Changes apply from the next step. Those to a population go into its saves.',
    ),
  )
  return {
    element,
    update() {
      for (const section of sections) section.update()
    },
  }
}
