import { FarfieldError, type Triangles, type Walls } from '@farfield/base'
import { MOST_WALL_TRIANGLES } from '@farfield/base/internal'
import { checkWalls } from '../check-walls'
import { walkEdges } from './edge-walk'

/** Of the walls and their doors together. */
export const MOST_LEVEL_TRIANGLES = 2 * MOST_WALL_TRIANGLES
export const MOST_LEVEL_DOORS = 10_000

/** The walls' own triangles, and then those of each door and its panes. */
export const meshesOf = (walls: Walls): Triangles[] => [
  walls,
  ...(walls.doors ?? []).flatMap((door) => (door.panes ? [door, door.panes] : [door])),
]

/** Checked walls in typed arrays of their own, just as a baked file gives them back. */
export function copyWalls(walls: Walls): Required<Walls> {
  checkWalls(walls)
  const { doors = [] } = walls
  const triangles = meshesOf(walls).reduce((sum, { indices }) => sum + indices.length / 3, 0)
  if (triangles > MOST_LEVEL_TRIANGLES || doors.length > MOST_LEVEL_DOORS) {
    throw new FarfieldError(
      `The level has ${doors.length} doors and ${triangles} triangles in all, and the limits are ${MOST_LEVEL_DOORS} and ${MOST_LEVEL_TRIANGLES}. Split it.`,
    )
  }
  return {
    ...walkEdges(walls),
    doors: doors.map((door) => ({
      name: door.name,
      ...walkEdges(door),
      ...(door.panes && { panes: walkEdges(door.panes) }),
    })),
  }
}
