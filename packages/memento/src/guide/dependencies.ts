import { type Fields, kindOf } from './layers'
import { INDEX, type Test } from './outline'
import { GuideError, type Path, quote, show, suggest, unknownName } from './problems'

/** Throws unless `test` names one of `fields`, and could match it. */
export function checkTest({ path, field: name, among }: Test, fields: Fields): void {
  const field = fields.get(name)
  if (!field && name !== INDEX) throw unknownName(path, 'field', name, [...fields.keys(), INDEX])
  const kind = field ? kindOf(field) : 'integer'
  if (kind === 'guide') throw new GuideError(path, `${quote(name)} is nested, so a case can't test it.`)
  if (kind === 'choose' && !among) throw new GuideError(path, `${quote(name)} is a choice, so it has no bounds.`)
  for (const value of among ?? []) {
    if (field?.choose && !(typeof value === 'string' && field.choose.has(value))) {
      const hint = suggest(String(value), field.choose.keys())
      throw new GuideError(path, `${quote(name)} has no option ${show(value)}. ${hint}`)
    }
    if ((kind === 'between' || kind === 'integer') && typeof value !== 'number') {
      throw new GuideError(path, `${quote(name)} is a number, so it is never ${show(value)}.`)
    }
  }
}

export interface Dependent {
  readonly name: string
  readonly needs: readonly { readonly field: string; readonly path: Path }[]
}

/** Puts each after all that it needs. It keeps its own stack, since a chain may be thousands long. */
export function inDependencyOrder<T extends Dependent>(all: readonly T[]): T[] {
  const byName = new Map(all.map((item) => [item.name, item]))
  const done = new Set<T>()
  const started = new Set<T>()
  for (const first of all) {
    const stack = [{ item: first, next: 0 }]
    while (stack.length > 0) {
      const top = stack[stack.length - 1]
      started.add(top.item)
      const need = top.item.needs[top.next++]
      if (!need) {
        done.add(top.item)
        stack.pop()
        continue
      }
      const item = byName.get(need.field)
      if (!item || done.has(item)) continue
      if (started.has(item)) {
        const names = stack.map((entry) => entry.item.name)
        throw cycleError(need.path, 'Fields', [...names.slice(names.indexOf(item.name)), item.name])
      }
      stack.push({ item, next: 0 })
    }
  }
  return [...done]
}

export function cycleError(path: Path, what: string, names: readonly string[]): GuideError {
  const shown = names.length > 20 ? [...names.slice(0, 10), '…', ...names.slice(-10)] : names
  return new GuideError(path, `${what} depend on each other in a cycle: ${shown.map(quote).join(' → ')}.`)
}
