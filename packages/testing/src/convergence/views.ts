// A thing as flat data that means the same in every process: references differ, so they are given as addresses.
import type { Point } from '@farfield/base'
import type { Collective, Group, Kept, Leaf, Population, Reference, Snapshot } from '@farfield/collective'
import type { Protocol } from '@farfield/net'
import type { Field } from '@farfield/soa'

type Kind = Leaf | Collective

export type Flat = Record<string, unknown>

export interface View {
  readonly kind: Kind
  readonly values: Flat
  readonly position: Point
}

export const gapOf = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))

const fieldsByKind = /* @__PURE__ */ new WeakMap<Kind, Map<string, Field>>()

function fieldsOf(kind: Kind): Map<string, Field> {
  if (!fieldsByKind.has(kind)) {
    const entries = kind.components.flatMap((part) =>
      Object.entries('fields' in part ? part.fields : {}).map(([key, field]): [string, Field] => [
        part === kind.kept ? key : `${part.name}.${key}`,
        field,
      ]),
    )
    fieldsByKind.set(kind, new Map(entries))
  }
  return fieldsByKind.get(kind) as Map<string, Field>
}

const addressOf = (population: Population, reference: Reference | null): string | null =>
  reference === null || reference < 0 ? null : population.textOf(reference)

function flatten(population: Population, kind: Kind, kept: Kept, prefix = '', flat: Flat = {}): Flat {
  for (const [key, value] of Object.entries(kept)) {
    const path = prefix + key
    const field = fieldsOf(kind).get(path)
    if (field?.standsFor === 'address' || field?.holdsHandles) flat[path] = addressOf(population, value as Reference)
    else if (!field && key === 'targets' && Array.isArray(value))
      flat[path] = value.map((target) => addressOf(population, target)).join()
    else if (typeof value === 'object' && value !== null) flatten(population, kind, value as Kept, `${path}.`, flat)
    else flat[path] = value
  }
  return flat
}

export function viewOfLeaf(population: Population, { kind, kept, group, carrier, position }: Snapshot): View {
  const values = flatten(population, kind, kept)
  values.collective = addressOf(population, group)
  values.carrier = addressOf(population, carrier)
  return { kind, values, position }
}

export function viewOfGroup(population: Population, group: Group, hasMembers: boolean): View {
  const { kind, kept, pose } = group
  const values = flatten(population, kind, kept)
  if (hasMembers) {
    values['count of members'] = group.living
    values['list of members'] = group.members().map(population.textOf).sort().join(', ')
  }
  return { kind, values, position: { x: pose.x, y: pose.y, z: pose.z } }
}

export const isSecret = ({ secrets }: Protocol, kind: Kind, path: string): boolean =>
  secrets.some((each) => each.kind === kind && each.paths.some((own) => path === own || path.startsWith(`${own}.`)))

/** Whether a value is its field's default. One whose field isn't known must be nothing at all. */
export function isBlank(kind: Kind, path: string, value: unknown): boolean {
  const fields = fieldsOf(kind)
  const end = path.lastIndexOf('.')
  const field = fields.get(path) ?? fields.get(path.slice(0, end))
  if (!field || value === null) return !value
  const blank = field.encode(field.default, path)[field.coordinates?.indexOf(path.slice(end + 1)) ?? 0]
  return value === blank || (typeof blank === 'number' && value === Math.fround(blank))
}

/** −1 if this process has never heard of it. */
export function lookUp(population: Population, address: string): Reference {
  try {
    return population.referenceTo(address)
  } catch {
    return -1
  }
}

/** Null for a collective too. */
export const leafAt = (population: Population, address: string): Snapshot | null => {
  const reference = lookUp(population, address)
  return reference < 0 ? null : population.inspect(reference)
}

export function leavesNear(population: Pick<Population, 'withinRadius'>, centre: Point, radius: number): Reference[] {
  const found: Reference[] = []
  population.withinRadius(centre, radius, found)
  return found
}
