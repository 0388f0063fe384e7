import { createMemoryStorage } from '@farfield/stream/storage'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createGame } from '../sim'
import { Cone } from '../sim/kinds'
import { openCity } from '../view/saving'
import { DT, leavesNear } from './play.js'

const storage = createMemoryStorage()
vi.mock('@farfield/stream/storage', async (original) => ({
  ...(await original()),
  createIndexedDbStorage: () => storage,
}))
vi.mock('../../shared/page', () => ({ element: () => ({}), show() {} }))

test('a cone is saved as soon as it is dropped, since a reload leaves no time for it', async () => {
  vi.stubGlobal('document', new EventTarget())
  onTestFinished(vi.unstubAllGlobals)
  let slot
  async function open() {
    const city = await openCity('city', (given) => {
      slot = given
      return createGame({ size: 8, slot })
    })
    onTestFinished(city.game.dispose)
    city.game.step(DT)
    return city
  }
  const first = await open()
  first.game.step(DT, { act: 'drop' })
  first.autosave()
  await slot.close()
  const { game } = await open()
  expect(leavesNear(game, game.driver, 10, Cone)).toHaveLength(1)
})
