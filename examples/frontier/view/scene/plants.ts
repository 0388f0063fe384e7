// Trees, hedges, crops and grass, which grow out of the painted ground as the eye nears them.
import { Box3, MathUtils, Vector3 } from 'three'
import type { Land } from '../../sim'
import type { Rig } from '../camera/rig'
import { BOUGHS, BUSH, FAR_TREE, GRASS, OAK, PINE, WHEAT } from '../models/plants'
import { type Cover, SHADOW } from './cover'
import { hashOf } from './noise'
import { createPlanters, type Plant, type Planter } from './planting'
import { createRecent } from './recent'
import type { Stage } from './stage'
import type { Terrain } from './terrain'

const WITHERED = 0xd0b080
/** The radius and the height of each sort, at its largest, before it is scaled. */
const SIZES = { oak: [4, 8.1], pine: [3.4, 10], bush: [0.9, 1.35], grass: [0.6, 1.1], wheat: [0.7, 1.2] }
/** How far the edge of a shadow is blurred. */
const BLUR = 0.5

/** Holds a plant and its shadow, which is longer on a slope. */
function boundsOf({ x, y, z, scale, sort }: Plant, terrain: Terrain): Box3 {
  const [radius, height] = SIZES[sort].map((size) => size * scale + BLUR)
  let drop = height
  while (y + height - drop > terrain.heightAt(x + SHADOW.x * drop, z + SHADOW.z * drop) + 1e-6) drop += height / 2
  return new Box3(
    new Vector3(x - radius, y + height - drop, z - radius + SHADOW.z * drop),
    new Vector3(x + radius + SHADOW.x * drop, y + height, z + radius),
  )
}

export function createPlants(
  stage: Stage,
  cover: Cover,
  land: Land,
  terrain: Terrain,
  wantAt: (cell: number) => number,
) {
  const [oak, pine, bush, boughs] = [OAK, PINE, BUSH, BOUGHS].map((model) => stage.copiesOf(model, 4000))
  const [grass, wheat] = [GRASS, WHEAT].map((model) => stage.copiesOf(model, 6000, { isCasting: false }))
  const farTrees = stage.copiesOf(FAR_TREE, 24_000)
  const copies = { oak, pine, bush, grass, wheat }
  const planters = createPlanters(land, terrain)
  const isHidden = ({ min, max }: Box3): boolean => cover.hidesBox(min.x, min.y, min.z, max.x, max.y, max.z)

  /** Plants a grid of spots in square tiles, as each comes into view. They are full-grown within half of `reach`. */
  function layerOf(plant: Planter, spacing: number, across: number, reach: number) {
    const size = spacing * across
    const tileAt = createRecent(2000, (column, row) => {
      const plants = Array.from({ length: across * across }, (_, at) => {
        const [i, j] = [column * across + (at % across), row * across + Math.floor(at / across)]
        return plant(spacing * (i + hashOf(i, j, 1)), spacing * (j + hashOf(i, j, 2)), hashOf(i, j, 3))
      }).filter((each) => each !== undefined)
      const bounds = plants.map((each) => boundsOf(each, terrain))
      return { plants, bounds, whole: bounds.reduce((sum, each) => sum.union(each), new Box3()) }
    })
    return ({ view, distance }: Rig, draw: (plant: Plant, grown: number) => void): void => {
      if (distance > 2 * reach) return
      for (let row = Math.floor((view.z - reach) / size); row * size < view.z + reach; row++) {
        for (let column = Math.floor((view.x - reach) / size); column * size < view.x + reach; column++) {
          const [x, z] = [(column + 0.5) * size, (row + 0.5) * size]
          const y = terrain.heightAt(x, z)
          if (stage.nearness(x, y, z, 0, reach + size) === 0 || !stage.sees(x, y, z, 0.9 * size)) continue
          const { plants, bounds, whole } = tileAt(column, row)
          if (isHidden(whole)) continue
          for (const [i, each] of plants.entries()) {
            const grown = stage.nearness(each.x, each.y, each.z, 0.55 * reach, reach)
            if (grown > 0.05 && !isHidden(bounds[i])) draw(each, grown)
          }
        }
      }
    }
  }
  const drawTrees = layerOf(planters.tree, 16, 8, 2500)
  const drawHedges = layerOf(planters.hedge, 2, 16, 330)
  const drawTufts = layerOf(planters.tuft, 0.75, 16, 70)

  /** 0 for a tree that would hide the focus, and 1 for one that is well clear of the line of sight. */
  function clearanceOf({ x, y, z }: Plant, { view, focus, distance }: Rig): number {
    const [dx, dz] = [focus.x - view.x, focus.z - view.z]
    const share = MathUtils.clamp(((x - view.x) * dx + (z - view.z) * dz) / (dx * dx + dz * dz), 0, 0.85)
    const above = Math.max(view.y + (focus.y - view.y) * share - y - 12, 0)
    const off = Math.hypot(view.x + dx * share - x, view.z + dz * share - z, 3 * above)
    return MathUtils.lerp(MathUtils.smoothstep(off, 9, 14), 1, MathUtils.smoothstep(distance, 80, 150))
  }

  function drawLow({ x, y, z, yaw, scale, color, sort, cell }: Plant, grown: number): void {
    const want = sort === 'bush' ? 0 : wantAt(cell)
    copies[sort].put(x, y, z, yaw, scale * grown * (1 - 0.55 * want), want > 0.4 ? WITHERED : color)
  }

  return (rig: Rig): void => {
    drawTrees(rig, (tree, grown) => {
      const { x, y, z, yaw, color, sort } = tree
      const near = stage.nearness(x, y, z, 200, 600)
      const scale = tree.scale * grown * (near === 1 ? clearanceOf(tree, rig) : 1)
      ;(near === 0 ? farTrees : copies[sort]).put(x, y, z, yaw, scale, color)
      if (near > 0.4 && sort === 'oak') boughs.put(x, y + 4 * scale * (1 - near), z, yaw, scale * near, color)
    })
    drawHedges(rig, drawLow)
    drawTufts(rig, drawLow)
  }
}
