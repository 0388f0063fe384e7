import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { element, show, startExample } from '../../shared/page'
import { createGame } from '../sim'
import { follow } from '../sim/spy'
import { keepToStreets } from '../sim/streets'
import { createControls } from './controls'
import { createMap } from './map'
import { updatePanel } from './panel'
import { createPeoplePainter } from './people'
import { createStallPainter, SKY } from './stalls'

const SAVE_KEY = 'farfield-bazaar'

startExample(() => {
  const canvas = element<HTMLCanvasElement>('scene')
  const renderer = createRenderer(canvas)
  const readInput = createControls(canvas, element('stick'))
  const drawStalls = createStallPainter()
  const drawPeople = createPeoplePainter()
  const drawMap = createMap(element('map'), element('legend'))
  const camera = createView()
  const shown = { x: 0, z: 0 }
  let seed = 1
  let game = createGame({ seed })

  /** A save that is refused leaves the current game running. */
  function start(nextSeed: number, bytes?: Uint8Array): void {
    let other = createGame({ seed: nextSeed })
    try {
      if (bytes) other.load(bytes)
      ;[game, other, seed] = [other, game, nextSeed]
    } finally {
      other.dispose()
    }
  }

  function onClick(id: string, act: () => string): void {
    element(id).addEventListener('click', () => {
      try {
        show('notice', act())
      } catch (error) {
        show('notice', `Couldn't ${id}: ${error instanceof Error ? error.message : error}`)
      }
    })
  }

  onClick('save', () => {
    const bytes = game.save()
    localStorage.setItem(SAVE_KEY, JSON.stringify({ seed, bytes: [...bytes] }))
    return `Saved in ${Math.ceil(bytes.length / 1000)} kB.`
  })
  onClick('load', () => {
    const saved = JSON.parse(localStorage.getItem(SAVE_KEY) ?? 'null')
    if (!saved) return 'Nothing is saved yet.'
    start(saved.seed, Uint8Array.from(saved.bytes))
    return 'Loaded.'
  })
  onClick('again', () => {
    start(seed + 1)
    return ''
  })

  addInspector(() => ({ ...game, camera }))
  startLoop((dt) => {
    const { spy, scheduler } = game
    game.step(dt, readInput(spy.yaw, dt))
    const lag = scheduler.time.displayed - scheduler.time.now
    shown.x = spy.x + spy.vx * lag
    shown.z = spy.z + spy.vz * lag
    keepToStreets(shown)

    // Logic sees CSS pixels, so that a sharper screen plays the same game.
    Object.assign(camera, game.view)
    camera.width *= Math.min(devicePixelRatio, 2)
    camera.height *= Math.min(devicePixelRatio, 2)
    follow(camera, shown.x, shown.z, spy.yaw)
    renderer.begin(camera, SKY)
    drawStalls(renderer, camera)
    drawPeople(renderer, game, camera, shown)
    renderer.end()
    drawMap(game)
    updatePanel(game)
  })
})
