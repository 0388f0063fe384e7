export const highestBit = (word: number): number => 31 - Math.clz32(word)

export const lowestBit = (word: number): number => highestBit(word & -word)
