import { bakeRig } from '@farfield/base/rig'
import { expect, test } from 'vitest'
import { ClipBudget } from '../src/impostors.ts'
import { planClip } from '../src/storyboard.ts'

test('clips that have been out of sight for a while make room, oldest first, and those in sight never do', () => {
  const budget = new ClipBudget()
  const dropped = []
  const [a, b, c, d] = [...'abcd'].map((name) => ({ bytes: 30 * 2 ** 20, dispose: () => dropped.push(name) }))
  function frame(shown, wanted) {
    budget.nextFrame()
    const isAdmitted = wanted !== undefined && budget.admit(wanted)
    for (const clip of isAdmitted ? [...shown, wanted] : shown) budget.show(clip)
    return isAdmitted
  }
  expect([frame([], a), budget.admit(b), frame([a], b), frame([a, b], c)]).toEqual([true, false, true, true])
  expect(Array.from({ length: 200 }, () => frame([a, b, c], d))).not.toContain(true)
  frame([a, c])
  for (let i = 0; i < 130; i++) frame([c])
  expect([frame([c], d), dropped]).toEqual([true, ['b']])
})

test('a clip gets as many pictures as its motion needs, up to a texture of them', () => {
  const clips = [0, 1, 8, 100].map((turns) => ({
    name: `${turns} turns`,
    seconds: 8,
    pose: (seconds, local) =>
      local.set([0, 0, Math.sin((seconds * turns * Math.PI) / 8), Math.cos((seconds * turns * Math.PI) / 8)], 3),
  }))
  const rig = bakeRig({ nodes: [{ name: 'hub' }], clips })
  const positions = Float32Array.of(-1, 0, 0, 1, 0, 0, 0, 0.1, 0)
  const skin = {
    rig,
    joints: new Uint16Array(12),
    weights: Float32Array.from({ length: 12 }, (_, i) => +(i % 4 === 0)),
  }
  const chain = { levels: [{ positions, normals: positions, skin }], impostor: { pixels: 32 } }
  // A tip goes about 95 pixels in a turn.
  expect(rig.clips.map((clip) => planClip(chain, clip)?.frames.length)).toEqual([2, 49, 128, undefined])
})
