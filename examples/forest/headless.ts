import { checkInteger, mixHash, sin } from '@farfield/base'
import type { Playthrough, Settings } from '../headless/playthrough'
import { createForest } from './sim'

const HERTZ = 60
/** The camera starts 0.2 radians nose down, so this flies level. */
const CIRCLING = { ahead: 1, right: 0, up: sin(0.2), yaw: 0.1 / HERTZ, pitch: 0 }

export async function playForest({ seed, size, budget = 0 }: Settings): Promise<Playthrough> {
  checkInteger('The budget', budget, 0, Number.MAX_SAFE_INTEGER)
  const forest = await createForest({ seed, size })
  let steps = 0
  let hash = 0
  return {
    budget,
    hertz: HERTZ,
    hash: () => hash >>> 0,
    step() {
      forest.fly(1 / HERTZ, CIRCLING)
      forest.look(++steps / HERTZ)
      hash = mixHash(hash, forest.walk.proxies.count)
      for (const { count } of forest.lists) hash = mixHash(hash, count)
    },
    // Nothing here is an entity, or ever changes.
    census: () => ({ total: forest.size, implicit: forest.size }),
  }
}
