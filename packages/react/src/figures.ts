// What a HUD reads from a game. Both work outside the canvas, and read once after each frame.
import { addAfterEffect } from '@react-three/fiber'
import { createElement, type HTMLAttributes, type ReactElement, useLayoutEffect, useReducer, useRef } from 'react'

export interface FigureProps extends Omit<HTMLAttributes<HTMLSpanElement>, 'children'> {
  read(): string | number
}

/** A span whose text follows `read`, with no render. */
export function Figure({ read, ...attributes }: FigureProps): ReactElement {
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

/** What `read` gives. The component renders again only when that changes. */
export function useFigure<Value extends string | number | boolean | bigint | null | undefined>(
  read: () => Value,
): Value {
  const [, render] = useReducer((renders: number) => renders + 1, 0)
  const value = read()
  useLayoutEffect(() => addAfterEffect(() => Object.is(read(), value) || render()))
  return value
}
