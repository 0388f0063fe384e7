import type { Spheres } from '@farfield/base'
import { linkScreenSize } from './measure'
import type { AxisOptions } from './options'
import { createViewAxis, type ViewAxis } from './view-axis'

export interface ScreenSizeAxis extends ViewAxis<Spheres> {}

/** Each thing's diameter in pixels, were the view to face it. So turning changes no level. Higher is finer. */
export const createScreenSizeAxis = (options: AxisOptions): ScreenSizeAxis => createViewAxis(options, 0, linkScreenSize)
