// From an attribute's value to what a field's columns hold.
import { type Column, FarfieldError } from '@farfield/base'
import { type Component, columnsOf, type Field, intern, type WorldOrTable } from '@farfield/soa'
import type { Attribute, AttributeValue, Kind } from './library'
import { Refusal, readValue, textOf } from './values'

/** One for each column. A string is interned by whoever stores it. */
export type Encoded = ReturnType<Field['encode']>

function tryToEncode(field: Field, value: unknown): Encoded | Refusal {
  try {
    return field.encode(value, '')
  } catch (error) {
    if (!(error instanceof FarfieldError)) throw error
    return new Refusal(error.message.trim())
  }
}

/** The type that a file would give the field. */
export function kindOfField(field: Field): Kind {
  const { coordinates, standsFor, type } = field
  if (coordinates) return { type: coordinates.length === 2 ? 'vec2' : coordinates.length === 3 ? 'vec3' : 'vec4' }
  if ('options' in field && Array.isArray(field.options)) return { type: 'enum', options: field.options }
  if (standsFor === 'string') return { type: 'string' }
  if (typeof field.default === 'boolean') return { type: 'bool' }
  if (type !== Float32Array && type !== Float64Array) return { type: 'int' }
  // Only handles and references are floats that refuse a fraction.
  return { type: tryToEncode(field, 0.5) instanceof Refusal ? 'ref' : 'float' }
}

/** Through text, so that a type that changed still reads if it can: 3 as a float, or an option as a string. */
function converted(value: AttributeValue, { type, text }: Attribute, kind: Kind): AttributeValue | Refusal {
  if (type === 'color' && kind.type !== 'string') {
    const rgb = Number.parseInt(textOf(value).slice(1), 16)
    const channels = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff].map((channel) => channel / 0xff)
    return kind.type === 'vec3' ? channels : kind.type === 'vec4' ? [...channels, 1] : rgb
  }
  const isNumber = kind.type === 'float' || kind.type === 'int'
  if (isNumber && (typeof value === 'number' || typeof value === 'boolean')) return Number(value)
  return readValue(text ?? textOf(value), kind)
}

export function encode(value: AttributeValue, attribute: Attribute, field: Field, kind: Kind): Encoded | Refusal {
  const result = converted(value, attribute, kind)
  if (result instanceof Refusal) return result
  return tryToEncode(
    field,
    typeof field.default === 'bigint' && Number.isInteger(result) ? BigInt(Number(result)) : result,
  )
}

export function columnsOfField(owner: WorldOrTable, component: Component, name: string): Column[] {
  const columns = columnsOf(owner, component)[name]
  return component.fields[name].coordinates ? Object.values(columns) : [columns as Column]
}

export const stored = (owner: WorldOrTable, value: Encoded[number]): number | bigint =>
  typeof value === 'string' ? intern(owner, value) : value
