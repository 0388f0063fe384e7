// The oracle is the same game, never saved and never paged.
import { FarfieldError } from '@farfield/base'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pack, unpack } from '../src/stored/container'
import { act, acts, at, CHUNKS, createVillage, describeVillage, tellStory } from './saved-village.js'

function start(options) {
  const village = createVillage(options)
  village.play(0.6)
  return village
}

const numRuns = 15

test('whatever leaves and collectives keep, a loaded game goes on as one that was never saved', () => {
  fc.assert(
    fc.property(acts, acts, acts, (before, elsewhere, after) => {
      const [never, saver, fresh, played] = [
        start(),
        start(),
        createVillage({ chunks: [] }),
        start({ chunks: [2, 0, 1] }),
      ]
      for (const village of [never, saver]) act(village, before)
      act(played, elsewhere)
      const bytes = saver.save()
      for (const village of [fresh, played]) expect(village.load(bytes)).toEqual({ dropped: [] })
      for (const village of [saver, fresh, played]) expect(describeVillage(village)).toEqual(describeVillage(never))
      for (const village of [never, saver, fresh, played]) {
        act(village, after)
        village.play(3)
      }
      for (const village of [saver, fresh, played]) expect(describeVillage(village)).toEqual(describeVillage(never))
      for (const village of [never, saver, fresh, played]) village.dispose()
    }),
    { numRuns },
  )
})

test('a game that is paged out, saved and paged into another goes on as one that kept everything in memory', () => {
  const order = fc.shuffledSubarray(CHUNKS, { minLength: CHUNKS.length })
  fc.assert(
    fc.property(acts, acts, acts, order, order, (before, elsewhere, after, leaving, entering) => {
      const [whole, paged, other] = [start({ isPaged: false }), start(), start()]
      for (const village of [whole, paged]) {
        act(village, before)
        // Paging folds the free leaves that are live, so the player first goes away and forgets them.
        Object.assign(village.eye, at(9000))
        village.play(8)
        act(
          village,
          after.filter(([name]) => ['travel', 'march', 'join', 'band', 'change', 'stock'].includes(name)),
        )
        for (const x of leaving) village.leave(x)
      }
      act(other, elsewhere)
      other.load(paged.save())
      for (const [x, page] of paged.pages) other.pages.set(x, page)
      for (const village of [whole, paged, other]) for (const x of entering) village.enter(x)
      for (const village of [paged, other]) expect(describeVillage(village)).toEqual(describeVillage(whole))
      for (const village of [whole, paged, other]) {
        Object.assign(village.eye, at(50))
        act(village, after)
        village.play(3)
      }
      for (const village of [paged, other]) expect(describeVillage(village)).toEqual(describeVillage(whole))
      for (const village of [whole, paged, other]) village.dispose()
    }),
    { numRuns },
  )
})

test('saving changes nothing, even where a link has only just been written', () => {
  const [never, saver, loader] = [start(), start(), start()]
  const like = [['like', 0, 0, 1]]
  for (const village of [never, saver]) act(village, like)
  loader.load(saver.save())
  for (const village of [never, saver, loader]) {
    expect(village.look('village(0,0)/0').kept.Likes.targets).toEqual([village.ref('village(0,0)/1')])
    act(village, like)
    village.play(0.2)
    expect(village.population.census().mementoBytes).toBe(0)
  }
})

test('a link that was just written to a leaf that has since died is saved', () => {
  const [saver, loader] = [start(), start()]
  act(saver, [['befriend', 0, 1, 1]])
  saver.population.retire(saver.ref('village(0,0)/1'))
  loader.load(saver.save())
  expect(loader.look('village(0,0)/0').kept.Papers.friend).toBe(loader.ref('village(0,0)/1'))
})

test('effects with plain data wait, through a save, for stored leaves and collectives', () => {
  const [whole, paged, loader] = [start({ isPaged: false }), start(), start()]
  for (const village of [whole, paged]) {
    village.leave(2)
    const elder = village.ref('village(2,0)/3')
    const data = { Papers: { name: 'First', door: { x: 0.5, y: -0, z: 1 }, spouse: elder }, songs: [3] }
    village.send('village(2,0)/1', 'change', data)
    village.send('village(2,0)', 'village', { Granary: { motto: '$', elder } })
    village.play(0.2)
    village.send('village(2,0)/1', 'change', { Papers: { name: 'Second' }, Cloak: {} })
    village.send('village(2,0)/2', 'kill')
    village.play(0.2)
  }
  loader.load(paged.save())
  expect(loader.population.hash()).toBe(paged.population.hash())
  for (const village of [whole, loader]) {
    village.enter(2)
    village.play(0.2)
  }
  expect(loader.look('village(2,0)/1').kept).toMatchObject({ Papers: { name: 'Second', door: { y: -0 } }, songs: [3] })
  expect(describeVillage(loader)).toEqual(describeVillage(whole))
})

test('one who walks to a collective stays its member in memory, whichever chunk it passes', () => {
  const { population, ref, Band, leave, play, look } = start()
  const band = population.createGroup(Band, { at: at(280) })
  population.join(ref('village(1,0)/0'), band)
  for (const x of CHUNKS) leave(x)
  expect(population.group(band).members()).toEqual([ref('village(1,0)/0')])
  play(20)
  expect(look('village(1,0)/0').position).toEqual(at(280))
})

test('an observer that is added after the load gets its attention and its leaves back', () => {
  const [saver, loader] = [start(), start()]
  const addScout = ({ population }) => population.observe({ name: 'scout', position: at(150), range: 5, halfLife: 9 })
  const scouts = [addScout(saver)]
  scouts[0].attend(saver.ref('village(2,0)/0'))
  saver.play(1)
  loader.load(saver.save())
  scouts.push(addScout(loader))
  const [expected, actual] = [saver, loader].map((village, i) => {
    village.play(0.2)
    return [scouts[i].attentionOn(village.ref('village(2,0)/0')), scouts[i].live(), describeVillage(village)]
  })
  expect(expected[1]).toHaveLength(2)
  expect(actual).toEqual(expected)
})

test("with any byte of a page's records changed and the checksums right, it plays on or is refused whole", () => {
  const village = tellStory(createVillage())
  village.leave(2)
  const [game, page, hash] = [village.save(), village.pages.get(2), village.population.hash()]
  const outcomes = { refused: 0, played: 0 }
  for (let at = 0; at < unpack(page, Infinity).sections.chunk.records.length; at++) {
    const { sections } = unpack(page, Infinity)
    sections.chunk.records[at] ^= 1 << (at % 8)
    try {
      village.population.loadChunk([2, 0], pack(1, sections))
    } catch (error) {
      expect(error).toBeInstanceOf(FarfieldError)
      expect(village.population.hash()).toBe(hash)
      outcomes.refused++
      continue
    }
    outcomes.played++
    village.play(0.2)
    describeVillage(village)
    village.leave(2)
    village.load(game)
  }
  expect(Math.min(outcomes.refused, outcomes.played)).toBeGreaterThan(20)
})
