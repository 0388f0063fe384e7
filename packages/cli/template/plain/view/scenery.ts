import { modelOf } from './models'

export const GRASS = modelOf({ centre: [0, -1, 0], size: [2000, 2, 2000], color: [0.16, 0.36, 0.07] })

export const SHEPHERD = modelOf(
  { centre: [0, 0.9, 0], size: [0.9, 1.8, 0.7], color: [0.6, 0.05, 0.03] },
  { centre: [0, 2.1, 0], size: [0.6, 0.6, 0.6], color: [0.9, 0.55, 0.35] },
  { centre: [0, 2.45, 0], size: [1.2, 0.15, 1.2], color: [0.8, 0.6, 0.1] },
)
