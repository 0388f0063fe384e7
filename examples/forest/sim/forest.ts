import { bakeProxies } from '@farfield/assets/proxies'
import { checkInteger } from '@farfield/base'
import { createProxyWalk } from '@farfield/spatial'
import { createFlight } from './flight'
import { createLand } from './land'
import { FADE, NearLevels } from './near-levels'
import { plant } from './planting'

export interface ForestOptions {
  seed?: number
  /** Trees and rocks. The island grows with them, so the wood is as dense at any size. */
  size?: number
  onProgress?: (share: number) => void
}

export type Forest = Awaited<ReturnType<typeof createForest>>

const MOST_THINGS = 10_000_000
const SQUARE_METRES_EACH = 90

export async function createForest({ seed = 1, size = 1_000_000, onProgress }: ForestOptions = {}) {
  checkInteger('The size', size, 1, MOST_THINGS)
  checkInteger('The seed', seed, 0, Number.MAX_SAFE_INTEGER)
  const land = createLand(seed, Math.max(100, Math.sqrt(size * SQUARE_METRES_EACH)))
  const kinds = await plant(seed, size, land, (share) => onProgress?.(share / 2))
  const proxies = await bakeProxies({ kinds, onProgress: (share) => onProgress?.(0.5 + share / 2) })
  const walk = createProxyWalk(proxies.tree, { fade: FADE })
  const lists = kinds.map((kind, index) => new NearLevels(kind, walk.things[index]))
  const { view, fly } = createFlight(land)
  const settings = {
    /** A proxy's error as a share of the view's height, so that a sharper screen costs no more draws. */
    error: 0.01,
    isCulled: true,
  }
  const pixels = (): number => settings.error * view.height

  /** Fills `walk.proxies` and `lists`, which are all that is drawn of the forest. */
  function look(now: number): void {
    walk.select(view, pixels(), settings.isCulled ? view : null, now)
    for (const list of lists) list.choose(view, now)
  }

  return { size, land, kinds, proxies, walk, lists, view, settings, pixels, fly, look }
}
