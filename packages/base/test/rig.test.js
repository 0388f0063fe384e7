import {
  applySkin,
  bakeRig,
  boundVerticesOf,
  createAnimation,
  createPose,
  createSkeleton,
  matricesAt,
  play,
  reachOf,
  readPose,
} from '@farfield/base/rig'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const NODES = [{ name: 'shoulder' }, { name: 'elbow', parent: 0, position: [1, 0, 0] }]
/** Bends the elbow about Z. */
const bend = (name, seconds, angleAt) => ({
  name,
  seconds,
  pose: (time, local) => local.set([0, 0, Math.sin(angleAt(time) / 2), Math.cos(angleAt(time) / 2)], 13),
})
const rig = bakeRig({
  nodes: NODES,
  clips: [bend('wave', 2, (time) => Math.sin(Math.PI * time)), bend('raise', 1, (time) => time)],
})
const hand = { positions: Float32Array.of(2, 0, 0), normals: Float32Array.of(1, 0, 0) }
const skin = { rig, joints: Uint16Array.of(1, 0, 0, 0), weights: Float32Array.of(1, 0, 0, 0) }
const placeOf = (matrices) => [...applySkin(hand, skin, matrices).positions]
const handAt = (animation, now) => placeOf(matricesAt(rig, readPose(rig, animation, 0, now, createPose())))

test('the bone texture and a skeleton both put a hand where the clip says, at any time', () => {
  const skeleton = createSkeleton(rig)
  const number = (max) => fc.double({ min: -max, max, noNaN: true })
  fc.assert(
    fc.property(number(1e6), number(3), number(1), (now, speed, phase) => {
      const animation = { clip: [0], speed: [speed], phase: [phase] }
      const angle = Math.sin(Math.PI * (2 * phase + speed * now))
      const expected = [1 + Math.cos(angle), Math.sin(angle), 0].map((value) => expect.closeTo(value, 2))
      skeleton.pose(readPose(rig, animation, 0, now, createPose()))
      skeleton.update()
      expect([handAt(animation, now), placeOf(skeleton.matrices)]).toEqual([expected, expected])
    }),
  )
})

test('playing a clip starts from the pose that was shown, and one that plays once holds its end', () => {
  const animation = createAnimation(1)
  expect(handAt(animation, 5)).toEqual([2, 0, 0])
  play(rig, animation, 0, 0, 5, { speed: 1.5 })
  const before = handAt(animation, 7.3)
  play(rig, animation, 0, 1, 7.3, { isOnce: true, fade: 0.5 })
  expect(handAt(animation, 7.3)).toEqual(before.map((value) => expect.closeTo(value, 5)))
  expect(readPose(rig, animation, 0, 7.4, createPose()).lastShare).toBeCloseTo(0.8)
  expect(handAt(animation, 99)[1]).toBeCloseTo(Math.sin(1), 5)
})

test('a mesh that was bound in another pose than it rests in is taken back to that', () => {
  const nodes = [NODES[0], { ...NODES[1], rotation: [0, 0, 0.6, 0.8], scale: [2, 2, 2] }]
  const mixed = {
    rig: bakeRig({ nodes, clips: [], binding: rig }),
    joints: skin.joints,
    weights: Float32Array.of(0.7, 0.3, 0, 0),
  }
  const resting = applySkin(hand, mixed, mixed.rig.matrices)
  expect(resting.positions[1]).toBeGreaterThan(1)
  expect([...boundVerticesOf(resting, mixed).positions]).toEqual([2, 0, 0].map((value) => expect.closeTo(value, 5)))
})

test('a bad rig is refused by name', () => {
  expect(() => bakeRig({ nodes: [{ name: 'a', parent: 0 }], clips: [] })).toThrow('parent of the node "a"')
  expect(() => bakeRig({ nodes: NODES, clips: [bend('snap', 1, () => Number.NaN)] })).toThrow(
    '"elbow" has no finite place in frame 0 of the clip "snap"',
  )
  expect(() => bakeRig({ nodes: NODES, clips: [bend('age', 1e9, () => 0)] })).toThrow('Use fewer clips or a lower rate')
})

test('the reach of a mesh covers poses that go further than its rest pose', () => {
  const nodes = [NODES[0], { ...NODES[1], rotation: [0, 0, 1, 0] }]
  const folded = { ...skin, rig: bakeRig({ nodes, clips: [bend('stretch', 1, (time) => 3 - 3 * time)], binding: rig }) }
  const resting = applySkin(hand, folded, folded.rig.matrices)
  expect([reachOf(resting), reachOf({ ...resting, skin: folded })]).toEqual(
    [0, 2].map((value) => expect.closeTo(value, 5)),
  )
})
