// Lays one attribute's entry over what it inherits.
import { type AttributeEntry, placeOfKey } from '../files/document'
import type { Attribute, Kind, Origin } from '../library'
import { type Problems, quote, suggestion } from '../problems'
import {
  defaultOf,
  guessType,
  isNumeric,
  Refusal,
  readNumber,
  readValue,
  scaled,
  TYPES,
  textOf,
  typeNamed,
} from '../values'
import { checkWidth } from './effort'

export interface Layer {
  readonly origin: Origin
  readonly template?: string
}

export interface Setting {
  readonly entry: AttributeEntry
  /** Such as `Hinge.Speed`, for messages. */
  readonly label: string
  readonly layer: Layer
  readonly inherited: Attribute | undefined
  /** What other templates say that it is. */
  readonly known: Kind | undefined
  readonly isOpen: boolean
  readonly problems: Problems
}

const fail = ({ entry, label, problems }: Setting, key: string, cause: string): undefined =>
  problems.error(placeOfKey(entry, key), `${label} ${cause}`)

function numberAt(setting: Setting, key: 'min' | 'max' | 'multiply'): number | undefined {
  const text = setting.entry[key]
  const number = text === undefined ? undefined : readNumber(text)
  if (!(number instanceof Refusal)) return number
  return setting.problems.error(placeOfKey(setting.entry, key), `The ${key} of ${setting.label} ${number.cause}`)
}

/** What the entry itself says, over `base`. */
function statedKind(setting: Setting, base: Kind): Kind {
  const { entry } = setting
  const { type } = base
  const min = numberAt(setting, 'min') ?? base.min
  const max = numberAt(setting, 'max') ?? base.max
  if (type === 'enum') {
    const options = entry.options ?? base.options
    checkWidth(options?.length ?? 0, 'options', placeOfKey(entry, 'options'))
    if (options?.length) return { type, options }
    setting.problems.warn(entry.at, `${setting.label} is an enum with no options, so any text will do.`)
  }
  if (!isNumeric(type)) {
    if (min !== undefined || max !== undefined) setting.problems.warn(entry.at, `A ${type} has no min or max.`)
    return { type }
  }
  const [low, high] = type === 'int' ? [min && Math.ceil(min), max && Math.floor(max)] : [min, max]
  if (low === undefined || high === undefined || low <= high) return { type, min: low, max: high }
  return fail(setting, 'min', `has an empty range, from ${min} to ${max}.`) ?? { type }
}

const isSameKind = (a: Kind, b: Kind): boolean =>
  a.type === b.type && a.min === b.min && a.max === b.max && a.options?.join() === b.options?.join()

/** Undefined if no file says. */
function kindOf(setting: Setting): Kind | undefined {
  const { entry, inherited, layer, isOpen } = setting
  const declared = inherited?.text === undefined ? inherited : undefined
  const base = declared ?? setting.known
  const hasRange = entry.min !== undefined || entry.max !== undefined
  if (entry.type === undefined && !hasRange && !entry.options) return base
  const type = entry.type === undefined ? (base?.type ?? (entry.options ? 'enum' : 'float')) : typeNamed(entry.type)
  if (!type) {
    const hint = suggestion(entry.type ?? '', TYPES) || ` Use one of ${TYPES.join(', ')}.`
    return fail(setting, 'type', `has the unknown type ${quote(entry.type ?? '')}.${hint}`) ?? base
  }
  const stated = statedKind(setting, base?.type === type ? base : { type })
  if (!declared || isOpen || layer.origin === 'template' || isSameKind(stated, declared)) return stated
  setting.problems.warn(entry.at, `${setting.label} keeps its template's type (${declared.type}), range and options.`)
  return declared
}

function multiplied(setting: Setting, inherited: Attribute): Pick<Attribute, 'value' | 'text' | 'guide' | 'factor'> {
  if (!isNumeric(inherited.type)) fail(setting, 'multiply', `is a ${inherited.type}, so it can't be multiplied.`)
  const factor = numberAt(setting, 'multiply') ?? 1
  const value = scaled(inherited.value, factor, inherited)
  const { guide, text } = inherited
  return { value, text: text && textOf(value), guide, factor: guide ? (inherited.factor ?? 1) * factor : undefined }
}

/** Undefined if the entry multiplies what isn't there. */
export function layAttribute(setting: Setting): Attribute | undefined {
  const { entry, inherited, layer } = setting
  const name = inherited?.name ?? entry.name
  const source = {
    origin: layer.origin,
    template: layer.template ?? inherited?.template,
    inherited: layer.origin === 'override' ? inherited : undefined,
    at: entry.at,
  }
  if (entry.multiply !== undefined) {
    if (entry.value !== undefined || entry.guide) fail(setting, 'multiply', "can't both be set and be multiplied.")
    return inherited && { ...inherited, ...multiplied(setting, inherited), ...source }
  }
  const stated = kindOf(setting)
  if (entry.guide && !stated) fail(setting, 'guide', 'needs a type to draw from a guide.')
  const text = entry.value ?? (inherited && (inherited.text ?? textOf(inherited.value)))
  const { type, min, max, options }: Kind = stated ?? { type: guessType(text ?? '') }
  const kind = { type, min, max, options }
  const read = text === undefined ? defaultOf(kind) : readValue(text, kind)
  if (read instanceof Refusal) fail(setting, 'value', read.cause)
  const value = read instanceof Refusal ? defaultOf(kind) : read
  const guessed = stated ? undefined : (text ?? '')
  if (inherited && entry.value === undefined && !entry.guide) return { ...inherited, ...kind, value, text: guessed }
  // Spreads would be most of the time that a large map takes to resolve.
  const { origin, template, inherited: hidden, at } = source
  return {
    name,
    type,
    min,
    max,
    options,
    value,
    text: guessed,
    guide: entry.guide,
    origin,
    template,
    inherited: hidden,
    at,
  }
}
