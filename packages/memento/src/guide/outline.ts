// Checks the shape of a definition, which is as much as guide.schema.json can. plan.ts checks the names.
import type { Constant, Range } from './definition'
import type { Input } from './input'
import { GuideError, LIMITS, type Path } from './problems'
import type { Area } from './regions'

export const INDEX = '$index'

export interface Test {
  readonly path: Path
  /** How many parents up the field is. */
  readonly up: number
  readonly field: string
  /** Null where the bounds apply instead. */
  readonly among: readonly Constant[] | null
  readonly min: number
  readonly max: number
}

export interface RuleOutline {
  readonly path: Path
  readonly choose?: ReadonlyMap<string, { readonly weight: number; readonly path: Path }>
  readonly surprise?: number
  readonly between?: Range
  readonly integer?: Range
  readonly value?: Constant
  readonly guide?: Reference
  readonly count?: Range | { readonly field: string; readonly path: Path }
}

export interface FieldOutline extends RuleOutline {
  readonly cases: readonly (RuleOutline & { readonly tests: readonly Test[] })[]
}

export interface Outline {
  readonly base?: Reference
  readonly surprise?: number
  readonly fields: ReadonlyMap<string, FieldOutline>
  readonly regions: ReadonlyMap<string, { readonly area: Area; readonly fields: ReadonlyMap<string, FieldOutline> }>
}

/** Another guide, or its name in the same file. */
export interface Reference {
  readonly path: Path
  readonly to: Outline | Planned | string
}

/** A guide that was planned already. */
export abstract class Planned {
  /** Only plan.ts, which made it, looks inside. */
  abstract readonly plan: object
}

export const KINDS = ['choose', 'between', 'integer', 'value', 'guide'] as const
export const RULE_KEYS = [...KINDS, 'surprise', 'count'] as const

const readNumber = (input: Input): number => input.number()

function readWeights(input: Input): RuleOutline['choose'] {
  const entries = input.entries()
  if (entries.length === 0) input.fail('A choice needs at least one option.')
  return new Map(entries.map(([name, entry]) => [name, { weight: entry.weight(), path: entry.path }]))
}

const readCount = (input: Input): RuleOutline['count'] =>
  typeof input.value === 'string'
    ? { field: input.value, path: input.path }
    : input.span((end) => end.integer(0, LIMITS.values))

/** `within` holds the definitions around this one, which in code may include itself. */
function readReference(input: Input, within: readonly unknown[]): Reference {
  const { value, path } = input
  if (typeof value === 'string') return { path, to: value }
  if (!input.isObject) input.expected('a guide, or the name of one')
  if (within.includes(value)) input.fail('This guide contains itself, which is a cycle.')
  return { path, to: value instanceof Planned ? value : readOutline(input, within) }
}

function readRule(
  input: Input,
  keys: Partial<Record<(typeof RULE_KEYS)[number], Input>>,
  within: readonly unknown[],
): RuleOutline {
  const kinds = KINDS.filter((kind) => keys[kind])
  if (kinds.length > 1) input.fail(`This has both "${kinds[0]}" and "${kinds[1]}". Keep one.`)
  return {
    path: input.path,
    choose: keys.choose && readWeights(keys.choose),
    surprise: keys.surprise?.number(0, 1),
    between: keys.between?.range(readNumber),
    integer: keys.integer?.range((end) => end.integer(-0x80000000, 0x7fffffff)),
    value: keys.value?.constant(),
    guide: keys.guide && readReference(keys.guide, within),
    count: keys.count && readCount(keys.count),
  }
}

function readTest([key, input]: [string, Input]): Test {
  const field = key.replace(/^(parent\.)+/, '')
  const test = { path: input.path, up: (key.length - field.length) / 'parent.'.length, field, among: null }
  if (input.isObject) {
    const keys = input.keys('min', 'max')
    if (!keys.min && !keys.max) input.fail('Bounds need "min", "max" or both.')
    const min = keys.min?.number()
    return { ...test, min: min ?? Number.NEGATIVE_INFINITY, max: keys.max?.number(min) ?? Number.POSITIVE_INFINITY }
  }
  const among = (Array.isArray(input.value) ? input.items() : [input]).map((item) => item.constant())
  if (among.length === 0) input.fail('An empty list matches nothing. List at least one value.')
  return { ...test, among, min: 0, max: 0 }
}

function readField([name, input]: [string, Input], within: readonly unknown[]): [string, FieldOutline] {
  if (/^\$|\./.test(name)) throw new GuideError(input.path, `A field's name can't start with "$" or contain ".".`, true)
  const keys = input.keys(...RULE_KEYS, 'when')
  const cases = (keys.when?.items() ?? []).map((item) => {
    const caseKeys = item.keys(...RULE_KEYS, 'if')
    const tests = caseKeys.if?.entries().map(readTest) ?? item.fail('A case needs "if".')
    return { ...readRule(item, caseKeys, within), tests }
  })
  return [name, { ...readRule(input, keys, within), cases }]
}

export function readOutline(input: Input, outer: readonly unknown[] = []): Outline {
  if (outer.length >= LIMITS.depth) input.fail(`Guides may lie at most ${LIMITS.depth} deep.`)
  const within = [...outer, input.value]
  const readFields = (fields?: Input) => new Map(fields?.entries().map((entry) => readField(entry, within)))

  function readRegion(region: Input) {
    const keys = region.keys('x', 'y', 'z', 'radius', 'blend', 'weight', 'fields')
    const extents = (['x', 'y', 'z'] as const).flatMap((axis) => {
      const span = keys[axis]?.span(readNumber)
      return span ? [{ axis, min: span[0], max: span[1] }] : []
    })
    if (extents.length === 0) region.fail('A region needs "x", "y" or "z".')
    const radius = keys.radius?.number(0) ?? 0
    const area = { extents, radius, blend: keys.blend?.number(0) ?? 0, weight: keys.weight?.weight() ?? 1 }
    return { area, fields: readFields(keys.fields ?? region.fail('A region needs "fields".')) }
  }

  const keys = input.keys('description', 'extends', 'surprise', 'fields', 'regions')
  if (!keys.fields && !keys.extends) input.fail('A guide needs "fields" or "extends".')
  keys.description?.string()
  return {
    base: keys.extends && readReference(keys.extends, within),
    surprise: keys.surprise?.number(0, 1),
    fields: readFields(keys.fields),
    regions: new Map(keys.regions?.entries().map(([name, region]) => [name, readRegion(region)])),
  }
}
