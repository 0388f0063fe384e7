import { uniform } from '@farfield/memento'

export function createRandom(seed) {
  let draws = 0
  return (min = 0, max = 1) => min + (max - min) * uniform(seed, draws++)
}

const point = (random, reach, centre = 0) => [0, 0, 0].map(() => centre + random(-reach, reach))
const whole = (random, count) => Math.floor(random(0, count))

/** Each gives one random point. */
export const SCENES = {
  uniform: (random) => point(random, 60),
  clustered: (random) => point(random, 10 ** -whole(random, 4) * 9, whole(random, 5) * 1000),
  'on a lattice, so that many only touch': (random) => point(random, 8).map(Math.round),
  'in one place': (random) => (random() < 0.97 ? [3, -32, 0] : point(random, 40)),
  'on a line': (random) => [random(-300, 300), 1, 1],
  'at every scale': (random) => point(random, 2 ** (whole(random, 900) - 600)),
  'far from the origin': (random) => point(random, 60, -1e11),
  'too far for cells': (random) => point(random, 1000, random() < 0.5 ? 1e17 : 0),
}

export const SIZES = {
  points: () => 0,
  small: (random) => whole(random, 3),
  mixed: (random) => (random() < 0.1 ? 4 ** random(0, 6) : random()),
}
