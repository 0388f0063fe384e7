import { type Contender, createRandom, randomColumn, sumOf } from '../../job'

const PEOPLE = 1_000_000
const TURNS = 50
/** As dense as the land of villages. */
const [SIDE, CELL] = [40_000, 40]
const CELLS = SIDE / CELL

type People = Record<'x' | 'z', Float64Array> &
  Record<'vx' | 'vz' | 'hunger', Float32Array> & { cells: Int32Array; counts: Uint16Array }

function tick({ x, z, vx, vz, hunger, cells, counts }: People, from: number, to: number): void {
  const side = +SIDE
  const scale = 1 / CELL
  const columns = CELLS | 0
  for (let i = from; i < to; i++) {
    const nextX = x[i] + vx[i]
    const nextZ = z[i] + vz[i]
    if (nextX < 0 || nextX >= side || nextZ < 0 || nextZ >= side) {
      vx[i] = -vx[i]
      vz[i] = -vz[i]
      continue
    }
    x[i] = nextX
    z[i] = nextZ
    const cell = ((nextZ * scale) | 0) * columns + ((nextX * scale) | 0)
    if (cell !== cells[i]) {
      counts[cells[i]]--
      counts[cell]++
      cells[i] = cell
    }
    // Whoever has company shares a meal.
    hunger[i] = (hunger[i] + 1) * +(counts[cell] === 1)
  }
}

/** A million people, of whom a fiftieth walk, go hungry and look at their cell of a grid in each step. */
export function plainPeople(): Contender<number> {
  const random = createRandom(3)
  // In the order of their cells, so that the grid is read from the cache.
  const x = new Float64Array(PEOPLE).map((_, i) => ((i % CELLS) + random()) * CELL)
  const z = new Float64Array(PEOPLE).map((_, i) => (Math.floor(i / CELLS) + random()) * CELL)
  const [vx, vz] = [0, 1].map(() => Float32Array.from(randomColumn(random, PEOPLE, -1.4, 1.4)))
  const hunger = new Float32Array(PEOPLE)
  const cells = new Int32Array(PEOPLE).map((_, i) => i)
  const counts = new Uint16Array(CELLS * CELLS).fill(1)
  const people = { x, z, vx, vz, hunger, cells, counts }
  let turn = 0
  return {
    run() {
      const first = ((turn++ % TURNS) * PEOPLE) / TURNS
      tick(people, first | 0, (first + PEOPLE / TURNS) | 0)
    },
    answer: () => sumOf(hunger),
  }
}
