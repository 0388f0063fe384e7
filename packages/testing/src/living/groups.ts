import type { Group, Reference } from '@farfield/collective'
import type { Living, LivingKind } from '@farfield/living'

export function listGroups(living: Living, kind: LivingKind): Reference[] {
  const all = living
    .rollsOf(kind)
    .flatMap(({ rows, referenceAt }) => Array.from({ length: rows }, (_, row) => referenceAt(row)))
  return all.filter((group) => group !== -1)
}

export const nameGroup = ({ population }: Living, kind: LivingKind, group: Reference): string =>
  `${kind.name} ${population.textOf(group)}`

/** What rules may read of each settlement and party, by its name. */
export function groupsOf(living: Living): Map<string, Record<string, unknown>> {
  const { population } = living
  const entries = living.kinds.flatMap((kind) =>
    listGroups(living, kind).map((reference): [string, Record<string, unknown>] => {
      const group = population.group(reference) as Group
      const { position, route } = living.inspect(reference) ?? {}
      const members = group.members().map((member) => population.textOf(living.birthOf(member)))
      const state = { living: group.living, kept: group.kept, position, route, members: members.sort() }
      return [nameGroup(living, kind, reference), state]
    }),
  )
  return new Map(entries)
}
