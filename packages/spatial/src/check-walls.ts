import { FarfieldError, type Triangles, type Walls } from '@farfield/base'
import { MOST_WALL_TRIANGLES } from '@farfield/base/internal'

export const MOST_TRIANGLES = MOST_WALL_TRIANGLES
/** Metres from the origin. Past this, a mesh is surely in the wrong units. */
const FARTHEST = 1e9

/** `name` starts each error, as in "The mesh". */
export function checkTriangles(name: string, mesh: Triangles): void {
  const { positions, indices } = Object(mesh) as Triangles
  for (const [field, values] of Object.entries({ positions, indices })) {
    if (typeof values?.length !== 'number') throw new FarfieldError(`${name} must have an array of ${field}.`)
    if (values.length % 3 !== 0)
      throw new FarfieldError(`${name} has ${values.length} numbers in its ${field}, which must come in threes.`)
  }
  if (indices.length > 3 * MOST_TRIANGLES) {
    throw new FarfieldError(
      `${name} has ${indices.length / 3} triangles, past the limit of ${MOST_TRIANGLES}. Simplify it, or split it.`,
    )
  }
  const corners = positions.length / 3
  for (let at = 0; at < indices.length; at++) {
    const corner = indices[at]
    if (corner >>> 0 !== corner || corner >= corners)
      throw new FarfieldError(
        `${name} has ${corners} corners, but triangle ${Math.floor(at / 3)} uses corner ${corner}.`,
      )
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * corner + axis]
      if (typeof value !== 'number' || !(Math.abs(value) <= FARTHEST))
        throw new FarfieldError(
          `${name} has ${value} as the ${'xyz'[axis]} of corner ${corner}, which must be within ${FARTHEST} m.`,
        )
    }
  }
}

export function checkWalls(walls: Walls): void {
  checkTriangles('The mesh', walls)
  const names = new Set<string>()
  for (const door of walls.doors ?? []) {
    if (typeof door?.name !== 'string') throw new FarfieldError(`Door ${names.size} must have a name.`)
    if (names.has(door.name)) throw new FarfieldError(`Two doors are named '${door.name}'. Give each its own name.`)
    names.add(door.name)
    checkTriangles(`The door '${door.name}'`, door)
    if (door.panes) checkTriangles(`The glass of the door '${door.name}'`, door.panes)
  }
}
