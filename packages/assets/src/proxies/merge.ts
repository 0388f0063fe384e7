import type { Mesh, ProxyTree } from '@farfield/base'
import { CLUMP_CORNERS, CLUMP_VERTICES, Clump } from './clump'
import type { Kind } from './kind'
import { MeshWriter } from './mesh-writer'
import { Placement } from './placement'
import type { Surface } from './surface'

/** The share of a node's error that a thing's own girth may use if it shares a clump. Its cell gets the rest. */
const WIDEST = 0.5
/** More cells than a node has along a side, at the greatest detail. */
const CELLS = 512
/** Each row of cells is shifted by an uneven amount, or a far wood would look like an orchard. */
const STAGGER = 0.618034

const placement = /* @__PURE__ */ new Placement()
const vertex = /* @__PURE__ */ new Float64Array(9)

/**
 * A node's proxy, around its centre. The narrowest things merge into one clump for each cell of a grid, others get a
 * clump each, and those that reach farther than the error are simplified.
 */
export function merge({ nodes, things }: ProxyTree, kinds: readonly Kind[], node: number): Mesh {
  const { centre } = placement
  const error = nodes.error[node]
  const radius = nodes.radius[node]
  const first = nodes.firstThing[node]
  const end = first + nodes.thingCount[node]
  const place = (thing: number): Kind => {
    const kind = kinds[things.kind[thing]]
    placement.read(kind, things.row[thing])
    centre[0] -= nodes.x[node]
    centre[1] -= nodes.y[node]
    centre[2] -= nodes.z[node]
    return kind
  }

  let largest = 0
  for (let thing = first; thing < end; thing++) {
    largest = Math.max(largest, things.spheres[4 * thing + 3] * kinds[things.kind[thing]].stoutness)
  }
  const widest = Math.min(largest * 1.001, WIDEST * error)
  // A clump's axis is at most half a cell's diagonal from a thing's, so no point is farther from it than the error.
  const cellsPerMetre = Math.SQRT1_2 / (error - widest)
  const clumps = new Map<number, Clump>()
  const wide = new Map<number, Surface>()
  for (let thing = first; thing < end; thing++) {
    const kind = place(thing)
    const girth = placement.girthOf(kind)
    if (girth > error) {
      wide.set(thing, kind.surfaceWithin(error / placement.largestScale))
      continue
    }
    const layer = ((centre[1] + radius) * cellsPerMetre) | 0
    const row = ((centre[2] + radius) * cellsPerMetre) | 0
    const column = ((centre[0] + radius) * cellsPerMetre + ((row * row * STAGGER) % 1)) | 0
    const cell = girth > widest ? ~thing : (layer * CELLS + row) * CELLS + column
    let clump = clumps.get(cell)
    if (!clump) {
      clump = new Clump()
      clumps.set(cell, clump)
    }
    clump.add(kind, placement)
  }

  let vertices = clumps.size * CLUMP_VERTICES
  let corners = clumps.size * CLUMP_CORNERS
  for (const { positions, indices } of wide.values()) {
    vertices += positions.length / 3
    corners += indices.length
  }
  const writer = new MeshWriter(vertices, corners)
  for (const clump of clumps.values()) clump.write(writer)
  for (const [thing, surface] of wide) writePlaced(writer, surface, place(thing))
  return { ...writer.mesh, error }
}

function writePlaced(writer: MeshWriter, { positions, normals, colors, indices }: Surface, { box }: Kind): void {
  const { centre, basis, scale, tint } = placement
  writer.addTriangles(indices, scale[0] * scale[1] * scale[2] < 0)
  for (let at = 0; at < positions.length; at += 3) {
    for (let to = 0; to < 3; to++) {
      vertex[to] = centre[to]
      vertex[3 + to] = 0
      vertex[6 + to] = colors[2 * at + to] * tint[to] + colors[2 * at + 3 + to]
      for (let from = 0; from < 3; from++) {
        vertex[to] += basis[3 * from + to] * (positions[at + from] - box.centre[from]) * scale[from]
        vertex[3 + to] += (basis[3 * from + to] * normals[at + from]) / (scale[from] || 1e-9)
      }
    }
    writer.addVertex(vertex)
  }
}
