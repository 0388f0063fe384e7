// The keys and the zoom buttons. Keys move the map, or in a fight and online the player, who also walks to where a finger taps.
import { element } from '../../../shared/page'
import type { Shell } from '../../../shared/shell'
import type { Input } from '../../sim'
import type { Place, Rig } from './rig'

const PIXELS_A_SECOND = 500
const ZOOM_STEP = 1.1

export function createSteering({ across, ahead, wasDown }: Shell, rig: Rig, player: Place) {
  let goal: Place | undefined
  element('closer').onclick = () => rig.zoom(-ZOOM_STEP)
  element('farther').onclick = () => rig.zoom(ZOOM_STEP)
  element('whole').onclick = () => rig.flyTo(() => ({ x: 0, z: 0 }), rig.farthest(), 0)

  return {
    isKeyed: (): boolean => across() !== 0 || ahead() !== 0,
    walkTo(place: Place | undefined): void {
      goal = place
    },
    read(dt: number, isOnFoot: boolean): Pick<Input, 'walk' | 'isStriking'> {
      const [right, up, isStriking] = [across(), ahead(), wasDown('Space')]
      const isKeyed = right !== 0 || up !== 0
      if (!isOnFoot || isKeyed || (goal && Math.hypot(goal.x - player.x, goal.z - player.z) < 0.7)) goal = undefined
      if (goal) return { walk: { x: goal.x - player.x, z: goal.z - player.z }, isStriking }
      const [sin, cos] = [Math.sin(rig.yaw), Math.cos(rig.yaw)]
      if (isOnFoot) return { walk: { x: right * cos - up * sin, z: -right * sin - up * cos }, isStriking }
      const [x, y, pixels] = [rig.width / 2, rig.height / 2, PIXELS_A_SECOND * Math.min(dt, 0.1)]
      if (isKeyed) rig.drag(x, y, x - right * pixels, y + up * pixels)
      return {}
    },
  }
}
