// Extensions and regions lay their fields over others in the same way.
import { type FieldOutline, KINDS, RULE_KEYS, type RuleOutline } from './outline'
import { GuideError, unknownName } from './problems'

type Kind = (typeof KINDS)[number]
export type Fields = ReadonlyMap<string, FieldOutline>

export function kindOf(field: RuleOutline): Kind {
  const kind = KINDS.find((key) => field[key] !== undefined)
  if (kind) return kind
  throw new GuideError(field.path, 'A field needs "choose", "between", "integer", "value" or "guide".')
}

/** Throws if `rule` has a key that doesn't suit `field`, so a field's type is the same wherever it is generated. */
export function checkKeys(field: RuleOutline, rule: RuleOutline): void {
  const kind = kindOf(field)
  const extra = kind === 'choose' ? 'surprise' : kind === 'guide' && field.count ? 'count' : kind
  const stray = RULE_KEYS.find((key) => rule[key] !== undefined && key !== kind && key !== extra)
  if (!stray) return
  const what = kind === 'guide' && !field.count ? 'a "guide" field with no count' : `a "${kind}" field`
  throw new GuideError([...rule.path, stray], `This is ${what}, so it can't have "${stray}".`, true)
}

/** Throws if `rule` weighs an option that `field` doesn't declare. */
export function checkOptions(field: RuleOutline, rule: RuleOutline): void {
  for (const [name, { path }] of rule.choose ?? []) {
    if (!field.choose?.has(name)) throw unknownName(path, 'option', name, field.choose?.keys() ?? [])
  }
}

/** `under`, with each key that `over` has. */
export function replaceKeys(under: RuleOutline, over: RuleOutline): RuleOutline {
  checkKeys(under, over)
  return { ...under, ...Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined)) }
}

/** Weights merge by name and the upper cases come first. Other keys replace. */
export function layFields(lower: Fields, upper: Fields): Fields {
  const fields = new Map(lower)
  for (const [name, over] of upper) {
    const under = lower.get(name)
    checkKeys(under ?? over, over)
    fields.set(
      name,
      under
        ? {
            ...replaceKeys(under, over),
            choose: under.choose && new Map([...under.choose, ...(over.choose ?? [])]),
            cases: [...over.cases, ...under.cases],
          }
        : over,
    )
  }
  return fields
}

/** A region may add no field and no option, so a misspelt one is caught. */
export function layRegion(fields: Fields, region: Fields): Fields {
  for (const [name, over] of region) {
    const under = fields.get(name)
    if (!under) throw unknownName(over.path, 'field', name, fields.keys())
    checkKeys(under, over)
    checkOptions(under, over)
  }
  return layFields(fields, region)
}
