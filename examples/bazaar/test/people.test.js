import { createPose, createSkeleton, MATRIX_SIZE, readPose } from '@farfield/base/rig'
import { expect, onTestFinished, test } from 'vitest'
import { HUMANOID, nodeOf } from '../../shared/humanoid'
import { createGame } from '../sim'
import { bump } from '../sim/crowd'
import { createPeoplePainter } from '../view/people'
import { createStallPainter } from '../view/stalls'

/** Returns a function that plays a tenth of a second, and gives the figures that a renderer is then asked for. */
function watch() {
  const game = createGame({ size: 600 })
  const [people, drawStalls] = [createPeoplePainter(game), createStallPainter()]
  const skeleton = createSkeleton(HUMANOID)
  onTestFinished(() => game.dispose())
  function look(input) {
    const figures = []
    function draw(_, { position, orientation, animation }, list, material) {
      for (const id of animation ? list.ids.subarray(0, list.count) : []) {
        const figure = { x: position.x[id], z: position.z[id], clip: HUMANOID.clips[animation.clip[id]].name }
        figures.push(figure)
        if (!list.hasSkeleton[id]) continue
        skeleton.pose(readPose(HUMANOID, animation, id, list.now, createPose()))
        skeleton.update()
        material.onSkeleton(skeleton, id)
        skeleton.update()
        const head = skeleton.placed.subarray(nodeOf('head') * MATRIX_SIZE)
        figure.gaze = 2 * Math.atan2(orientation.y[id], orientation.w[id]) + Math.atan2(head[2], head[10])
      }
    }
    game.step(0.1, input)
    people.draw({ draw }, game.view, game.spy, drawStalls({ draw }, game.view))
    return figures
  }
  return { game, look }
}

const nearest = (figures, to) =>
  figures.toSorted((a, b) => Math.hypot(a.x - to.x, a.z - to.z) - Math.hypot(b.x - to.x, b.z - to.z))[0]

test('shoppers walk and keepers work, and one who is bumped protests for two seconds', () => {
  const { game, look } = watch()
  const clipOfQuarry = () => nearest(look(), game.inspectQuarry().position).clip
  expect([...new Set(look().map(({ clip }) => clip))].sort()).toEqual(['hawk', 'idle', 'sort', 'walk'])
  game.population.send(game.quarry, bump, 0)
  const clips = Array.from({ length: 25 }, clipOfQuarry)
  expect([clips[1], clips[18], clips[24]]).toEqual(['protest', 'protest', 'walk'])
})

test('a keeper turns to look at the spy, and starts back if he runs up', () => {
  const { game, look } = watch()
  const keeper = nearest(
    look().filter(({ clip }) => clip === 'sort'),
    game.spy,
  )
  const [x, z] = [keeper.x, keeper.z].map((at) => at - 18 * Math.round(at / 18))
  const out = Math.abs(x) > Math.abs(z) ? { x: Math.sign(x), z: 0 } : { x: 0, z: Math.sign(z) }
  const standAt = (ahead, aside, isRunning) => {
    const position = { x: keeper.x + ahead * out.x + aside * out.z, z: keeper.z + ahead * out.z - aside * out.x }
    return nearest(look({ yaw: Math.atan2(out.x, out.z), position, isRunning }), keeper)
  }
  const gazes = [-1.5, 1.5].map((aside) => Array.from({ length: 5 }, () => standAt(1.5, aside)).at(-1).gaze)
  // The clip turns the head too, but by less than the right angle between those two places.
  expect(Math.sin(gazes[1] - gazes[0])).toBeGreaterThan(0.6)
  expect(standAt(1, 0, true).clip).toBe('flinch')
})
