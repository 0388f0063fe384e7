// Attributes that draw from a style guide.
import type { Thing } from '@farfield/memento/guide'
import type { Attribute, AttributeValue } from './library'
import { quote, suggestion } from './problems'
import { isNumeric, Refusal, readValue, scaled } from './values'

/** `orc.gear.weapon` is the guide `orc`, and a path of fields. */
export function splitGuide(text: string): { guide: string; path: string[] } {
  const [guide, ...path] = text.split('.')
  return { guide, path }
}

/** The attribute's value in a generated thing. */
export function drawnValue(attribute: Attribute, thing: Thing, path: readonly string[]): AttributeValue | Refusal {
  let found: Thing[string] = thing
  for (const field of path) {
    const holder: Thing = typeof found === 'object' && found && !Array.isArray(found) ? found : {}
    if (!Object.hasOwn(holder, field)) {
      return new Refusal(`draws from ${quote(field)}, which its guide lacks.${suggestion(field, Object.keys(holder))}`)
    }
    found = holder[field]
  }
  if (typeof found === 'object' && found) return new Refusal('must draw from one field of its guide, as in orc.height.')
  const { type, options, factor = 1 } = attribute
  const isNumber = typeof found === 'number' && (type === 'float' || type === 'int')
  const value = isNumber ? found : readValue(String(found ?? ''), { type, options })
  return value instanceof Refusal || !isNumeric(type) ? value : scaled(value, factor, attribute)
}
