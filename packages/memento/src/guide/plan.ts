// Resolves the names in an outline, and turns it into steps that generate.ts only has to follow.
import { seedOf } from '../seed'
import type { Constant, Range, Thing } from './definition'
import { checkTest, cycleError, type Dependent, inDependencyOrder } from './dependencies'
import { checkOptions, type Fields, kindOf, layFields, layRegion, replaceKeys } from './layers'
import { type FieldOutline, type Outline, Planned, type Reference, type RuleOutline, type Test } from './outline'
import { GuideError, LIMITS, type Path, quote, unknownName } from './problems'
import { createRace, type Race } from './race'
import type { Area, Region } from './regions'

export type Rule =
  | { readonly kind: 'choose'; readonly race: Race; readonly surprise: number; readonly surprises: Race }
  | { readonly kind: 'between' | 'integer'; readonly range: Range }
  | { readonly kind: 'value'; readonly value: Constant }
  | { readonly kind: 'guide'; readonly plan: Plan; readonly count: Range | string | undefined }

export interface Step extends Dependent {
  readonly rule: Rule
  readonly cases: readonly { readonly tests: readonly Test[]; readonly rule: Rule }[]
}

export interface Plan {
  readonly fields: Fields
  readonly surprise: number
  /** Every field, in the order written. A copy of it keeps `__proto__` as plain data. */
  readonly blank: Thing
  readonly steps: readonly Step[]
  /** Sorted by name. */
  readonly regions: readonly (Region & { readonly steps: readonly Step[] })[]
  readonly regionOutlines: Outline['regions']
  /** Tests of the things around this one, with how far up each still reaches. Whoever nests it checks them. */
  readonly outerTests: readonly (readonly [Test, number])[]
  /** The most values that one thing can hold. */
  readonly size: number
  readonly depth: number
}

/** What is gathered while one guide is planned. */
interface Draft {
  readonly surprise: number
  readonly outerTests: Map<Test, Set<number>>
  size: number
  depth: number
}

const tooDeep = (path: Path) => new GuideError(path, `Guides may lie at most ${LIMITS.depth} deep.`)

function raceOf({ choose, path }: RuleOutline): Race {
  const race = createRace([...(choose ?? [])].map(([name, { weight }]) => [name, weight]))
  const at = [...path, 'choose']
  if (race.names.length === 0) throw new GuideError(at, 'Every weight is 0. At least one must be above 0.')
  if (choose && choose.size > LIMITS.options) {
    throw new GuideError(at, `A choice may have ${LIMITS.options} options, but this has ${choose.size}.`)
  }
  checkDistinct(race.names, at)
  return race
}

/** Two names with one hash would run the same race, and the lighter would never win. */
function checkDistinct(names: readonly string[], path: Path): void {
  const byKey = new Map<number, string>()
  for (const name of names) {
    const twin = byKey.get(seedOf(name))
    if (twin) throw new GuideError(path, `${quote(twin)} and ${quote(name)} have the same hash. Rename one.`)
    byKey.set(seedOf(name), name)
  }
}

function mostOf({ count }: RuleOutline, fields: Fields): number {
  if (!count) return 1
  if (!('field' in count)) return count[1]
  const field = fields.get(count.field)
  if (!field) throw unknownName(count.path, 'field', count.field, fields.keys())
  const ranges = [field, ...field.cases].flatMap(({ integer }) => (integer ? [integer] : []))
  if (!field.integer || ranges.some(([min]) => min < 0)) {
    throw new GuideError(count.path, `To be a count, ${quote(count.field)} must be an "integer" that is never below 0.`)
  }
  return ranges.reduce((most, [, max]) => Math.max(most, max), 0)
}

/** Plans guides that may refer to those in `named`. Each is planned once, however often it is used. */
export class Planner {
  private readonly plans = new Map<Outline, Plan>()
  private readonly open: Reference['to'][] = []
  private rules = 0

  constructor(private readonly named: ReadonlyMap<string, Outline> = new Map()) {}

  plan({ to, path }: Reference): Plan {
    if (to instanceof Planned) return to.plan as Plan
    const outline = typeof to === 'string' ? this.named.get(to) : to
    if (!outline) throw unknownName(path, 'guide', String(to), this.named.keys())
    let plan = this.plans.get(outline)
    if (plan) return plan
    if (typeof to === 'string' && this.open.includes(to)) {
      const names = this.open.slice(this.open.indexOf(to)).filter((other) => typeof other === 'string')
      throw cycleError(path, 'Guides', [...names, to])
    }
    if (this.open.push(to) > LIMITS.depth) throw tooDeep(path)
    plan = this.planOutline(outline, path)
    if (plan.depth > LIMITS.depth) throw tooDeep(path)
    this.open.pop()
    this.plans.set(outline, plan)
    return plan
  }

  private spend(rules: number, path: Path): void {
    this.rules += rules
    if (this.rules <= LIMITS.rules) return
    throw new GuideError(path, `With regions and extensions written out, there are over ${LIMITS.rules} rules.`)
  }

  private planOutline(outline: Outline, path: Path): Plan {
    const base = outline.base && this.plan(outline.base)
    const fields = layFields(base?.fields ?? new Map(), outline.fields)
    const surprise = outline.surprise ?? base?.surprise ?? 0
    const draft: Draft = { surprise, outerTests: new Map(), size: 1, depth: (base?.depth ?? 0) + 1 }
    const steps = this.planSteps(fields, draft)
    const regionOutlines = new Map([...(base?.regionOutlines ?? []), ...outline.regions])
    this.spend(regionOutlines.size, path)
    checkDistinct([...regionOutlines.keys()], [...path, 'regions'])
    const planRegion = (name: string, area: Area, own: Fields) => ({
      key: seedOf(name),
      area,
      steps: this.planSteps(layRegion(fields, own), draft),
    })
    const regions = [...regionOutlines]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, region]) => planRegion(name, region.area, region.fields))
    return {
      ...draft,
      fields,
      steps,
      regions,
      regionOutlines,
      blank: Object.fromEntries([...fields.keys()].map((name) => [name, null])),
      outerTests: [...draft.outerTests].flatMap(([test, ups]) => [...ups].map((up) => [test, up] as const)),
    }
  }

  private planSteps(fields: Fields, draft: Draft): Step[] {
    let size = 1
    const steps = [...fields].map(([name, field]) => {
      const step = this.planStep(name, field, fields, draft)
      size += step.size
      if (size <= LIMITS.values) return step
      throw new GuideError(field.path, `One thing could hold over ${LIMITS.values} values. Lower the counts.`)
    })
    draft.size = Math.max(draft.size, size)
    return inDependencyOrder(steps)
  }

  private planStep(name: string, field: FieldOutline, fields: Fields, draft: Draft): Step & { size: number } {
    const kind = kindOf(field)
    const needs: Dependent['needs'][number][] = []
    let size = 1

    const follow = (test: Test, up: number): void => {
      this.spend(test.among?.length ?? 1, test.path)
      if (up > 0) {
        draft.outerTests.set(test, (draft.outerTests.get(test) ?? new Set<number>()).add(up))
      } else {
        checkTest(test, fields)
        needs.push(test)
      }
    }

    const planRule = (rule: RuleOutline, surprises?: Race): Rule => {
      this.spend(1 + (rule.choose?.size ?? 0), rule.path)
      const { between, integer, guide, count } = rule
      if (kind === 'choose') {
        const race = raceOf(rule)
        return { kind, race, surprise: rule.surprise ?? draft.surprise, surprises: surprises ?? race }
      }
      if (between) return { kind: 'between', range: between }
      if (integer) return { kind: 'integer', range: integer }
      if (!guide) return { kind: 'value', value: rule.value ?? null }
      const plan = this.plan(guide)
      for (const [test, up] of plan.outerTests) follow(test, up - 1)
      if (count && 'field' in count) {
        this.spend(fields.get(count.field)?.cases.length ?? 0, count.path)
        needs.push(count)
      }
      size = Math.max(size, mostOf(rule, fields) * plan.size)
      draft.depth = Math.max(draft.depth, plan.depth + 1)
      return { kind: 'guide', plan, count: count && 'field' in count ? count.field : count }
    }

    const rule = planRule(field)
    const cases = field.cases.map((own) => {
      const merged = replaceKeys(field, own)
      checkOptions(field, own)
      for (const test of own.tests) follow(test, test.up)
      return { tests: own.tests, rule: planRule(merged, rule.kind === 'choose' ? rule.race : undefined) }
    })
    return { name, needs, rule, cases, size }
  }
}
