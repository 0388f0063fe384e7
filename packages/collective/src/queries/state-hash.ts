// Hashes go by addresses and names. Entity ids, references' numbers, caches and paging play no part.
import { hashBytes } from '@farfield/base'
import { kindOf, nameOf, type Origin } from '../address/root'
import type { Core } from '../core'
import { ByteWriter, type Value } from '../record/bytes'
import { isSame } from '../record/cell'
import type { Layout } from '../record/layout'
import { type Changes, ELSEWHERE, isBlank, type Stored } from '../record/record'

const writer = /* @__PURE__ */ new ByteWriter()

export function hashValues(values: Iterable<Value>): number {
  writer.length = 0
  for (const value of values) writer.value(0, value)
  return hashBytes(writer.bytes.subarray(0, writer.length))
}

const linkAsText = ({ roots }: Core, link: number): string => (link < 0 ? String(link) : nameOf(roots.decode(link)))

/** A sum, so that the order in which a kind met its components makes no difference. */
function hashChanges(core: Core, { cells }: Layout, changes: Changes | null): number {
  let sum = 0
  changes?.forEach((value, i) => {
    if (value === undefined) return
    const { type, component, field } = cells[i]
    const isLink = type === 'reference' || type === 'handle' || type === 'relation'
    const values = isLink ? [value as number].flat().map((link) => linkAsText(core, link)) : [value]
    sum = (sum + hashValues([component, field, ...values])) >>> 0
  })
  return sum
}

export function hashRecord(core: Core, origin: Origin, record: Stored): number {
  const { fate, isTouched, parent, course, changes } = record
  if (fate === ELSEWHERE || isBlank({ ...record, since: Number.NaN })) return 0
  const changed = hashChanges(core, core.records.layoutOf(kindOf(origin)), changes)
  return hashValues([nameOf(origin), fate, isTouched, linkAsText(core, parent), course ?? [], changed])
}

/** Of what is in memory. It is a sum, to which pages add their share. */
export function hashState(core: Core): number {
  const { records, leaves, placement, columns } = core
  const motion = [placement.position, placement.velocity, placement.deviation].flatMap((each) => Object.values(each))
  let hash = core.roots.tender?.hash() ?? 0
  for (const [origin] of records.listAll())
    hash = (hash + hashRecord(core, origin, records.read(origin) as Stored)) >>> 0
  for (const member of leaves.pinned) hash = (hash + hashValues([nameOf(member), member.pins])) >>> 0
  for (const member of leaves.live) {
    const { layout, entity, generated } = member
    const values = columns.read(member)
    const changed = hashChanges(
      core,
      layout,
      values.map((value, i) => (isSame(value, generated[i] ?? layout.initial[i]) ? undefined : value)),
    )
    hash = (hash + hashValues([nameOf(member), motion.map((column) => column[entity]), changed])) >>> 0
  }
  return hash
}
