import type { View } from '@farfield/base'
import type { Inspected } from '@farfield/devtools'
import { element } from '../../shared/page'
import type { Input } from '../sim'

/** What the page is showing: the house, a portal file, or a visit to a glTF level. */
export interface Mode {
  /** The page shows the parts of the HUD that have this class. */
  readonly name: 'house' | 'level' | 'visit'
  readonly inspected: Inspected & Record<string, unknown>
  frame(dt: number, input: Input): void
  /** Takes a click on the map. */
  pick(event: MouseEvent): void
  dispose?(): void
}

export function fitToScene(view: View): void {
  const sharpness = Math.min(devicePixelRatio, 2)
  view.width = Math.max(1, Math.round(element('scene').clientWidth * sharpness))
  view.height = Math.max(1, Math.round(element('scene').clientHeight * sharpness))
}
