import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createGame } from '../sim'
import { Cone } from '../sim/kinds'
import { openCity } from '../view/saving'
import { DT, leavesNear } from './play.js'

const storages = new Map()
vi.mock('@farfield/stream/storage', async (original) => ({
  ...(await original()),
  createIndexedDbStorage: (name) => storages.get(name) ?? storages.set(name, createMemoryStorage()).get(name),
}))
vi.mock('../../shared/page', () => ({ element: () => ({}), show() {}, messageOf: String }))

let slot
async function open() {
  vi.stubGlobal('document', new EventTarget())
  onTestFinished(vi.unstubAllGlobals)
  onTestFinished(() => storages.clear())
  const city = await openCity((given) => {
    slot = given
    return createGame({ size: 8, slot })
  })
  onTestFinished(city.game.dispose)
  city.game.step(DT)
  return city
}

async function dropConeAndReload() {
  const first = await open()
  first.game.step(DT, { act: 'drop' })
  first.autosave()
  await slot.close()
  const { game } = await open()
  return leavesNear(game, game.driver, 10, Cone)
}

test('a cone is saved as soon as it is dropped, since a reload leaves no time for it', async () => {
  expect(await dropConeAndReload()).toHaveLength(1)
})

test('the save of the older city is left as it was, and does not keep this one from saving', async () => {
  const storage = storages.set('endless-city', createMemoryStorage()).get('endless-city')
  const bytes = Uint8Array.of(1, 2, 3)
  const before = await openSlot({ storage })
  before.put('game', bytes)
  await before.commit()
  await before.close()
  expect(await dropConeAndReload()).toHaveLength(1)
  const after = await openSlot({ storage })
  expect([after.keys(), await after.get('game')]).toEqual([['game'], bytes])
})
