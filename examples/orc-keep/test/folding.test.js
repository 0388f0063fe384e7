import { readdirSync, readFileSync } from 'node:fs'
import { readLibrary } from '@farfield/actors/files'
import { attach, columnsOf, Position, queryOf, Scale, storageOf } from '@farfield/soa'
import { MathUtils, PerspectiveCamera, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createGame, createPlayer } from '../sim'
import { Health, Hero, Shape, Spin } from '../sim/components'

const SLOW = { timeout: 120_000 }
const folder = new URL('../data/', import.meta.url)

function libraryWith(edit = (text) => text) {
  const files = readdirSync(folder).map((file) => ({
    file,
    content: edit(readFileSync(new URL(file, folder), 'utf8')),
  }))
  return readLibrary(files).library
}

const library = libraryWith()
const createTwins = (options) => [false, true].map((fullDetail) => createGame({ library, ...options, fullDetail }))

function play(game, seconds, input = {}) {
  for (let i = 0; i < seconds * 50; i++) game.step(1 / 50, input)
}

function goTo(game, x, z) {
  const position = columnsOf(game.world, Position)
  position.x[game.ground.hero()] = x
  position.z[game.ground.hero()] = z
  game.step(1 / 50)
}

/** Every orc, live or not, and the hero. */
function stateOf({ population, world, ground }) {
  const orcs = [...population.references()].map((reference) => {
    const orc = population.inspect(reference)
    return [population.textOf(reference), orc && [orc.kept.Health, orc.position.x, orc.position.z]]
  })
  const hero = ground.hero()
  return {
    orcs: Object.fromEntries(orcs),
    hero: [columnsOf(world, Health).wounds, columnsOf(world, Hero).gold].map((column) => column[hero]),
  }
}

/** What is drawn, whichever entities it is drawn by. */
function pictureOf({ world }) {
  const shapes = queryOf(world, [Shape, Position, Scale])
  const [{ color, size }, { x, y, z }, { value: scale }] = shapes.columns
  const describe = (id) =>
    [color[id], ...[size.x, scale, x, y, z].map((column) => Math.round(column[id] * 64) + 0)].join()
  return Array.from(shapes.ids(), describe).sort()
}

test('a raid with retreats goes exactly as it does at full detail', SLOW, () => {
  const [game, twin] = createTwins({ size: 6 })
  const player = createPlayer(game)
  for (let i = 0; i < 2500; i++) {
    const input = player()
    for (const each of [game, twin]) {
      each.step(1 / 50, input)
      if (i % 120 !== 119) continue
      const { x, z } = columnsOf(each.world, Position)
      const [fromX, fromZ] = [x[each.ground.hero()], z[each.ground.hero()]]
      // An orc's arm has no time to rest while it is folded, so the hero first stands off for a moment.
      goTo(each, fromX, 19)
      play(each, 2)
      goTo(each, 0, 200)
      play(each, 0.2)
      goTo(each, fromX, fromZ)
    }
    if (i % 20 === 0) expect(stateOf(game)).toEqual(stateOf(twin))
  }
  const { folds, dead } = game.population.census()
  expect([folds > 20, dead > 5, twin.population.census().folds]).toEqual([true, true, 0])
})

test('every orc that a wide screen shows is live, wherever the hero jumps to', SLOW, () => {
  const game = createGame({ library, size: 30 })
  const camera = new PerspectiveCamera(MathUtils.radToDeg(game.view.fieldOfView), 21 / 9, 2, 300)
  const met = { shown: 0, folded: 0 }
  for (let i = 0; i < 150; i++) {
    goTo(game, 70 * Math.sin(i), 10 + 50 * Math.sin(i * 2.7))
    const { x, y, z, qx, qy, qz, qw } = game.view
    camera.position.set(x, y, z)
    camera.quaternion.set(qx, qy, qz, qw)
    camera.updateMatrixWorld()
    for (const reference of game.population.references()) {
      const { position, status } = game.population.inspect(reference)
      const isShown = [0, 1.5, 3.5].some((height) =>
        new Vector3(position.x, height, position.z)
          .project(camera)
          .toArray()
          .every((part) => Math.abs(part) < 1),
      )
      if (isShown) expect(status).toBe('live')
      met.shown += Number(isShown)
      met.folded += Number(status !== 'live')
    }
  }
  expect(Math.min(met.shown, met.folded)).toBeGreaterThan(200)
})

test('wounds, deaths and added components last through folding and saving, and children go and come back', SLOW, () => {
  const game = createGame({ library })
  const { world, population, stage } = game
  goTo(game, 0, 30)
  goTo(game, 0, 14)
  const [hurt, slain] = [0, 1].map((slot) => population.referenceTo(`warband(0,${slot})/0`))
  const chief = population.referenceTo(stage.find('chief'))
  const { wounds } = columnsOf(world, Health)
  for (const reference of [hurt, chief]) {
    wounds[population.inspect(reference).entity] = 9
    attach(world, population.inspect(reference).entity, Spin.with({ speed: 7 }))
  }
  wounds[population.inspect(slain).entity] = 1000
  play(game, 0.1)
  const entities = storageOf(world).count

  goTo(game, 0, 200)
  const perOrc = game.catalog.library.templates.find(({ name }) => name === 'Orc').actors.length
  // Four orcs have folded, and the chief, who has a helmet too. The patrol stays.
  expect([population.census().live, entities - storageOf(world).count]).toEqual([1, 5 * perOrc + 1])

  const loaded = createGame({ library })
  loaded.load(game.save())
  for (const each of [game, loaded]) {
    goTo(each, 0, 14)
    for (const reference of [hurt, chief]) {
      const { entity } = each.population.inspect(reference)
      expect([columnsOf(each.world, Health).wounds[entity], columnsOf(each.world, Spin).speed[entity]]).toEqual([9, 7])
    }
    expect([each.population.inspect(slain), storageOf(each.world).count]).toEqual([null, entities])
  }
  expect([pictureOf(loaded), loaded.hash()]).toEqual([pictureOf(game), game.hash()])
})

test('edits that are made while orcs are folded leave them as they leave orcs that never fold', SLOW, () => {
  const first = (text) =>
    text
      .replace('"Points" guide="orc.health"', '"Points" value="77"')
      .replace('"Points" value="250"', '"Points" value="400"')
      .replace('value="#fff4d8"', 'value="#ff00ff"')
      .replace('<component name="Hunter">\n      <attr name="Sight"', '<component name="Spin"/>$&')
  const second = (text) =>
    first(text)
      .replace('"Points" value="77"', '"Points" value="88"')
      .replace(/<actor id="rightTusk"[\s\S]*?<\/actor>/, '')
      .replace(/<actor id="orc3".*/, '<actor id="orc4" template="Orc" position="9 0 -9"/>')
      .replace('position="0 0 -13.5"', 'position="2 0 -12"')
  const twins = createTwins()
  for (const each of twins) goTo(each, 0, 14)
  for (const edit of [first, second]) {
    const before = pictureOf(twins[1])
    for (const each of twins) {
      goTo(each, 0, 200)
      each.catalog.update(libraryWith(edit))
      goTo(each, 0, 14)
      goTo(each, 0, 200)
      goTo(each, 0, 14)
    }
    const [game, twin] = twins
    expect(stateOf(game)).toEqual(stateOf(twin))
    expect(pictureOf(game)).toEqual(pictureOf(twin))
    expect(pictureOf(game)).not.toEqual(before)
    expect(queryOf(game.world, [Spin, Health]).count).toBe(7)
  }
  const points = Object.values(stateOf(twins[0]).orcs).map((orc) => orc?.[0].points)
  expect(points.sort()).toEqual([400, 88, 88, 88, 88, 88, 88])
})

test('a camp follows its files, and its orcs keep their wounds and their deaths', () => {
  const game = createGame({ library })
  const { population, world } = game
  const campWith = (count, edit = (text) => text) => {
    game.catalog.update(libraryWith((text) => edit(text.replace(/(?<="Count" type="int" value=")3/, count))))
    goTo(game, 0, 14)
    const orcs = [...population.references()].filter((one) => population.textOf(one).startsWith('warband'))
    return orcs.flatMap((one) => population.inspect(one) ?? [])
  }
  const wounds = (orcs) => orcs.map(({ kept }) => kept.Health.wounds).sort()
  const [, slain, hurt] = campWith(3)
  columnsOf(world, Health).wounds[hurt.entity] = 9
  columnsOf(world, Health).wounds[slain.entity] = 1000
  play(game, 0.1)
  expect(wounds(campWith(6))).toEqual([0, 0, 0, 0, 9])
  expect(wounds(campWith(1))).toEqual([0])
  expect(wounds(campWith(3))).toEqual([0, 9])
  const moved = campWith(2, (text) => text.replace('"Camp" position="-10 0 5"', '"Camp" position="-60 0 5"'))
  expect(moved.map(({ position }) => Math.abs(position.x + 60) < 3)).toEqual([true, true])
  expect(campWith(2, (text) => text.replace(/<actor id="camp".*/, ''))).toEqual([])
})
