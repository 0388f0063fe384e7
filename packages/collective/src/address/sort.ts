/** `Array.prototype.sort` allocates about a kilobyte however short the list, and most searches find only a few. */
const FEW = 32

/** As `list.sort(compare)`. */
export function sortBy<Item>(list: Item[], compare: (a: Item, b: Item) => number): void {
  if (list.length > FEW) list.sort(compare)
  for (let i = 1; i < list.length && list.length <= FEW; i++) {
    const item = list[i]
    let at = i
    for (; at > 0 && compare(list[at - 1], item) > 0; at--) list[at] = list[at - 1]
    list[at] = item
  }
}

const byValue = (a: number, b: number): number => a - b

/** Into rising order. It calls nothing for a few, since V8 would box each large number that it passed. */
export function sortNumbers(list: number[]): void {
  if (list.length > FEW) list.sort(byValue)
  for (let i = 1; i < list.length && list.length <= FEW; i++) {
    const number = list[i]
    let at = i
    for (; at > 0 && list[at - 1] > number; at--) list[at] = list[at - 1]
    list[at] = number
  }
}
