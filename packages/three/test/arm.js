// A small rigged model that looks different from every side: a post with an elbow, and a knob on its hand.
import { bakeRig, NODE_SIZE } from '@farfield/base/rig'
import * as three from 'three'

const turn = (local, node, x, y, z) =>
  new three.Quaternion().setFromEuler(new three.Euler(x, y, z)).toArray(local, node * NODE_SIZE + 3)

export const rig = bakeRig({
  nodes: [
    { name: 'shoulder' },
    { name: 'elbow', parent: 0, position: [0, 1, 0] },
    { name: 'hand', parent: 1, position: [0, 1, 0] },
  ],
  clips: [
    { name: 'wave', seconds: 1, pose: (t, local) => turn(local, 1, 0, 0, 1.3 * Math.sin(2 * Math.PI * t)) },
    { name: 'bow', seconds: 0.5, rate: 8, pose: (t, local) => turn(local, 0, 0.8 * t, 0.6 * t, 0) },
  ],
})

export function createArm(sides = 8, materials = [{ color: 0xffc080 }, { color: 0x80ff80, isTinted: false }]) {
  const pieces = [
    new three.CylinderGeometry(0.25, 0.35, 2, sides, 6).translate(0, 1, 0),
    new three.SphereGeometry(0.35, sides, 6).translate(0.15, 2, 0.2),
  ].map((piece) => piece.toNonIndexed().attributes)
  const join = (name) => Float32Array.from(pieces.flatMap((piece) => [...piece[name].array]))
  const [positions, normals, uvs] = ['position', 'normal', 'uv'].map(join)
  const [post, knob] = pieces.map((piece) => piece.position.count)
  const joints = Uint16Array.from({ length: 4 * (post + knob) }, (_, i) => (i % 4) % 3)
  const weights = new Float32Array(joints.length)
  for (let i = 0; i < post + knob; i++) {
    const upper = three.MathUtils.smoothstep(positions[3 * i + 1], 0.6, 1.4)
    weights.set(i < post ? [1 - upper, upper] : [0, 0, 1], 4 * i)
  }
  const parts = [
    { first: 0, count: post, material: materials[0] },
    { first: post, count: knob, material: materials[1] },
  ]
  return { positions, normals, uvs, parts, skin: { rig, joints, weights } }
}
