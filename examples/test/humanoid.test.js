import { applySkin, MATRIX_SIZE, matricesAt } from '@farfield/base/rig'
import { expect, test } from 'vitest'
import { CLIPS, createBody, HUMANOID, nodeOf, RUNNING_SPEED, skinned, WALKING_SPEED } from '../shared/humanoid'

const mesh = skinned(createBody())
const matricesOf = (frame) => matricesAt(HUMANOID, { frame, lastFrame: frame, lastShare: 0 })

test.each([
  ['walk', WALKING_SPEED],
  ['run', RUNNING_SPEED],
])('the soles stay where they are put down, in the %s at its stated speed', (name, speed) => {
  const { first, steps, seconds } = HUMANOID.clips[CLIPS[name]]
  const soles = [...Array(mesh.positions.length / 3).keys()].filter(
    (vertex) => mesh.skin.joints[4 * vertex] === nodeOf('leftFoot') && mesh.positions[3 * vertex + 1] === 0,
  )
  const frames = Array.from({ length: steps + 1 }, (_, step) => applySkin(mesh, mesh.skin, matricesOf(first + step)))
  let framesDown = 0
  for (let step = 0; step < steps; step++) {
    const [before, after] = [frames[step].positions, frames[step + 1].positions]
    const down = soles.filter((vertex) => Math.max(before[3 * vertex + 1], after[3 * vertex + 1]) < 0.0005)
    framesDown += Number(down.length > 0)
    for (const vertex of down) {
      expect(after[3 * vertex + 1]).toBeGreaterThan(-0.001)
      expect(after[3 * vertex + 2] - before[3 * vertex + 2]).toBeCloseTo((speed * seconds) / steps, 3)
    }
  }
  expect(framesDown / steps).toBeGreaterThan(name === 'walk' ? 0.5 : 0.25)
})

test('each clip but the fall ends as it begins, and no bone jumps from one frame to the next', () => {
  const gapOf = (a, b) => Math.max(...a.map((value, i) => (i % 4 === 3 ? 0 : Math.abs(value - b[i]))))
  for (const { name, first, steps } of HUMANOID.clips) {
    const frames = Array.from({ length: steps + 1 }, (_, step) => matricesOf(first + step))
    expect(frames[0].length).toBe(16 * MATRIX_SIZE)
    expect(gapOf(frames[0], frames[steps]) < 1e-4, name).toBe(name !== 'fall')
    expect(Math.max(...frames.slice(1).map((frame, step) => gapOf(frame, frames[step]))), name).toBeLessThan(0.7)
  }
})

test("a vertex's weights sum to 1, and an elbow follows two bones", () => {
  const { positions, skin } = skinned(createBody({ hem: 0.16 }))
  const weightsOf = (vertex) => [...skin.weights.subarray(4 * vertex, 4 * vertex + 4)]
  const vertices = [...Array(positions.length / 3).keys()]
  for (const vertex of vertices) expect(weightsOf(vertex).reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 5)
  const elbow = vertices.find((vertex) => Math.abs(positions[3 * vertex + 1] - 1.09) < 1e-4)
  expect(weightsOf(elbow).map((weight) => weight.toFixed(2))).toEqual(['0.50', '0.50', '0.00', '0.00'])
})
