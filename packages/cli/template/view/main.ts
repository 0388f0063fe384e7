import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createGame, GOAL } from '../sim/game'
import { createControls } from './controls'
import { createPainter } from './painter'

const [canvas] = document.getElementsByTagName('canvas')
const [status] = document.getElementsByTagName('p')
const readInput = createControls(canvas)
const camera = createView()
const paint = createPainter(canvas, camera)
const game = createGame()
let seconds = 0

addInspector({ ...game, camera })
startLoop((dt) => {
  game.step(dt, readInput())
  paint(game)

  const score = game.score()
  const { total, live, folded } = game.sheep.census()
  if (score > 0 && score < GOAL) seconds += dt
  status.textContent = `${score < GOAL ? `Shorn: ${score} of ${GOAL}` : `You won! ${GOAL} shorn`} in ${seconds.toFixed(1)} s
    ${total.toLocaleString('en')} sheep: ${live} live, ${folded} folded
    Arrows walk and Space shears, or drag.`
})
