import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { keepThroughEdits } from '@farfield/simulation/hot'
import { createGame } from '../sim/game'
import { createControls } from './controls'
import { createPainter } from './painter'
import { statusOf } from './status'

const [canvas] = document.getElementsByTagName('canvas')
const [status] = document.getElementsByTagName('p')
const controls = createControls()
const game = createGame()
const camera = createView()
const paint = createPainter(canvas, game, camera)

keepThroughEdits(game)
controls.listen(canvas)
addInspector({ ...game, camera })
startLoop((dt) => {
  game.step(dt, controls.read())
  paint()
  status.textContent = statusOf(game)
})
