import { FarfieldError } from '@farfield/base'
import type { ComponentProps } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'

/** Returns why `act` was refused, or nothing. */
export function refusalOf(act: () => unknown): string {
  try {
    act()
    return ''
  } catch (error) {
    if (error instanceof FarfieldError) return error.message
    throw error
  }
}

/** `label` is for tooltips and screen readers, where the text is only a sign. */
export const Button = ({ label, ...rest }: ComponentProps<'button'> & { label?: string }) => (
  <button type="button" title={label} aria-label={label} {...rest} />
)

export const Problem = ({ text }: { text: string }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null

interface ChoiceProps {
  label: string
  options: readonly string[]
  textOf?(option: string): string
  /** Without one, it shows the placeholder. */
  value?: string
  placeholder?: string
  disabled?: boolean
  pick(option: string): void
}

/** No name in a file has a zero in it. */
const UNCHOSEN = '\0'

export const Choice = ({ label, options, textOf, value = UNCHOSEN, placeholder, disabled, pick }: ChoiceProps) => (
  <select aria-label={label} value={value} disabled={disabled} onChange={(event) => pick(event.currentTarget.value)}>
    {value === UNCHOSEN && (
      <option value={UNCHOSEN} disabled>
        {placeholder}
      </option>
    )}
    {options.map((option) => (
      <option key={option} value={option}>
        {textOf?.(option) ?? (option || '(none)')}
      </option>
    ))}
  </select>
)

interface FieldProps {
  label: string
  type?: 'text' | 'number'
  value: string
  placeholder?: string
  /** Returns why the text was refused, or nothing. */
  commit(text: string): string
}

/**
 * A box that commits on Enter or when it is left, and gives up on Esc. It has `data-typed` until then.
 * Refused text stays in it, with the reason as its validation message.
 */
export function Field({ label, type = 'text', value, placeholder, commit }: FieldProps) {
  const box = useRef<HTMLInputElement>(null)
  const [, redraw] = useState({})

  function settle(input: HTMLInputElement, refusal: string): void {
    input.setCustomValidity(refusal)
    input.ariaInvalid = refusal ? 'true' : null
    input.toggleAttribute('data-typed', refusal !== '')
    redraw({})
  }

  function finish({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.hasAttribute('data-typed')) settle(input, commit(input.value))
  }

  // A value that changes by other means replaces refused text, but not what is being typed.
  useLayoutEffect(() => {
    if (box.current?.ariaInvalid) settle(box.current, '')
  }, [value])

  const text = box.current?.hasAttribute('data-typed') ? box.current.value : value
  return (
    <input
      ref={box}
      type={type as 'text'}
      step="any"
      aria-label={label}
      title={label}
      value={text}
      placeholder={placeholder}
      spellcheck={false}
      style={{ '--letters': Math.max(text.length, placeholder?.length ?? 1) }}
      onInput={({ currentTarget: input }) => {
        settle(input, '')
        input.toggleAttribute('data-typed', true)
      }}
      onChange={finish}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === 'Enter') finish(event)
        if (event.key !== 'Escape') return
        settle(event.currentTarget, '')
        event.currentTarget.blur()
      }}
    />
  )
}
