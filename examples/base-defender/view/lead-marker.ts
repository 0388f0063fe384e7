import { pixelsPerMetre, writeBasis } from '@farfield/base'
import type { Game } from '../sim'
import { Squadron } from '../sim/armada'
import { lead } from '../sim/input'
import { isThreat } from '../sim/rules'
import { type Sortie, secondsToPass } from '../sim/sortie'
import { TURRET } from '../sim/turret'

const RANGE = 1700
const MARGIN = 24

/** Shows where to aim at the raider that will strike soonest, or points the way to it from the screen's edge. */
export function createLeadMarker(marker: HTMLElement): (game: Game) => void {
  const pose = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, radius: 0 }
  const basis = new Float64Array(9)

  return ({ population, scheduler: { time }, view }) => {
    let target = null as Sortie | null
    population.visit(Squadron, TURRET, RANGE, time.displayed, (squadron) => {
      const seconds = secondsToPass(squadron.traits, time.displayed)
      const isSooner = !target || seconds < secondsToPass(target, time.displayed)
      if (isThreat(squadron, time.displayed) && seconds > 3 && isSooner) target = squadron.traits
    })
    marker.hidden = !target
    if (!target) return
    lead(target, time.displayed, pose)
    writeBasis(view, basis)
    const along = (axis: number): number =>
      basis[axis] * (pose.x - view.x) + basis[axis + 1] * (pose.y - view.y) + basis[axis + 2] * (pose.z - view.z)
    const pixels = pixelsPerMetre(view) / Math.max(-along(6), 1e-3)
    const [x, y] = [along(0) * pixels, -along(3) * pixels]
    const overshoot = Math.max(1, Math.abs(x) / (view.width / 2 - MARGIN), Math.abs(y) / (view.height / 2 - MARGIN))
    marker.classList.toggle('beyond', overshoot > 1)
    marker.style.left = `${view.width / 2 + x / overshoot}px`
    marker.style.top = `${view.height / 2 + y / overshoot}px`
  }
}
