// Saves that the released games made load whole in those games, on the current packages.
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { KINDS, keptAfterStep, reportOn } from './games.js'
import { createFolder, importGames, readFixture, toBytes, writeFiles } from './released.js'

const folder = createFolder(afterAll)
let code
beforeAll(async () => {
  code = await importGames(folder, readFixture('text').files)
})

/** A position may be worked out in another order or precision. All else is exact, and the ledger may gain causes. */
function differences(actual, expected, path = '') {
  // The release didn't list the retired leaves of chunks that aren't loaded.
  if (expected === undefined && actual?.status === 'retired') return []
  if (typeof actual !== 'object' || typeof expected !== 'object' || !actual || !expected) {
    const isNear = path.includes('.position.') && Math.abs(actual - expected) <= 1e-3 + 2e-7 * Math.abs(expected)
    return actual === expected || isNear
      ? []
      : [`${path} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`]
  }
  const keys = Object.keys(/\.ledger\.\w+$/.test(path) ? expected : { ...expected, ...actual })
  return keys.flatMap((key) => differences(actual[key], expected[key], `${path}.${key}`))
}

function expectSame(actual, expected, what) {
  const found = differences(actual, expected)
  expect(found.slice(0, 20), `${found.length} differences in ${what}`).toEqual([])
}

test.for(['bazaar', 'base-defender', 'city', 'city-in-slot', 'town-1', 'town-3', 'town-4', 'coast'])(
  '%s loads whole, plays on, and saves again',
  async (name, { onTestFinished }) => {
    const fixture = readFixture(name)
    const kind = KINDS[fixture.kind]
    const pages = fixture.pages && new Map(fixture.pages.map(([at, page]) => [at, toBytes(page)]))
    for (const [file, text] of fixture.slotFiles ?? []) writeFiles(join(folder, name), { [file]: toBytes(text) })
    let slot
    async function open(save) {
      slot = fixture.slotFiles && (await code.openSlot({ storage: code.createFileStorage(join(folder, name)) }))
      const game = kind.open(code, { ...fixture.options, ...(slot && { slot }), ...(pages && { pages }) })
      onTestFinished(() => game.dispose())
      expect(game.load(slot ? await slot.get('game') : save)).toEqual({ dropped: [] })
      return game
    }
    onTestFinished(() => slot?.close())

    const game = await open(fixture.save && toBytes(fixture.save))
    expectSame(reportOn(kind, code, game), fixture.report, 'what was loaded')
    const targets = Object.keys(fixture.afterStep)
    expectSame(await keptAfterStep(kind, code, game, targets), fixture.afterStep, 'what queued effects did')
    for (const { at, found } of fixture.visits)
      expectSame(await kind.visit(game, at, fixture.report.leaves), found, `what came back at ${at}`)

    await kind.play(game, 3, code)
    const save = game.save()
    slot?.put('game', save)
    await slot?.commit()
    const report = reportOn(kind, code, game)
    await slot?.close()
    const again = await open(save)
    expectSame(reportOn(kind, code, again), report, 'what was loaded again')
    await kind.play(again, 1, code)
  },
)
