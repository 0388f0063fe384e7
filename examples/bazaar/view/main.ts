import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { element, messageOf, startExample, tell } from '../../shared/page'
import { createShell, toUnit } from '../../shared/shell'
import { createGame, type Input } from '../sim'
import { follow } from '../sim/spy'
import { keepToStreets } from '../sim/streets'
import { createCoinPainter } from './coins'
import { createMap } from './map'
import { updatePanel } from './panel'
import { createPeoplePainter } from './people'
import { createStallPainter, SKY } from './stalls'

const SAVE_KEY = 'farfield-bazaar'
const RADIANS_PER_SECOND = 2

/** The inspector's slider raises the budget up to eight times. */
const CAPACITY = 3400

startExample(() => {
  const { canvas, stick, across, ahead, axis, held, size } = createShell({ hasStick: true })
  const renderer = createRenderer(canvas)
  const drawStalls = createStallPainter()
  const drawCoins = createCoinPainter()
  const drawMap = createMap(element('map'))
  const camera = createView()
  const shown = { x: 0, z: 0 }
  let seed = 1
  let game = createGame({ seed, capacity: CAPACITY })
  let people = createPeoplePainter(game)

  const readInput = (yaw: number, dt: number): Input => ({
    yaw: yaw - toUnit(across() + stick.x / 2) * RADIANS_PER_SECOND * Math.min(dt, 0.1),
    ahead: toUnit(ahead() + stick.y),
    right: axis('KeyQ', 'KeyE'),
    isRunning: held('ShiftLeft ShiftRight') > 0 || stick.y > 2,
    ...size(),
  })

  /** A save that is refused leaves the current game running. */
  function start(nextSeed: number, bytes?: Uint8Array): void {
    let other = createGame({ seed: nextSeed, capacity: CAPACITY })
    try {
      if (bytes) other.load(bytes)
      ;[game, other, seed] = [other, game, nextSeed]
      people.dispose()
      people = createPeoplePainter(game)
    } finally {
      other.dispose()
    }
  }

  function onClick(id: string, act: () => string): void {
    element(id).addEventListener('click', () => {
      try {
        tell('notice', act())
      } catch (error) {
        tell('notice', `Couldn't ${id}: ${messageOf(error)}`)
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

    renderer.fit(Object.assign(camera, game.view), 2)
    follow(camera, shown.x, shown.z, spy.yaw)
    renderer.begin(camera, SKY)
    const keepers = drawStalls(renderer, camera)
    people.draw(renderer, camera, shown, keepers)
    drawCoins(renderer, game, camera)
    renderer.end()
    drawMap(game)
    updatePanel(game)
  })
})
