// What a HUD reads from a game. Both work outside the canvas, and read once after each frame.
import { addAfterEffect } from '@react-three/fiber'
import { createElement, type HTMLAttributes, type ReactElement, useLayoutEffect, useReducer, useRef } from 'react'

/** The attributes of a `span`, and where its text comes from. */
export interface ReadoutProps extends Omit<HTMLAttributes<HTMLSpanElement>, 'children'> {
  /** Returns the text to show. It is called after each frame. */
  read(): string | number
}

/** A `span` that shows what `read` returns after each frame, with no React render. */
export function Readout({ read, ...attributes }: ReadoutProps): ReactElement {
  const ref = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    function show(): void {
      const text = String(read())
      if (ref.current && ref.current.textContent !== text) ref.current.textContent = text
    }
    show()
    return addAfterEffect(show)
  }, [read])
  return createElement('span', { ...attributes, ref })
}

/**
 * Returns what `read` returns. It is called after each frame, and the component renders only when the value changes.
 */
export function useReadout<Value extends string | number | boolean | bigint | null | undefined>(
  read: () => Value,
): Value {
  const [, render] = useReducer((renders: number) => renders + 1, 0)
  const value = read()
  useLayoutEffect(() => addAfterEffect(() => Object.is(read(), value) || render()))
  return value
}
