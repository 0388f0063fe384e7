// Who plays the people: the humanoids, or a model that was dropped on the page. Every crowd of them is made here.
import type { MeshChain } from '@farfield/base'
import { type Crowd, type CrowdOptions, createCrowd, type Figure } from '@farfield/crowd'
import { createPainter, type Puppet } from '@farfield/three'
import { MathUtils, Quaternion, Vector3 } from 'three'
import { GAITS, glanceOf } from '../../../shared/humanoid'
import type { Place, Rig } from '../camera/rig'
import { BODIES, SOLDIER } from '../models/people'
import { paintLike } from './paint'
import type { Stage } from './stage'

export type Cast = ReturnType<typeof createCast>

/** Figures that are no larger on the screen than this are pictures on billboards. */
const IMPOSTOR = { pixels: 14 }
const FIGHTING = /guard|strike|flinch|fall/
const UP = new Vector3(0, 1, 0)

/** A guest has colours of its own, so a soldier is only tinged with his side's, at its brightest. */
function tingeOf(color: number): number {
  const parts = [color >> 16, (color >> 8) & 255, color & 255]
  return parts.reduce((tinge, part) => (tinge << 8) | (55 + (200 * part) / Math.max(...parts, 1)), 0)
}

/** People look at the `player` when he is near, and otherwise at the camera when that is. */
export function createCast(stage: Stage, rig: Rig, player: Place) {
  const painter = createPainter(stage.land, { onMaterial: paintLike, onMesh: stage.addCaster, onSkeleton })
  const troupes: { crowd: Crowd; create(chain: MeshChain[]): Crowd }[] = []
  const [toward, neck, turn] = [new Vector3(), new Quaternion(), new Quaternion()]
  let chains: MeshChain[] = BODIES.map((chain) => ({ ...chain, impostor: IMPOSTOR }))
  let isGuest = false
  let drawing: Crowd

  function onSkeleton(puppet: Puppet, id: number): void {
    const { chain, object } = puppet
    const { position, animation } = drawing.instances
    const { nodes, clips } = chain.levels[0].skin?.rig ?? { nodes: [], clips: [] }
    const head = nodes.find(({ name }) => /head/i.test(name))
    if (!head || FIGHTING.test(clips[animation.clip[id]]?.name)) return
    let [angle, left] = [0, 1]
    for (const { x, z } of [player, rig.view]) {
      toward.set(x - position.x[id], 0, z - position.z[id]).applyQuaternion(turn.copy(object.quaternion).invert())
      const share = left * (1 - MathUtils.smoothstep(toward.length(), 7, 11))
      if (toward.length() > 0.1) angle += share * glanceOf(Math.atan2(-toward.x, -toward.z))
      left -= share
    }
    const bone = puppet.boneOf(head.name)
    bone.parent?.getWorldQuaternion(neck)
    bone.quaternion.premultiply(turn.setFromAxisAngle(toward.copy(UP).applyQuaternion(neck.invert()), angle))
  }

  return {
    painter,

    /** Its `crowd` is made again for each new cast. */
    createTroupe(population: Parameters<typeof createCrowd>[0], options: Omit<CrowdOptions, 'chain'>) {
      function dress(figure: Figure): void {
        options.dress?.(figure)
        if (isGuest) figure.color = figure.model === SOLDIER ? tingeOf(figure.color) : 0xffffff
      }
      const create = (chain: MeshChain[]) => createCrowd(population, { ...options, chain, gaits: GAITS, dress })
      const troupe = {
        create,
        crowd: create(chains),
        draw(): void {
          drawing = troupe.crowd
          drawing.draw(painter)
        },
      }
      troupes.push(troupe)
      return troupe
    },

    /** One model plays everyone. It has the humanoid's size and clips. */
    recast(levels: MeshChain['levels']): void {
      const guests: MeshChain[] = Array(BODIES.length).fill({ levels, impostor: IMPOSTOR })
      // These come first, so that nothing has changed if the model is refused.
      const crowds = troupes.map((troupe) => troupe.create(guests))
      for (const chain of chains) painter.release(chain)
      ;[chains, isGuest] = [guests, true]
      for (const [i, troupe] of troupes.entries()) {
        troupe.crowd.dispose()
        troupe.crowd = crowds[i]
      }
    },
  }
}
