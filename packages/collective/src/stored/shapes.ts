// An address is a path of slots, so it means the same leaf only while the kinds nest as they did.
import { FarfieldError, type SavedData, type SavedValue } from '@farfield/base'
import type { Roots } from '../address/roots'
import { isCollective, type Kind } from '../definitions/collective'

interface Shape {
  /** The kind of its members, or of its parts. */
  readonly holds: string | null
  /** Null for a leaf, since the number of its parts plays no part in their addresses. */
  readonly count: number | null
  readonly refills: boolean
}

const shapeOf = (kind: Kind): Shape =>
  isCollective(kind)
    ? { holds: kind.member.name, count: kind.count, refills: kind.refill !== undefined }
    : { holds: kind.parts?.kind.name ?? null, count: null, refills: false }

function describe({ holds, count, refills }: Shape): string {
  if (count === null) return holds === null ? 'a leaf with no parts' : `a leaf with parts of the kind ${holds}`
  return `a collective of ${count} ${holds}${refills ? ' that refills' : ''}`
}

/** What a save or a page must share with the game that loads it. `grid` is the chunks' axes and size, as in `xz 100`. */
export const saveWorldShape = (roots: Roots, grid: string | null): Record<string, SavedData> => ({
  seed: roots.seed,
  ...(roots.secrets && { secrets: roots.secrets.mark }),
  grid,
  shapes: Object.fromEntries([...roots.kinds].map(([name, kind]) => [name, { ...shapeOf(kind) }])),
})

/** Refuses what was saved in another world. */
export function checkWorld(roots: Roots, grid: string | null, saved: SavedValue): void {
  const { seed } = roots
  const savedSeed = saved.get('seed').number()
  if (savedSeed !== seed)
    throw new FarfieldError(`This save is of a world with the seed ${savedSeed}, but the game has ${seed}.`)
  if (saved.has('secrets') && roots.secrets && saved.get('secrets').value !== roots.secrets.mark)
    throw new FarfieldError("This save's secrets are from another secretKey. Give the host the same one each time.")
  const [was, now] = [saved.get('grid').value ?? null, grid].map((each) => JSON.stringify(each ?? 'none'))
  if (was !== now) throw new FarfieldError(`The chunks of this save are ${was}, but those of the game are ${now}.`)
  checkShapes(roots, saved.get('shapes'))
}

/** Kinds may come and go, a leaf may gain parts, and a collective may start to refill. */
function checkShapes({ kinds }: Roots, saved: SavedValue): void {
  for (const [name, kind] of kinds) {
    if (!saved.has(name)) continue
    const [holds, count, refills] = ['holds', 'count', 'refills'].map((key) => saved.get(name).get(key))
    const was: Shape = {
      holds: holds.value === null ? null : holds.text(),
      count: count.value === null ? null : count.number(),
      refills: refills.flag(),
    }
    const now = shapeOf(kind)
    if ((was.holds ?? now.holds) === now.holds && was.count === now.count && (now.refills || !was.refills)) continue
    throw new FarfieldError(
      `In this save, ${name} is ${describe(was)}, but in the game it is ${describe(now)}. Its addresses would name other leaves.`,
    )
  }
}
