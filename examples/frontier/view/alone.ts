import { checkInteger } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createGame } from '../sim'
import { createClock } from './hud/clock'
import { addFairness } from './hud/fairness'
import { showCensus } from './hud/figures'
import { createTour } from './hud/tour'
import { load } from './loading'
import { createPage, type Page } from './page'

/** The inspector's slider raises the budget up to eight times. */
const CAPACITY = 6000

export async function playAlone(asked: URLSearchParams): Promise<void> {
  const settings = {
    seed: checkInteger('The seed', Number(asked.get('seed') ?? 1), 0, 2 ** 32 - 1),
    size: checkInteger('The number of people', Number(asked.get('people') ?? 1e8), 100, 1e9),
  }
  const { game, survey } = await load(settings, () => createGame({ ...settings, capacity: CAPACITY }))
  const page: Page = createPage(game, survey, (x, y) => page.card.choose(page.pick(x, y)))
  const { shell, rig, steering, battles, subjects, card } = page
  const tour = createTour(game, rig, card, subjects, battles)
  const clock = createClock(game)
  addFairness()

  addInspector({ ...game, camera: rig.view, occluder: page.scene.cover.occluder }, { canvas: shell.canvas })
  startLoop((dt) => {
    const moves = steering.read(dt, card.isFighting())
    const command = card.commands.shift()
    rig.update(Math.min(dt, 0.5), shell.size())
    const logicSeconds = clock.run(dt, { view: rig.view, command, ...moves }, tour.isWaiting())
    if (command) card.answer(command, game.player.reply)
    // While time races to the next battle, a whole one could pass between two of the usual looks.
    battles.update(rig, tour.isWaiting() ? Number.POSITIVE_INFINITY : dt)
    tour.update()
    page.draw(dt, logicSeconds)
    showCensus(game, clock.stepMilliseconds())
  })
}
