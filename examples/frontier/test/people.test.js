import { createView, setRotation } from '@farfield/base'
import { Group } from 'three'
import { expect, test } from 'vitest'
import { HUMANOID } from '../../shared/humanoid'
import { createGame } from '../sim'
import { createParties } from '../view/atlas/parties'
import { createCast } from '../view/scene/cast'
import { createCover } from '../view/scene/cover'
import { createPeople } from '../view/scene/people'

test('villagers walk and work, soldiers fight, and each who dies in view falls in the same frame', (context) => {
  const game = createGame({ size: 20_000 })
  context.onTestFinished(() => game.dispose())
  const stage = { land: new Group(), sees: () => true, nearness: () => 1 }
  const rig = { view: createView({ width: 640, height: 400 }), focus: game.player, distance: 40 }
  const avatar = { ...game.player }
  const [cast, parties] = [createCast(stage, rig, avatar), createParties(game)]
  const people = createPeople(
    stage,
    createCover(rig, () => false),
    cast,
    game,
    parties,
    avatar,
  )
  let clips = []
  cast.painter.draw = (_, { animation }, { ids, count }) => {
    if (animation) clips.push(...Array.from(ids.subarray(0, count), (id) => HUMANOID.clips[animation.clip[id]].name))
  }
  function look({ x, z }, back) {
    Object.assign(rig, { focus: { x, z } })
    setRotation(Object.assign(rig.view, { x, y: back, z: z + back }), 0, -Math.PI / 4)
    game.step(0.2, { view: rig.view })
    parties.update(rig)
    clips = []
    const battles = game.fighting.battles().flatMap((battle) => [battle.a, battle.b].map((band) => [band, battle]))
    people.draw(rig, 0.2, new Map(battles))
    return clips
  }
  expect(look(game.player, 120)).toEqual(expect.arrayContaining(['walk', 'hoe', 'gather']))

  for (let i = 0; i < 600 && game.fighting.battles().length === 0; i++)
    game.step(0.2, { view: { x: 0, y: 5000, z: 0 } })
  const [{ position, a, b }] = game.fighting.battles()
  const living = () => game.population.group(a).living + game.population.group(b).living
  const seen = new Set(look(position, 30))
  const before = living()
  for (let i = 0; i < 200 && living() > before - 3; i++) {
    for (const clip of look(position, 30)) seen.add(clip)
    expect(clips.filter((clip) => clip === 'fall').length).toBe(before - living())
  }
  expect([...seen]).toEqual(expect.arrayContaining(['guard', 'strike', 'flinch', 'fall']))
})
