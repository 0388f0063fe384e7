import { createView, type MeshChain, type View } from '@farfield/base'
import { createRenderer } from '@farfield/webgl2'
import type { Game, Sight } from '../sim'
import { MODELS } from '../sim/furniture'
import { createModels } from './models'
import { createRoomMesh } from './rooms'

const GLOOM = { sunColor: 0, zenith: 0x140e0c, horizon: 0x140e0c, visibility: 45 }
const BAKED = { lit: false }
const GLASS = { lit: false, opacity: 0.3 }
const BOWL = MODELS.indexOf('bowl')
const WHOLE_SCREEN = Float64Array.of(-1, -1, 1, 1)

export function createScene(canvas: HTMLCanvasElement, { house, furniture: { tree, models } }: Game) {
  const renderer = createRenderer(canvas)
  const { gl } = renderer
  const roomMeshes: MeshChain[] = []
  // With models in place of levels, the renderer sorts the furniture into one draw for each model.
  const catalogue = { levels: createModels() }
  const [solids, bowls] = [0, 1].map(() => ({ ids: new Uint32Array(tree.count), count: 0, levels: models }))
  const oneRoom = { ids: [0], count: 1 }
  const everything = { ids: Uint32Array.from({ length: tree.count }, (_, node) => node), count: tree.count }
  const beyond = createView()
  const stats = { triangles: 0 }

  /** An empty scissor stops `begin` from clearing what earlier passes drew. */
  function aim(view: View, [left, bottom, right, top]: Float64Array): void {
    gl.enable(gl.SCISSOR_TEST)
    gl.scissor(0, 0, 0, 0)
    renderer.begin(view, GLOOM)
    const x = Math.floor(((left + 1) / 2) * canvas.width)
    const y = Math.floor(((bottom + 1) / 2) * canvas.height)
    gl.scissor(x, y, Math.ceil(((right + 1) / 2) * canvas.width) - x, Math.ceil(((top + 1) / 2) * canvas.height) - y)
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
    stats.triangles += renderer.stats.triangles
  }

  function clear(view: View): void {
    aim(view, WHOLE_SCREEN)
    gl.clearColor(0.08, 0.055, 0.047, 1)
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
    stats.triangles = 0
  }

  return {
    stats,
    /** What is beyond the portal goes first. The north wall then covers all of it but the hole. */
    draw(view: View, { culler, lists }: Sight): void {
      clear(view)
      for (let i = culler.passCount - 1; i >= 0; i--) {
        aim(culler.passes[i].view, culler.passes[i].rectangle)
        drawNodes(lists[i])
      }
    },
    /** With no culling: the whole house as it is seen through the portal, and then the whole house. */
    drawAll(view: View): void {
      const [west, east] = house.ends.map((room) => house.rooms[room].centre.x)
      const { qx, qy, qz, qw } = view
      Object.assign(beyond, view, { x: west + east - view.x, z: -view.z, qx: qz, qy: qw, qz: -qx, qw: -qy })
      tree.refit()
      clear(view)
      for (const each of [beyond, view]) {
        aim(each, WHOLE_SCREEN)
        drawNodes(everything)
      }
    },
  }
}
