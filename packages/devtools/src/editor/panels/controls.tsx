// A control for each type of attribute. One whose actors differ shows no value, so that any can be given to them all.
import type { Attribute, AttributeValue } from '@farfield/actors'
import { useState } from 'preact/hooks'
import { Choice, Field } from '../../shared/widgets'

const MIXED = 'mixed'

export const differ = (values: readonly unknown[]): boolean => new Set(values.map(String)).size > 1

interface ControlProps {
  /** The accessible name, such as `Hinge.Speed`. */
  label: string
  field: Pick<Attribute, 'type'> & Partial<Attribute>
  /** One for each actor. */
  values: readonly AttributeValue[]
  axes?: readonly string[]
  /** What a reference may name. */
  targets?: readonly string[]
  /**
   * `change` takes an actor's old value, so that one axis can change for many actors that differ on the others.
   * Returns why it was refused, or nothing.
   */
  commit(change: (old: AttributeValue) => AttributeValue): string
}

/** A round step that crosses the range in a few hundred. */
const stepOf = (min: number, max: number): number => 10 ** Math.floor(Math.log10((max - min) / 50))

export function Control({ label, field, values, axes = ['x', 'y', 'z', 'w'], targets = [], commit }: ControlProps) {
  /** Where a slider or a swatch has been dragged to. Only letting go is an edit. */
  const [dragged, setDragged] = useState<string | null>(null)
  const { type, min, max, options, guide } = field
  const [value] = values
  const isMixed = differ(values)
  const set = (next: AttributeValue): string => commit(() => next)

  function box(name: string, all: readonly AttributeValue[], take: (next: string | number) => string) {
    const [first] = all
    const isNumber = typeof first === 'number'
    const text = String(isNumber ? Number(first.toPrecision(guide ? 6 : 15)) : (first ?? ''))
    return (
      <Field
        key={name}
        label={name}
        type={isNumber ? 'number' : 'text'}
        value={dragged ?? (differ(all) ? '' : text)}
        placeholder={differ(all) ? MIXED : undefined}
        commit={(typed) => take(isNumber ? Number.parseFloat(typed) : typed)}
      />
    )
  }

  const dragging = (read: (text: string) => AttributeValue) => ({
    value: dragged ?? String(value),
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) => setDragged(currentTarget.value),
    onBlur: () => setDragged(null),
    onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
      setDragged(null)
      set(read(currentTarget.value))
    },
  })

  if (Array.isArray(value)) {
    const partsOf = (axis: number) => values.map((each) => (each as readonly number[])[axis])
    const setPart = (axis: number, next: number) => commit((old) => (old as readonly number[]).with(axis, next))
    return (
      <>{value.map((_, axis) => box(`${label} ${axes[axis]}`, partsOf(axis), (next) => setPart(axis, Number(next))))}</>
    )
  }
  if (type === 'bool') {
    const isOn = value === true && !isMixed
    return (
      <input type="checkbox" aria-label={label} checked={isOn} indeterminate={isMixed} onChange={() => set(!isOn)} />
    )
  }
  const listed = type === 'ref' ? [...new Set(['', ...targets, String(value ?? '')])] : options
  if (listed) {
    const shown = isMixed ? undefined : String(value ?? '')
    return <Choice label={label} options={listed} value={shown} placeholder={MIXED} pick={set} />
  }
  return (
    <>
      {type === 'color' && <input type="color" aria-label={`${label} swatch`} {...dragging(String)} />}
      {min !== undefined && max !== undefined && min < max && (
        <input
          type="range"
          aria-label={`${label} slider`}
          min={min}
          max={max}
          step={type === 'int' ? 1 : stepOf(min, max)}
          {...dragging(Number)}
        />
      )}
      {box(label, values, set)}
    </>
  )
}
