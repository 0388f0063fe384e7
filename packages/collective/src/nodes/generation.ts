import type { Kept } from '../leaf'
import type { Realm } from '../realm'
import { addressAt, type Birthplace, leafAt } from '../roots'
import { Roster } from './roster'

/** The fields that generation sets for one leaf, dead or alive, or null for a part that was never there. */
export function keptAtBirth(realm: Realm, birthplace: Birthplace): Partial<Kept> | null {
  const { root, index, epoch, part } = birthplace
  if (part < 0) {
    if (root.kinds.length === 0) return {}
    const group = realm.tree.holderEvenIfDead(root, index)
    return group.newbornAt(index - group.first, epoch).kept ?? {}
  }
  const { parts } = root.leaf
  if (!parts?.generate) return {}
  const carrier = {
    draw: root.drawAt(root.pathTo(index), epoch),
    kept: generatedAt(realm, { ...birthplace, part: -1 }),
  }
  return parts.generate(root.drawAt(addressAt(birthplace).path, epoch), part, carrier as never) as Partial<Kept> | null
}

/** All of a leaf's kept values as it was born. */
export function generatedAt(realm: Realm, birthplace: Birthplace): Kept {
  const species = realm.speciesOf(leafAt(birthplace))
  const roster = new Roster(new Uint8Array(1), species.names.length)
  species.generate(roster, 0, keptAtBirth(realm, birthplace) ?? {})
  return species.generatedOf(roster, 0)
}
