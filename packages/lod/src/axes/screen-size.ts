import type { Spheres } from '@farfield/base'
import { linkScreenSize } from './measure'
import type { AxisOptions } from './options'
import { createViewAxis, type ViewAxis } from './view-axis'

/** Measures each thing's diameter in pixels. A thing's `radius` must include its scale. */
export interface ScreenSizeAxis extends ViewAxis<Spheres> {}

/**
 * Creates an axis of each thing's diameter in pixels, were the view to face it, so that turning changes no level.
 * Higher is finer.
 */
export const createScreenSizeAxis = (options: AxisOptions): ScreenSizeAxis => createViewAxis(options, 0, linkScreenSize)
