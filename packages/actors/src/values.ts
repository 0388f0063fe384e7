// Text to typed values, and back.
import type { AttributeType, AttributeValue, Kind } from './library'
import { quote, suggestion } from './problems'

/** Why a text is not a value: the rest of a sentence that starts with the attribute's name. */
export class Refusal {
  constructor(readonly cause: string) {}
}

export const TYPES = ['float', 'int', 'bool', 'string', 'enum', 'vec2', 'vec3', 'vec4', 'color', 'ref'] as const

const OTHER_SPELLINGS = new Map<string, AttributeType>([
  ['double', 'float'],
  ['number', 'float'],
  ['integer', 'int'],
  ['boolean', 'bool'],
  ['vector2', 'vec2'],
  ['vector3', 'vec3'],
  ['vector4', 'vec4'],
  ['colour', 'color'],
  ['reference', 'ref'],
])

export const typeNamed = (name: string): AttributeType | undefined =>
  TYPES.find((type) => type === name) ?? OTHER_SPELLINGS.get(name)

const NUMBER = /^[+\-−]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

const refuse = (wanted: string, text: string, hint = ''): Refusal =>
  new Refusal(`must be ${wanted}, but is ${quote(text)}.${hint}`)

export const readBool = (text: string): boolean | undefined =>
  /^(1(\.0)?|true|yes)$/i.test(text) ? true : /^(0(\.0)?|false|no)$/i.test(text) ? false : undefined

export function readNumber(text: string): number | Refusal {
  // Adding 0 turns −0 into 0, which is what JSON would do to it later.
  const number = NUMBER.test(text) ? Number(text.replace('−', '-')) + 0 : Number.NaN
  if (Number.isFinite(number)) return number
  if (!/^[+\-−]?[\d.]*,[\d.,]+$/.test(text)) return refuse('a finite number', text)
  return new Refusal(`is ambiguous: ${quote(text)} has a comma. Write a point for decimals, and nothing for thousands.`)
}

function readInteger(text: string): number | Refusal {
  if (/^[+\-−]?[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    return new Refusal(`is ambiguous: the point in ${quote(text)} may mark thousands. Write only the digits.`)
  }
  const number = readNumber(text)
  return number instanceof Refusal || Number.isSafeInteger(number) ? number : refuse('a whole number below 2^53', text)
}

export function readVector(text: string, sizes: readonly number[]): number[] | Refusal {
  const bare = text.replace(/^\((.*)\)$|^\[(.*)\]$/s, '$1$2').trim()
  const parts = bare.split(bare.includes(',') ? ',' : /\s+/, 5).map((part) => part.trim())
  if (parts.some((part) => /\s/.test(part))) {
    return new Refusal(`is ambiguous: ${quote(text)} has both commas and spaces between numbers. Use one or the other.`)
  }
  const numbers = parts.map(readNumber).filter((number) => typeof number === 'number')
  const isWhole = numbers.length === parts.length && sizes.includes(numbers.length)
  return isWhole ? numbers : refuse(`${sizes.join(' or ')} numbers`, text)
}

function readColor(text: string): string | Refusal {
  const digits = /^(?:#|0x)([\da-f]{6})$|^#([\da-f]{3})$/.exec(text.toLowerCase())
  return digits ? `#${digits[1] ?? digits[2].replace(/./g, '$&$&')}` : refuse('a colour such as #ff8800', text)
}

function readOption(text: string, options: readonly string[]): string | Refusal {
  const name = text.normalize()
  if (options.includes(name)) return name
  const matches = options.filter((option) => option.toLowerCase() === name.toLowerCase())
  if (matches.length === 1) return matches[0]
  if (matches.length > 1) return new Refusal(`is ambiguous: ${quote(text)} may be ${matches.map(quote).join(' or ')}.`)
  const listed = `${options.slice(0, 12).map(quote).join(', ')}${options.length > 12 ? ' and so on' : ''}`
  return refuse(`one of ${listed}`, text, suggestion(text, options))
}

export const sizeOf = (type: AttributeType): number => (type.startsWith('vec') ? Number(type[3]) : 1)

export const isNumeric = (type: AttributeType): boolean => type === 'float' || type === 'int' || sizeOf(type) > 1

function readUnbounded(text: string, { type, options }: Kind): AttributeValue | Refusal {
  switch (type) {
    case 'float':
      return readNumber(text)
    case 'int':
      return readInteger(text)
    case 'bool':
      return readBool(text) ?? refuse('true, false, yes, no, 1 or 0', text)
    case 'string':
      return text
    case 'enum':
      return options ? readOption(text, options) : text
    case 'color':
      return readColor(text)
    case 'ref':
      return text.normalize() || null
    default:
      return readVector(text, [sizeOf(type)])
  }
}

export function readValue(text: string, kind: Kind): AttributeValue | Refusal {
  const value = readUnbounded(text, kind)
  const { min, max } = kind
  if (value instanceof Refusal || (min === undefined && max === undefined)) return value
  if ([value].flat().every((number) => number === clamp(Number(number), kind))) return value
  const range = min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `from ${min} to ${max}`
  return new Refusal(`is out of range: it must be ${range}, but is ${textOf(value)}.`)
}

const clamp = (number: number, { min = number, max = Math.max(min, number) }: Kind): number =>
  Math.min(max, Math.max(min, number))

/** Multiplies a number or a vector, and brings it into the kind's range. */
export function scaled(value: AttributeValue, factor: number, kind: Kind): AttributeValue {
  const scale = (number: number) => {
    const product = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, number * factor))
    return clamp(kind.type === 'int' ? Math.round(product) : product, kind) + 0
  }
  return typeof value === 'number' ? scale(value) : Array.isArray(value) ? value.map(scale) : value
}

/** What `readValue` reads back as the same value. */
export const textOf = (value: AttributeValue): string => (Array.isArray(value) ? value.join(' ') : String(value ?? ''))

export function defaultOf(kind: Kind): AttributeValue {
  const { type } = kind
  if (isNumeric(type)) return scaled(sizeOf(type) > 1 ? Array(sizeOf(type)).fill(0) : 0, 1, kind)
  return type === 'bool' ? false : type === 'color' ? '#ffffff' : type === 'ref' ? null : (kind.options?.[0] ?? '')
}

/** For an attribute whose type no file states. */
export function guessType(text: string): AttributeType {
  const guesses = ['float', 'bool', 'vec2', 'vec3', 'vec4', 'color'] as const
  // With a comma, it could as well be a decimal as a vector.
  if (/^[^\s,]*,[^\s,]*$/.test(text)) return 'string'
  return guesses.find((type) => !(readUnbounded(text, { type }) instanceof Refusal)) ?? 'string'
}
