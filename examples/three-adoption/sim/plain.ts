// Stages 0 to 2: bitecs alone. Every sheep is an entity, and ticks on every step.
import { addComponents, addEntity, createWorld, query, removeEntity } from 'bitecs'
import { describeSheep, FLOCK_SIZE, face, locateFlock } from './meadow'
import { createSaucer, fly, type GameOptions, HERTZ, type Input, shy } from './rules'

export type PlainGame = ReturnType<typeof createPlainGame>

export function createPlainGame({ seed, size, saucer = createSaucer(size), caught = [] }: GameOptions) {
  // bitecs counts entities from 1.
  const rows = size + 1
  const floats = () => new Float32Array(rows)
  const Position = { x: new Float64Array(rows), y: new Float64Array(rows), z: new Float64Array(rows) }
  const Orientation = { x: floats(), y: floats(), z: floats(), w: floats() }
  const Home = { flock: new Uint32Array(rows), x: floats(), z: floats() }
  const Stray = { x: new Float64Array(rows), z: new Float64Array(rows) }
  const sheep = [Position, Orientation, Home, Stray]
  const world = createWorld()
  const centre = { x: 0, z: 0 }

  function place(entity: number): void {
    locateFlock(seed, Home.flock[entity], saucer.steps / HERTZ, centre)
    Position.x[entity] = centre.x + Home.x[entity] + Stray.x[entity]
    Position.z[entity] = centre.z + Home.z[entity] + Stray.z[entity]
  }

  /** Returns whether it was caught. */
  function tick(entity: number, dt: number): boolean {
    const isCaught = shy(saucer, Position.x[entity], Position.z[entity], Stray, entity, dt)
    if (isCaught) {
      saucer.score++
      caught.push(entity - 1)
      removeEntity(world, entity)
    } else place(entity)
    return isCaught
  }

  for (let i = 0; i < size; i++) {
    const entity = addEntity(world)
    const { x, z, facing } = describeSheep(seed, i)
    addComponents(world, entity, sheep)
    Home.flock[entity] = Math.floor(i / FLOCK_SIZE)
    Home.x[entity] = x
    Home.z[entity] = z
    face(Orientation, entity, facing)
    place(entity)
  }
  for (const gone of caught) removeEntity(world, gone + 1)

  function step(input: Input): void {
    fly(saucer, input, 1 / HERTZ)
    for (const entity of query(world, sheep)) tick(entity, 1 / HERTZ)
  }

  return { world, rows, Position, Orientation, saucer, caught, tick, step }
}
