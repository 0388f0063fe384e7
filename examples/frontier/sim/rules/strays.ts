import { createRegrouping, type Living } from '@farfield/living'
import { type Atlas, Band, OUTLAWS } from '../kinds'

/** Deserters band together as outlaws and make for the nearest village, and what is left of an army joins another. */
export const regroupStrays = ({ land }: Atlas, living: Living) =>
  createRegrouping(living.population, {
    kind: Band,
    within: 60,
    every: 5,
    mergeBelow: 10,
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
