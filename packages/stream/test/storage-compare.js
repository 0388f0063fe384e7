export function same(found, expected, what) {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value))
  if (a !== b) throw new Error(`${what}: expected ${b?.slice(0, 200)}, but found ${a?.slice(0, 200)}`)
}

export const bytesOf = (seed, length) => new Uint8Array(length).map((_, i) => (seed >> ((i % 4) * 8)) + (i >> 2))
export const textOf = (bytes) => bytes && String.fromCharCode.apply(null, bytes)
const sorted = (entries) => [...entries].sort(([a], [b]) => (a < b ? -1 : 1))

/** A slot's contents, or a model's, as a list to compare. */
export const contentsOf = async (slot) =>
  sorted(await Promise.all([...slot.keys()].map(async (key) => [key, textOf(await slot.get(key))])))
