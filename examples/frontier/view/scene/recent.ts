/** Remembers the latest results of a function of one or two whole numbers. */
export function createRecent<Value>(most: number, make: (a: number, b: number) => Value) {
  const kept = new Map<number, Value>()
  return (a: number, b = 0): Value => {
    const key = a * 2 ** 22 + b
    if (!kept.has(key)) kept.set(key, make(a, b))
    if (kept.size > most) kept.delete(kept.keys().next().value as number)
    return kept.get(key) as Value
  }
}
