// Sets under keys, in a map that holds no empty one.

/** Returns whether it is the first under its key. */
export function addUnder<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): boolean {
  const set = sets.get(key)?.add(item)
  if (!set) sets.set(key, new Set([item]))
  return !set
}

/** Returns whether it was the last under its key. */
export function removeUnder<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): boolean {
  const set = sets.get(key)
  return set?.delete(item) === true && set.size === 0 && sets.delete(key)
}
