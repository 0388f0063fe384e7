import * as three from 'three'
import { expect, test } from 'vitest'
import { createPlayer } from '../sim/player'
import { createPlainStage } from '../view/stage-0-plain'
import { createCulledStage } from '../view/stage-1-culled'
import { createLevelsStage } from '../view/stage-2-levels'
import { createRatedStage } from '../view/stage-3-rated'
import { createFoldedStage } from '../view/stage-4-folded'

/** Plays for 20 seconds, shared among some stages. Gives the score after each step, and the sheep that three.js would then show near and far. */
function play(stages, seed) {
  const scene = new three.Scene()
  let stage = stages[0](scene, { seed, size: 1275 })
  const { saucer, caught } = stage.game
  const player = createPlayer()
  const scores = Array.from({ length: 1200 }, (_, step) => {
    const next = step > 0 && stages[(step * stages.length) / 1200]
    if (next) {
      stage.dispose()
      stage.game.dispose?.()
      stage = next(scene, { seed, size: 1275, saucer, caught })
    }
    stage.game.step(player())
    return saucer.score
  })
  const camera = new three.PerspectiveCamera(55, 2, 1, 320)
  camera.position.set(saucer.x, 15, saucer.z + 22)
  camera.lookAt(saucer.x, 0, saucer.z - 14)
  stage.show(camera, 720)
  scene.updateMatrixWorld()
  const shown = []
  scene.traverseVisible((mesh) => {
    for (let i = 0; mesh.isMesh && i < (mesh.isInstancedMesh ? mesh.count : 1); i++) {
      const matrix = new three.Matrix4()
      if (mesh.isInstancedMesh) mesh.getMatrixAt(i, matrix)
      const at = new three.Vector3().setFromMatrixPosition(matrix.premultiply(mesh.matrixWorld))
      const reach = Math.max(...at.clone().project(camera).toArray().map(Math.abs))
      shown.push({ at, facing: new three.Vector3(0, 0, 1).transformDirection(matrix), reach })
    }
  })
  stage.dispose()
  stage.game.dispose?.()
  expect(scene.children).toEqual([])
  return { scores, shown }
}

const unmatched = (some, others, metres) =>
  some.filter(
    (a) => a.reach < 1 && !others.some((b) => a.at.distanceTo(b.at) < metres && a.facing.distanceTo(b.facing) < 1e-3),
  )

test('a round goes on from stage to stage as it does from plain to plain, and caught sheep stay gone', () => {
  const mixed = [createFoldedStage, createRatedStage, createCulledStage, createFoldedStage]
  const plain = play(
    mixed.map(() => createPlainStage),
    1,
  )
  const { scores, shown } = play(mixed, 1)
  expect(scores).toEqual(plain.scores)
  expect(scores[299]).toBeGreaterThan(0)
  expect(scores).toEqual(scores.toSorted((a, b) => a - b))
  expect(plain.shown.length).toBe(1275 - scores.at(-1))
  expect([...unmatched(plain.shown, shown, 1e-2), ...unmatched(shown, plain.shown, 1e-2)]).toEqual([])
})

test.for([1, 2])('with seed %i, every stage catches sheep on the same steps, and shows the same ones', (seed) => {
  const plain = play([createPlainStage], seed)
  expect(plain.scores.at(-1)).toBeGreaterThan(5)
  expect(plain.shown.length).toBe(1275 - plain.scores.at(-1))
  expect(plain.shown.filter(({ reach }) => reach < 1).length).toBeGreaterThan(100)
  // At 2 Hz, a far sheep may be half a second behind.
  for (const [createStage, metres] of [
    [createCulledStage, 1e-3],
    [createLevelsStage, 1e-3],
    [createRatedStage, 1],
    [createFoldedStage, 1e-2],
  ]) {
    const { scores, shown } = play([createStage], seed)
    expect(scores, createStage.name).toEqual(plain.scores)
    expect(
      [...unmatched(plain.shown, shown, metres), ...unmatched(shown, plain.shown, metres)],
      createStage.name,
    ).toEqual([])
  }
})
