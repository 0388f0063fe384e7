import { nthUniform, seedOf, streamOf } from '../seed'
import type { Constant, Range, Thing } from './definition'
import { INDEX, type Test } from './outline'
import type { Plan, Rule, Step } from './plan'
import { isSurprised, winnerOf } from './race'
import { type Birthplace, regionAt } from './regions'

/** A thing in the making. */
interface Scope {
  readonly thing: Thing
  readonly seed: number
  readonly index: number
  readonly parent: Scope | undefined
}

function passes({ up, field, among, min, max }: Test, own: Scope): boolean {
  let scope: Scope | undefined = own
  for (let i = 0; i < up; i++) scope = scope?.parent
  if (!scope) return false
  const value = field === INDEX ? scope.index : scope.thing[field]
  return among ? among.includes(value as Constant) : typeof value === 'number' && value >= min && value <= max
}

function ruleOf(step: Step, scope: Scope): Rule {
  for (const { tests, rule } of step.cases) {
    let passed = 0
    while (passed < tests.length && passes(tests[passed], scope)) passed++
    if (passed === tests.length) return rule
  }
  return step.rule
}

const integerIn = (range: Range, stream: number): number =>
  range[0] + Math.floor((range[1] - range[0] + 1) * nthUniform(stream, 0))

function generateField(step: Step, scope: Scope, place: Birthplace | undefined): Thing[string] {
  const rule = ruleOf(step, scope)
  const stream = streamOf(scope.seed, step.name)
  switch (rule.kind) {
    case 'choose': {
      const isEven = isSurprised(stream, rule.surprise)
      const race = isEven ? rule.surprises : rule.race
      return race.names[winnerOf(race, stream, isEven)]
    }
    case 'between':
      return rule.range[0] + (rule.range[1] - rule.range[0]) * nthUniform(stream, 0)
    case 'integer':
      return integerIn(rule.range, stream)
    case 'value':
      return rule.value
    case 'guide': {
      const { plan, count } = rule
      const nested = (index: number) => generate(plan, seedOf(scope.seed, step.name, index), place, index, scope)
      if (count === undefined) return nested(0)
      const length = typeof count === 'string' ? Number(scope.thing[count]) : integerIn(count, stream)
      const things: Thing[] = []
      for (let index = 0; index < length; index++) things.push(nested(index))
      return things
    }
  }
}

export function generate(plan: Plan, seed: number, place?: Birthplace, index = 0, parent?: Scope): Thing {
  const scope = { thing: { ...plan.blank }, seed, index, parent }
  for (const step of (regionAt(plan.regions, seed, place) ?? plan).steps) {
    scope.thing[step.name] = generateField(step, scope, place)
  }
  return scope.thing
}
