// How two processes, or one before and after an update, know that they mean the same things.
import type { Json, SavedValue } from '@farfield/base'
import { hasSlot } from '../address/root'
import { GROUP } from '../address/spans'
import type { Core } from '../core'
import type { Kind } from '../definitions/collective'
import { createPose } from '../definitions/pose'
import { ELSEWHERE, PRESENT } from '../record/record'
import type { Inside } from '../saves/state'
import { findComponent } from '../stored/catalogue'
import { type Migration, upgradeBy } from '../stored/migration'
import { isLinkType, saveLayout } from '../stored/schema'
import { saveWorldShape } from '../stored/shapes'
import { checkChanges, checkRecord, schemasOf } from '../stored/transcode'
import type { Dialect } from './sharing'

const SAMPLED_AT = 100

const textOf = (data: unknown): string =>
  JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? String(value) : value))

/** A few generated leaves, so that most changes to a generator are noticed even if its version wasn't raised. */
function sampleOf({ core, firstRoots, pager }: Inside): unknown {
  const { roots, groups, generation, poses, records } = core
  const chunked = pager?.grid.roots.map((kind) => ({ kind, at: pager.grid.axes.map(() => 0) })) ?? []
  return [...firstRoots, ...chunked].map(({ kind, at }) => {
    const root = roots.rootAt(kind.name, at)
    const { cells, declared } = records.layoutOf(root.leaf)
    return [0, 0.37, 0.999].map((share) => {
      const index = Math.floor(share * root.size)
      const home = groups.holderOf(root, index)
      const pose = createPose()
      try {
        const born = generation.bornIn(home, index - home.first, 0)
        home.kind.advance?.(home.traits, SAMPLED_AT, pose)
        const values = born.values.filter((_, cell) => cell < declared && !isLinkType(cells[cell].type))
        return [root.size, home.origin, pose, values, { ...poses.walk(home, index, born, SAMPLED_AT) }]
      } catch {
        // Whoever first meets that leaf is told.
        return null
      }
    })
  })
}

export function likenessOf(inside: Inside): Record<string, string> {
  const { roots, records } = inside.core
  const { seed, grid, shapes } = saveWorldShape(roots, inside.pager?.grid.name ?? null)
  const kinds = [...roots.kinds.values()].sort((a, b) => (a.name < b.name ? -1 : 1))
  const describe = (kind: Kind): string => {
    const layout = records.layoutOf(kind)
    return textOf([
      (shapes as Record<string, Json>)[kind.name],
      (saveLayout(layout).cells as Json[]).slice(0, layout.declared),
    ])
  }
  return {
    seed: String(seed),
    'list of kinds': textOf([grid, kinds.map(({ name }) => name)]),
    ...Object.fromEntries(kinds.map((kind) => [`kind "${kind.name}"`, describe(kind)])),
    'generated world': textOf(sampleOf(inside)),
  }
}

export const saveKinds = ({ records }: Core, kinds: Iterable<Kind>): Json =>
  Object.fromEntries([...kinds].map((kind) => [kind.name, saveLayout(records.layoutOf(kind))])) as Json

export function dialectOf(core: Core, kinds: SavedValue, migrations: readonly Migration[]): Dialect {
  const { roots, records } = core
  const upgrade = upgradeBy(migrations)
  const schemaOf = schemasOf(kinds, records.layoutOf, {
    roots,
    upgrade,
    findComponent: (name) => findComponent(core, name),
  })
  return {
    dropped: upgrade.dropped,
    cellsOf: (kind) => schemaOf(kind).cells,
    convert(state) {
      const origin = roots.decode(state.reference)
      const key = hasSlot(origin) ? { ...origin, epoch: 0 } : origin
      if (!state.tended && state.fate !== ELSEWHERE) checkRecord(key, { ...state, epoch: origin.epoch }, roots)
      if (state.fate === PRESENT && (origin.part !== GROUP || state.changes))
        state.changes = schemaOf(state.kind).convert(state.changes, origin)
      checkChanges(state.changes, records.layoutOf(state.kind), roots)
    },
  }
}
