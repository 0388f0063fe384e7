import { FarfieldError } from '@farfield/base'
import { nameOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP } from '../address/spans'
import { PRESENT, type Stored } from '../record/record'
import type { Entry } from './transcode'

/** Refuses records in which a leaf is inside one that has no record among them, or inside itself. */
export function checkCarriers(
  inside: readonly Entry[],
  roots: Roots,
  recordOf: (origin: Origin) => Stored | null | undefined,
): void {
  const outside = new Set<number>()
  for (const [origin, record] of inside) {
    const passed = new Set([roots.referenceAt(origin)])
    for (
      let inner: Stored | null | undefined = record;
      inner && !inner.course && inner.parent >= 0 && !outside.has(inner.parent);
    ) {
      const carrier = roots.decode(inner.parent)
      const isCircle = passed.has(inner.parent)
      passed.add(inner.parent)
      inner = carrier.part === GROUP ? null : recordOf(carrier)
      if (isCircle || inner?.fate !== PRESENT || inner.epoch !== carrier.epoch)
        throw new FarfieldError(`${nameOf(origin)} is in something that is gone, or in itself.`)
    }
    for (const reference of passed) outside.add(reference)
  }
}
