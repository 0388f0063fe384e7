import type { TrackScope } from '@farfield/spatial'
import type { Game } from '../sim'
import { PLAYER } from '../sim/cars'
import { poseOf } from './traffic'

const METRES_ACROSS = 900
const LEVEL_COLORS = ['#ff7ad9', '#ffd166', '#a9b8c9']

/** Draws the circuit from above, with the scope lit and each car in its level's colour. */
export function createMap(canvas: HTMLCanvasElement, game: Game, scope: TrackScope): () => void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const { sectors } = game.race.course
  const pose = { x: 0, z: 0, yaw: 0 }
  const scale = canvas.width / METRES_ACROSS
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2)
  pen.lineCap = 'round'

  function strokeRoad(isInScope: boolean): void {
    pen.beginPath()
    for (let sector = 0; sector < sectors.length; sector++) {
      if (scope.has(sector) !== isInScope) continue
      const { x, z, dx, dz, length } = sectors[sector]
      pen.moveTo(x, z)
      pen.lineTo(x + dx * length, z + dz * length)
    }
    pen.strokeStyle = isInScope ? '#00b4c8' : '#46525f'
    pen.lineWidth = isInScope ? 36 : 22
    pen.stroke()
  }

  return () => {
    pen.clearRect(-METRES_ACROSS, -METRES_ACROSS, 2 * METRES_ACROSS, 2 * METRES_ACROSS)
    strokeRoad(false)
    strokeRoad(true)
    pen.fillStyle = '#fff'
    pen.fillRect(sectors[0].x - 30, sectors[0].z - 4, 60, 8)
    for (let car = game.race.size; car-- > 0; ) {
      const { x, z } = poseOf(game, car, pose)
      pen.fillStyle = car === PLAYER ? '#fff' : LEVEL_COLORS[game.levels.level[car]]
      pen.beginPath()
      pen.arc(x, z, car === PLAYER ? 20 : 9, 0, 2 * Math.PI)
      pen.fill()
    }
  }
}
