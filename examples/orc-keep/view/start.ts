import '../../shared/page.css'
import type { Library } from '@farfield/actors'
import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { element } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createGame } from '../sim'
import { createHud } from './hud'
import { createPainter } from './painter'

/** Plays on the whole page, which is the example's own or the editor's frame. Returns what takes new files. */
export function startGame(library: Library, firstLayout: string): (library: Library) => void {
  const showHud = createHud()
  const { canvas, stick, across, ahead, wasDown } = createShell({ hasStick: true })
  const camera = createView()
  const paint = createPainter(canvas, camera)
  let layout = firstLayout
  let game = createGame({ library, layout })

  element('again').onclick = () => {
    const old = game
    const { layouts } = old.catalog.library
    if (old.chestsLeft() === 0)
      layout = layouts[(layouts.findIndex(({ name }) => name === layout) + 1) % layouts.length].name
    game = createGame({ library: old.catalog.library, layout })
    old.dispose()
  }
  addInspector(() => ({ ...game, camera }))
  startLoop((dt) => {
    game.step(dt, { x: across() + stick.x, z: -ahead() - stick.y, isStriking: wasDown('Space') })
    paint(game)
    showHud(game, layout)
  })
  return (next) => game.catalog.update(next)
}
