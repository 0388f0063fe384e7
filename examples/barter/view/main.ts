import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { startExample } from '../../shared/page'
import { createGame } from '../sim'
import { connectControls } from './controls'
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
  connectControls(game.visit.press)

  addInspector(game)
  startLoop((dt) => {
    game.step(dt)
    for (const paint of painters) paint()
  })
})
