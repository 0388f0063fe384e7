import { createView, type MeshChain, type View } from '@farfield/base'
import type { Renderer } from '@farfield/webgl2'
import type { Game, Sight } from '../sim'
import { MODELS } from '../sim/furniture'
import { createModels } from './models'
import { createRoomMesh } from './rooms'

const GLOOM = { sunColor: 0, zenith: 0x140e0c, horizon: 0x140e0c, visibility: 45 }
const BAKED = { isLit: false }
const GLASS = { isLit: false, opacity: 0.3 }
const BOWL = MODELS.indexOf('bowl')

export function createScene(renderer: Renderer, { house, furniture: { tree, models } }: Game) {
  const roomMeshes: MeshChain[] = []
  // With models in place of levels, the renderer sorts the furniture into one draw for each model.
  const catalogue = { levels: createModels() }
  const [solids, bowls] = [0, 1].map(() => ({ ids: new Uint32Array(tree.count), count: 0, levels: models }))
  const oneRoom = { ids: [0], count: 1 }
  const everything = { ids: Uint32Array.from({ length: tree.count }, (_, node) => node), count: tree.count }
  const beyond = createView()

  function aim({ view, rectangle: [left, bottom, right, top] }: Sight['culler']['passes'][number]): void {
    const [across, down] = [view.width / 2, view.height / 2]
    const scissor = {
      x: (left + 1) * across,
      y: (1 - top) * down,
      width: (right - left) * across,
      height: (top - bottom) * down,
    }
    renderer.begin(view, GLOOM, { scissor, isOverlay: true })
  }

  function drawNodes({ ids, count }: typeof everything): void {
    // In one order, surfaces at equal depth settle alike however they were found.
    ids.subarray(0, count).sort()
    solids.count = bowls.count = 0
    for (let i = 0; i < count; i++) {
      const node = ids[i]
      if (node < house.rooms.length) {
        roomMeshes[node] ??= { levels: [createRoomMesh(house.rooms[node])] }
        oneRoom.ids[0] = node
        renderer.draw(roomMeshes[node], tree, oneRoom, BAKED)
      } else {
        const list = models[node] === BOWL ? bowls : solids
        list.ids[list.count++] = node
      }
    }
    renderer.draw(catalogue, tree, solids, BAKED)
    renderer.draw(catalogue, tree, bowls, GLASS)
  }

  return {
    stats: renderer.stats,
    /** What is beyond the portal goes first. The north wall then covers all of it but the hole. */
    draw(view: View, { culler, lists }: Sight): void {
      renderer.begin(view, GLOOM)
      for (let i = culler.passCount - 1; i >= 0; i--) {
        aim(culler.passes[i])
        drawNodes(lists[i])
      }
      renderer.end()
    },
    /** With no culling: the whole house as it is seen through the portal, and then the whole house. */
    drawAll(view: View): void {
      const [west, east] = house.ends.map((room) => house.rooms[room].centre.x)
      const { qx, qy, qz, qw } = view
      Object.assign(beyond, view, { x: west + east - view.x, z: -view.z, qx: qz, qy: qw, qz: -qx, qw: -qy })
      tree.refit()
      renderer.begin(view, GLOOM)
      for (const each of [beyond, view]) {
        renderer.begin(each, GLOOM, { isOverlay: true })
        drawNodes(everything)
      }
      renderer.end()
    },
  }
}
