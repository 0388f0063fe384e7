import { type Component, columnsOf, stringOf, type World } from '@farfield/soa'

/** By path, straight from the columns. Handles are left out, since they name whoever is live. */
export function valuesOn(world: World, entity: number, component: Component): Record<string, unknown> {
  const values: Record<string, unknown> = {}
  const columns = columnsOf(world, component) as Record<string, number[] & Record<string, number[]>>
  for (const [key, field] of Object.entries(component.fields)) {
    if (field.coordinates) for (const part of field.coordinates) values[`${key}.${part}`] = columns[key][part][entity]
    else if (typeof field.default === 'string' && !('options' in field))
      values[key] = stringOf(world, columns[key][entity])
    else if (!field.holdsHandles) values[key] = columns[key][entity]
  }
  return values
}

/** The same for a component of bitecs's own, which is a column or an object of them. */
export function plainValuesOn(term: object, entity: number, path = ''): Record<string, unknown> {
  if (Array.isArray(term) || ArrayBuffer.isView(term)) return { [path || 'value']: (term as unknown[])[entity] }
  const columns = Object.entries(term).filter(([, column]) => typeof column === 'object' && column)
  return Object.assign(
    {},
    ...columns.map(([key, column]) => plainValuesOn(column, entity, path ? `${path}.${key}` : key)),
  )
}
