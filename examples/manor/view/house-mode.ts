import { createView } from '@farfield/base'
import type { Renderer } from '@farfield/webgl2'
import { element, isChecked, show } from '../../shared/page'
import { createGame, createPlayer, createSight, FATES } from '../sim'
import { MOST_LOSS } from '../sim/music'
import { WALKER } from '../sim/walker'
import { COLORS, Plan } from './map'
import { fitToScene, type Mode } from './mode'
import { createScene } from './scene'

const SOUNDS = ['A waltz', 'Muffled', 'Silence']

export function createHouseMode(renderer: Renderer): Mode {
  const game = createGame()
  const { house, walker, music, doors, population } = game
  const visited = new Set<number>()
  const play = createPlayer(game)
  const sight = createSight(game)
  const scene = createScene(renderer, game)
  const centres = house.rooms.map(({ centre }) => centre)
  const plan = new Plan(centres)
  const camera = createView()
  const placeOf = {
    'music.levels': (i: number) => ({ ...centres[music.places[i]], y: 0 }),
  }

  function announce(room: number): void {
    visited.add(room)
    show('caption', house.rooms[room].name)
  }

  function drawMap(): void {
    const pen = plan.begin()
    for (const [id, { centre, half }] of house.rooms.entries()) {
      pen.fillStyle = COLORS[sight.fates[id]]
      pen.fillRect(centre.x - half.x + 0.5, centre.z - half.z + 0.5, half.x * 2 - 1, half.z * 2 - 1)
    }
    for (const [portal, { polygon }] of house.layout.portals.entries()) {
      pen.fillStyle = doors.shares[portal] > 0 ? '#a9b8c9' : '#000'
      pen.fillRect((polygon[0].x + polygon[2].x) / 2 - 0.6, (polygon[0].z + polygon[2].z) / 2 - 0.6, 1.2, 1.2)
    }
    pen.strokeStyle = COLORS[4]
    pen.lineWidth = 0.7
    pen.beginPath()
    const [west, east] = house.ends.map((room) => centres[room].x)
    pen.moveTo(west, 0)
    pen.bezierCurveTo(west, -4, east, -4, east, 0)
    pen.stroke()
    pen.font = '7px sans-serif'
    for (const [i, room] of music.places.entries()) {
      pen.fillStyle = music.levels.level[i] < 2 ? '#000' : '#a9b8c9'
      pen.fillText('♪', centres[room].x - 2, centres[room].z + 2.5)
    }
    pen.fillStyle = '#fff'
    for (const reference of population.observers[0].live()) {
      const at = population.inspect(reference)?.position
      if (at) pen.fillRect(at.x - 0.8, at.z - 0.8, 1.6, 1.6)
    }
    plan.markEye(walker.eye, walker.yaw)
  }

  function updatePanel(): void {
    for (const [fate, name] of FATES.entries())
      show(
        name,
        sight.fates.reduce((count, each) => count + Number(each === fate), 0),
      )
    show('nodes', `${sight.tally.hidden} / ${sight.tally.hidden + sight.tally.listed}`)
    show('awake', game.awake.count)
    const { live, total } = population.census()
    show('servants', `${live} / ${total}`)
    show('glasses', walker.glasses)
    show('visited', visited.size)
    element('hint').hidden = visited.size > 3
    show('triangles', scene.stats.triangles)
    show('sound', SOUNDS[Math.min(...music.levels.level.subarray(0, music.places.length))])
    element<HTMLMeterElement>('loudness').value = Math.max(0, MOST_LOSS - Math.min(...music.loss))
  }

  game.tracker.onEnter((id, room) => id === WALKER && announce(room))
  announce(walker.room)

  return {
    name: 'house',
    inspected: { ...game, sight, camera, placeOf },
    frame(dt, input) {
      const elapsed = isChecked('pause') ? 0 : dt
      if (!isChecked('autopilot')) game.step(elapsed, input)
      // A slow frame holds many steps, and the autopilot has to steer in each.
      else for (let left = elapsed; left > 0; left -= 1 / 60) game.step(Math.min(left, 1 / 60), play())
      fitToScene(Object.assign(camera, walker.eye))
      sight.look(camera)
      if (isChecked('culling')) scene.draw(camera, sight)
      else scene.drawAll(camera)
      drawMap()
      updatePanel()
    },
    pick: (event) => game.step(game.scheduler.time.dt, { room: plan.pick(event, centres) }),
  }
}
