import type { SavedData, SavedValue } from '@farfield/base'
import { parseAddress } from '../address'
import type { Sent } from '../effects'
import { AWAY, DEAD, RETIRED } from '../nodes/roster'
import type { Realm } from '../realm'
import { type Birthplace, keyAt, leafAt } from '../roots'

const MARKS: Record<string, number> = { dead: DEAD, away: AWAY, retired: RETIRED }

const readAddress = ({ roots, tree }: Realm, key: SavedValue): Birthplace =>
  tree.checkBorn(roots.birthplaceAt(parseAddress(key.text())))

export function readEffect(realm: Realm, saved: SavedValue): Sent {
  const [key, name, amount] = saved.list(3)
  const birthplace = readAddress(realm, key)
  const effect = realm.effects.named(leafAt(birthplace), name.text()) ?? name.refuse("one of the population's effects")
  return { birthplace, effect, amount: amount.number() }
}

export function saveAbsentees({ absentees, hasOverdue }: Realm): SavedData {
  const { resets, bytes, hash, marks, orphans, created, effects, awaited } = absentees
  const nameOf = (mark: number): string => Object.keys(MARKS).find((name) => MARKS[name] === mark) as string
  return {
    resets,
    bytes,
    hash,
    hasOverdue,
    marks: [...marks].map(([key, { mark }]) => [key, nameOf(mark)]),
    orphans: [...orphans],
    created: Object.fromEntries(created),
    effects: effects.map(({ key, effect, amount }) => [key, effect.name, amount]),
    ...(awaited.size > 0 && { awaited: [...awaited] }),
  }
}

export function loadAbsentees(realm: Realm, saved: SavedValue): void {
  const { absentees } = realm
  absentees.clear()
  absentees.resets = saved.get('resets').integer(0, Number.MAX_SAFE_INTEGER)
  absentees.bytes = saved.get('bytes').integer(0, Number.MAX_SAFE_INTEGER)
  absentees.hash = saved.get('hash').integer(0, 0xffffffff)
  realm.hasOverdue = saved.get('hasOverdue').flag()
  for (const entry of saved.get('marks').list()) {
    const [key, name] = entry.list(2)
    const mark = Object.hasOwn(MARKS, name.text()) ? MARKS[name.text()] : name.refuse('dead, away or retired')
    absentees.marks.set(key.text(), { mark, isPart: readAddress(realm, key).part >= 0 })
  }
  for (const key of saved.get('orphans').list()) absentees.orphans.add(keyAt(readAddress(realm, key)))
  for (const key of saved.has('awaited') ? saved.get('awaited').list() : [])
    absentees.awaited.add(keyAt(readAddress(realm, key)))
  const created = saved.get('created')
  for (const name of created.keys()) absentees.created.set(name, created.get(name).column(Uint8Array).slice())
  absentees.effects = saved
    .get('effects')
    .list()
    .map((sent) => readEffect(realm, sent))
    .map(({ birthplace, effect, amount }) => ({ key: keyAt(birthplace), effect, amount }))
}
