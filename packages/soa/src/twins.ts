// A module that runs again, as in a hot reload, defines its components again. Each is then a twin of the first.
import { FarfieldError } from '@farfield/base'
import type { Component } from './component'
import type { EnumField, Field } from './field'

function isSameField(a: Field, b: Field): boolean {
  const [first, second] = [a, b].map((each) =>
    [
      each.type,
      each.standsFor,
      each.holdsHandles,
      each.coordinates,
      (each as EnumField<string>).options,
      each.default,
    ].flat(),
  )
  return first.length === second.length && first.every((value, i) => Object.is(value, second[i]))
}

/**
 * Whether `other` is `held` defined again, and so has its columns. It throws if they have one name and different
 * fields. `holder` is what has `held`, such as "This table".
 */
export function isTwinOf(other: Component, held: Component, holder: string): boolean {
  if (other.name !== held.name) return false
  const [was, now] = [held.fields, other.fields]
  const changed = Object.keys({ ...was, ...now }).filter(
    (key) => !(Object.hasOwn(was, key) && Object.hasOwn(now, key) && isSameField(was[key], now[key])),
  )
  if (changed.length === 0) return true
  throw new FarfieldError(
    `${holder} has another component named ${held.name}, which differs in ${changed.join(', ')}. ` +
      `If ${held.name} was edited, make the game again and load a save into it. Otherwise rename one of the two.`,
  )
}
