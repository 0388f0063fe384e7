import { readFileSync } from 'node:fs'
import { FarfieldError } from '@farfield/base'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pack, unpack } from '../../collective/src/stored/container'
import { createShires, describe, tellStory } from './saved-land.js'

const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)))

function finish(game, page) {
  game.step(30)
  game.population.loadChunk([1, 0], page)
  game.step(1)
  return `${describe(game)}\n`
}

test('version 1 of a save and of a checkpoint load whole, and a seed still gives the same history', () => {
  const [loaded, played] = [createShires(), createShires()]
  const expected = new TextDecoder().decode(fixture('shires-v1.txt'))
  loaded.load(fixture('shires-v1.save'))
  expect(finish(loaded, fixture('shires-v1.page'))).toBe(expected)
  expect(finish(played, tellStory(played))).toBe(expected)
})

function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [[]]
  return [[], ...Object.keys(value).flatMap((key) => pathsIn(value[key]).map((path) => [key, ...path]))]
}

test('any one value that is changed is refused with the game as it was, or else leaves a game that runs', () => {
  const open = () => unpack(fixture('shires-v1.save'), 1e6)
  const paths = pathsIn(open().sections.shire.living).slice(1)
  const game = createShires()
  tellStory(game)
  let refused = 0
  const check = (path, value) => {
    const [{ sections }, before] = [open(), game.hash()]
    path.slice(0, -1).reduce((owner, key) => owner[key], sections.shire.living)[path.at(-1)] = value
    try {
      game.load(pack(1, sections))
    } catch (error) {
      expect(error).toBeInstanceOf(FarfieldError)
      expect(game.hash()).toBe(before)
      refused++
      return
    }
    try {
      game.step(2)
      describe(game)
    } catch (error) {
      // The game's own rule may fail on a state that is another shape.
      if (!path.includes('state')) expect(error.cause ?? error).toBeInstanceOf(FarfieldError)
    }
    game.load(fixture('shires-v1.save'))
  }
  const values = fc.constantFrom(null, -1, -7, 0, 1, 2.5, 9, 1e15, Number.NaN, 'text', [])
  fc.assert(fc.property(fc.constantFrom(...paths), values, check), { numRuns: 150 })
  expect(refused).toBeGreaterThan(40)
})
