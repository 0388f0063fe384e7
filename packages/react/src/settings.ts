// Props are often written inline, so they are new objects on each render even when nothing in them has changed.

/** The options that are records of further options. Any other object is a thing of its own, such as a chain. */
const NESTED = ['gaits', 'marks', 'painter']

const isNested = (key: string, value: unknown): value is object =>
  NESTED.includes(key) && typeof value === 'object' && value !== null

export const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((each, i) => Object.is(each, b[i]))

/** A list that is the same for options that differ only in their functions. */
export const listSettings = (options: object): unknown[] =>
  Object.entries(options).flatMap(([key, value]) =>
    ([key] as unknown[]).concat(
      typeof value === 'function' ? 'a function' : isNested(key, value) ? listSettings(value) : value,
    ),
  )

/** A copy of the options in which each function calls that of the latest options. */
export function followFunctions<Options extends object>(latest: () => Options): Options {
  const entries = Object.entries(latest()).map(([key, value]) => {
    const read = () => Reflect.get(latest(), key)
    if (isNested(key, value)) return [key, followFunctions(read as () => object)]
    // No callback takes more than two, and a rest parameter would make an array for each figure.
    return [key, typeof value === 'function' ? (a: unknown, b: unknown) => (read() as typeof value)(a, b) : value]
  })
  return Object.fromEntries(entries)
}
