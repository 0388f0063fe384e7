import type { Group } from '@farfield/collective'
import type { Game } from '../sim'
import { Squadron } from '../sim/armada'
import { isThreat } from '../sim/rules'
import type { Sortie } from '../sim/sortie'
import { TURRET } from '../sim/turret'

const RANGE = 5000

/** Blips come from the waves' closed-form paths, so most of them stand for aircraft that don't exist yet. */
export function createRadar(canvas: HTMLCanvasElement): (game: Game, yaw: number) => void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const scale = canvas.width / 2 / RANGE

  function disc(x: number, y: number, radius: number, from = 0, to = 2 * Math.PI): void {
    pen.beginPath()
    if (to - from < 6) pen.moveTo(x, y)
    pen.arc(x, y, radius, from, to)
  }

  return ({ population, scheduler: { time }, view }, yaw) => {
    const halfAngle = Math.atan((Math.tan(view.fieldOfView / 2) * view.width) / view.height)
    pen.reset()
    pen.translate(canvas.width / 2, canvas.height / 2)
    pen.lineWidth = 2
    pen.fillStyle = '#6dffb022'
    pen.strokeStyle = '#6dffb040'
    disc(0, 0, RANGE * scale, -Math.PI / 2 - halfAngle, -Math.PI / 2 + halfAngle)
    pen.fill()
    for (let ring = 1; ring <= 3; ring++) {
      disc(0, 0, (ring * RANGE * scale) / 3 - 1)
      pen.stroke()
    }
    pen.rotate(yaw)
    population.visit(Squadron, TURRET, RANGE, time.displayed, (squadron: Group<Sortie>) => {
      pen.fillStyle = pen.strokeStyle = isThreat(squadron, time.displayed) ? '#ff5a48' : '#7fe0ae'
      disc(squadron.pose.x * scale, squadron.pose.z * scale, 1.5 + (3.5 * squadron.living) / squadron.size)
      if (squadron.live > 0) pen.fill()
      else pen.stroke()
    })
  }
}
