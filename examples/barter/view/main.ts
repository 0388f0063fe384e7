import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createKeys } from '../../shared/keys'
import { startExample } from '../../shared/page'
import { createGame } from '../sim'
import { createCounter } from './counter'
import { createInspector } from './inspector'
import { createLists } from './lists'
import { createMarket } from './market'
import { connectPanels } from './panels'
import { keepProgress } from './storage'
import { WARE_NAMES } from './wares'

startExample(() => {
  const game = createGame({ size: WARE_NAMES.length })
  const painters = [connectPanels, createMarket, createCounter, createLists, createInspector].map((each) => each(game))
  // Loading enters levels, so the panels must be listening by now.
  keepProgress(game)
  const { onKey } = createKeys()
  onKey('ArrowUp', () => game.visit.press({ up: true }))
  onKey('ArrowDown', () => game.visit.press({ down: true }))
  for (const button of document.querySelectorAll<HTMLElement>('[data-press]')) {
    const input = Object.fromEntries((button.dataset.press as string).split(' ').map((name) => [name, true]))
    button.onclick = () => game.visit.press(input)
  }

  addInspector(game)
  startLoop((dt) => {
    game.step(dt)
    for (const paint of painters) paint()
  })
})
