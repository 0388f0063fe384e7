import type { Points } from '@farfield/base'
import { linkDistance } from './measure'
import type { AxisOptions } from './options'
import { createViewAxis, type ViewAxis } from './view-axis'

/** Measures the metres from the eye to each thing's centre. */
export interface DistanceAxis extends ViewAxis<Points> {}

/** Creates an axis of metres from the eye to each thing's centre. Lower is finer. */
export const createDistanceAxis = (options: AxisOptions): DistanceAxis =>
  createViewAxis(options, Number.POSITIVE_INFINITY, linkDistance)
