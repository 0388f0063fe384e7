import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { saveChain } from '@farfield/assets'
import { readModel } from '@farfield/assets/gltf'
import { applySkin, bakeRig, boundVerticesOf, clipOf, matricesAt } from '@farfield/base/rig'
import { Box3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createBody, HUMANOID, skinned, WALKING_SPEED } from '../../shared/humanoid'
import { NODES } from '../../shared/humanoid/joints'
import { Shape } from '../../shared/shape'
import { castClips } from '../view/guest/casting'
import { fitGuest } from '../view/guest/fit'
import { readGuest } from '../view/guest/read'

function posed(mesh, name, share) {
  const { rig } = mesh.skin
  const { first, steps } = rig.clips[clipOf(rig, name)]
  const frame = first + steps * share
  const matrices = matricesAt(rig, { frame, lastFrame: frame, lastShare: 0 })
  return applySkin(boundVerticesOf(mesh, mesh.skin), mesh.skin, matrices).positions
}
const boxOf = (positions) => new Box3().setFromArray(positions)
const namesOf = (roles) =>
  Object.fromEntries(Object.entries(roles).flatMap(([part, role]) => (role.isStandIn ? [] : [[part, role.clip.name]])))

function bytesOf(context, name) {
  context.skip(!process.env.FARFIELD_DATA, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
  return readFileSync(join(process.env.FARFIELD_DATA, 'models', name))
}

async function fitFile(context, name) {
  const { mesh } = await readModel(bytesOf(context, name))
  const { levels, roles } = fitGuest(name, { levels: [mesh] })
  const { min, max } = boxOf(posed(levels[0], 'idle', 0))
  expect([min.y, max.y]).toEqual([expect.closeTo(0, 1), expect.closeTo(1.75, 1)])
  expect(boxOf(posed(levels[0], 'fall', 1)).max.y).toBeLessThan(0.9)
  return { mesh: levels[0], names: namesOf(roles) }
}

test('the fox stands as tall as a person with its head ahead, and keels over for want of a death', async (context) => {
  const { mesh, names } = await fitFile(context, 'Fox.glb')
  expect(names).toEqual({ idle: 'Survey', walk: 'Walk', run: 'Run' })
  const positions = posed(mesh, 'idle', 0)
  const ear = positions.findIndex((y, i) => i % 3 === 1 && y === Math.fround(boxOf(positions).max.y))
  expect(positions[ear + 1]).toBeLessThan(-0.5)
})

test("the knight's clips are matched by the words in their names", async (context) => {
  const { names } = await fitFile(context, 'KnightCharacter.glb')
  expect(Object.entries(names).map(([part, name]) => `${part} ${name.split('|')[1]}`)).toEqual([
    'idle Idle',
    'walk Walking',
    'run Run',
    'guard Idle_swordLeft',
    'strike Run_swordAttack',
    'fall Death',
  ])
})

test('a baked giant who walks off sideways, in a clip with no telling name, comes to walk as the humanoid does', async () => {
  const { first, steps } = HUMANOID.clips[clipOf(HUMANOID, 'walk')]
  const size = 10 * NODES.length
  const turn = [0, Math.SQRT1_2, 0, Math.SQRT1_2]
  const rig = bakeRig({
    nodes: [
      { name: 'root', position: [7, 30, 0], rotation: turn, scale: [100, 100, 100] },
      ...NODES.map((node) => ({ ...node, parent: node.parent + 1 })),
    ],
    clips: [
      {
        name: 'Take 001',
        seconds: 3,
        rate: 10,
        pose(at, local) {
          const frame = first + Math.round((steps * at) / 3)
          local.set(HUMANOID.poses.subarray(frame * size, (frame + 1) * size), 10)
          local[0] -= (100 * WALKING_SPEED * at) / 3
        },
      },
    ],
    binding: { bones: HUMANOID.bones.map((node) => node + 1), inverseBinds: HUMANOID.inverseBinds },
  })
  const person = skinned(createBody())
  const skin = { ...person.skin, rig }
  const giant = { ...person, ...applySkin(person, skin, rig.matrices), skin }
  const { chain } = await readGuest([new File([saveChain({ levels: [giant] })], 'giant.ffm')])
  const [fitted] = fitGuest('giant.ffm', chain).levels

  expect(fitted.skin.rig.clips[clipOf(fitted.skin.rig, 'walk')].seconds).toBeCloseTo(1, 1)
  for (const share of [0, 0.4, 0.9]) {
    const [found, wanted] = [fitted, person].map((mesh) => posed(mesh, 'walk', share))
    expect(Math.max(...found.map((value, i) => Math.abs(value - wanted[i])))).toBeLessThan(0.08)
  }
  expect(boxOf(posed(fitted, 'strike', 0.5)).getCenter(new Vector3()).z).toBeLessThan(-0.4)
})

test('a word counts only from its start, and the plainest name wins', () => {
  const clips = ['Soldier_Pose', '2H_Melee_Idle', 'Walking_Backwards', 'Walking_A', '1H_Melee_Attack_Chop', 'Hit_A']
  expect(namesOf(castClips(clips.map((name) => ({ name }))))).toMatchObject({
    walk: 'Walking_A',
    guard: '2H_Melee_Idle',
    strike: '1H_Melee_Attack_Chop',
    flinch: 'Hit_A',
  })
  expect(castClips([{ name: 'Soldier_Pose' }]).fall.isStandIn).toBe(true)
})

test('a dropped GLB gets levels that share one rig, whatever else is dropped with it', async (context) => {
  const files = [new File(['hello'], 'notes.txt'), new File([bytesOf(context, 'Fox.glb')], 'Fox.glb')]
  const { name, chain } = await readGuest(files)
  const { levels } = fitGuest(name, chain)
  expect([name, levels.length > 1, new Set(levels.map(({ skin }) => skin.rig)).size]).toEqual(['Fox.glb', true, 1])
  // The fox is about 80 of its own units tall, and the errors are now in metres.
  expect(chain.levels[1].error / levels[1].error).toBeGreaterThan(40)
})

test('a model with no rig, and a file that is no model, are refused by name', async () => {
  const crate = saveChain({ levels: [new Shape().box(0xffffff, [0, 0, 0], [1, 1, 1]).mesh()] })
  await expect(readGuest([new File([crate], 'crate.ffm')])).rejects.toThrow('crate.ffm has no rig')
  await expect(readGuest([new File(['hello'], 'notes.txt')])).rejects.toThrow('notes.txt')
})
