import { createRegrouping, type Living } from '@farfield/living'
import { type Atlas, Band, OUTLAWS } from '../kinds'

/** Deserters band together as outlaws, and make for the nearest village. */
export const regroupStrays = ({ land }: Atlas, living: Living) =>
  createRegrouping(living.population, {
    kind: Band,
    within: 60,
    every: 5,
    // A merge waits for a step, so the length of a step would change what befalls armies that nobody has seen.
    mergeBelow: 0,
    sideOfLeaf: () => OUTLAWS,
    sideOfGroup: ({ kept }) => (kept.Errand.isPlayers ? null : kept.Banner.realm),
    kept: (realm) => ({ Banner: { realm: Number(realm) } }),
    onRegroup({ type, group }) {
      if (type !== 'gather' && type !== 'split') return
      living.change(group, Band, ({ kept: { Errand }, position }) => {
        Errand.home = Errand.goal = land.cellAt(position)
      })
    },
  })
