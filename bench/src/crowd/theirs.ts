// The peer, with each saving of its own skinning example: only those in sight are posed, less often the farther off they
// are, and coarse levels leave out the hands and feet.
import type { Mesh, Skin } from '@farfield/base'
import { MATRIX_SIZE, NODE_SIZE } from '@farfield/base/rig'
import { InstancedMesh2 } from '@three.ez/instanced-mesh'
import * as three from 'three'
import { CLIP, COUNT, DISTANCES, people, RIG, type Side, STEP, type Stage } from './scene'

const EXTREMITIES = new Set(RIG.nodes.map(({ name }) => name).filter((name) => /Hand|Foot/.test(name)))

function geometryOf({ positions, normals, colors, indices, skin }: Mesh, radius: number): three.BufferGeometry {
  const { joints, weights } = skin as Skin
  const geometry = new three.BufferGeometry()
    .setAttribute('position', new three.BufferAttribute(positions, 3))
    .setAttribute('normal', new three.BufferAttribute(normals, 3))
    .setAttribute('color', new three.BufferAttribute(colors as Float32Array, 3))
    .setAttribute('skinIndex', new three.BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new three.BufferAttribute(weights, 4))
    .setIndex(new three.BufferAttribute(indices as Uint16Array, 1))
  return Object.assign(geometry, { boundingSphere: new three.Sphere(new three.Vector3(), radius) })
}

/** The bones stand in the clip's first frame. The rig has a bone for each node. */
function createBones(root: three.Object3D): three.Skeleton {
  const bones = RIG.nodes.map(({ name }) => Object.assign(new three.Bone(), { name }))
  const inverses = bones.map((bone, i) => {
    const at = (CLIP.first * bones.length + i) * NODE_SIZE
    bone.position.fromArray(RIG.poses, at)
    bone.quaternion.fromArray(RIG.poses, at + 3)
    bone.updateMatrix()
    ;(bones[RIG.nodes[i].parent] ?? root).add(bone)
    const rows = RIG.inverseBinds.subarray(i * MATRIX_SIZE, (i + 1) * MATRIX_SIZE)
    return new three.Matrix4().fromArray([...rows, 0, 0, 0, 1]).transpose()
  })
  return new three.Skeleton(bones, inverses)
}

/** The clip has a track only for what moves in it. */
function createMixer(root: three.Object3D, without?: Set<string>): three.AnimationMixer {
  const times = Array.from({ length: CLIP.steps + 1 }, (_, step) => (CLIP.seconds * step) / CLIP.steps)
  const tracks = RIG.nodes.flatMap(({ name }, node) => {
    const valuesOf = (offset: number, size: number): number[] =>
      times.flatMap((_, step) => {
        const at = ((CLIP.first + step) * RIG.nodes.length + node) * NODE_SIZE + offset
        return [...RIG.poses.subarray(at, at + size)]
      })
    const both = [
      new three.VectorKeyframeTrack(`${name}.position`, times, valuesOf(0, 3)),
      new three.QuaternionKeyframeTrack(`${name}.quaternion`, times, valuesOf(3, 4)),
    ]
    return both.filter((track) => !without?.has(name) && track.optimize().times.length > 2)
  })
  const mixer = new three.AnimationMixer(root)
  mixer.clipAction(new three.AnimationClip(CLIP.name, CLIP.seconds, tracks)).play()
  return mixer
}

export function theirs({ scene, camera, levels, radius }: Stage, renderer: three.WebGLRenderer): Side {
  const { position, orientation, color, animation } = people
  const [finest, ...coarser] = levels.map((level) => geometryOf(level, radius))
  const material = new three.MeshLambertMaterial({ vertexColors: true })
  const crowd = new InstancedMesh2(finest, material, { capacity: COUNT, renderer })
  const root = new three.Group()
  crowd.initSkeleton(createBones(root))
  for (const [i, geometry] of coarser.entries()) crowd.addLOD(geometry, material.clone(), DISTANCES[i])
  crowd.addInstances(COUNT, (person, id) => {
    person.position.set(position.x[id], 0, position.z[id])
    person.quaternion.set(0, orientation.y[id], 0, orientation.w[id])
    person.color = color[id]
  })
  crowd.computeBVH()
  scene.add(crowd)
  const [whole, simple] = [createMixer(root), createMixer(root, EXTREMITIES)]
  const waited = new Float64Array(COUNT).fill(1)
  let time = 0
  crowd.onFrustumEnter = (id, _, __, level) => {
    const [x, z] = [position.x[id] - camera.position.x, position.z[id] - camera.position.z]
    const gap = 1 / Math.min(60, Math.max(5, 70 - Math.sqrt(x * x + z * z)))
    waited[id] += STEP
    if (waited[id] < gap) return true
    waited[id] %= gap
    const mixer = level === 0 ? whole : simple
    mixer.setTime(animation.phase[id] * CLIP.seconds + animation.speed[id] * time)
    crowd.setBonesAt(id, true, level === 0 ? undefined : EXTREMITIES)
    return true
  }
  return (now) => {
    // It uploads its bones before it culls, so what is posed in this frame is shown in the next.
    time = now + STEP
  }
}
