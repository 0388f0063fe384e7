/** With one of these, a name is of something at a door: the wall with the hole in it, or what is fixed to that. */
const FIXTURES =
  /^(arch|bell|button|casing|frame|handle|hinge|hole|jamb|knob|lintel|mat|opening|sign|sill|step|stop|switch|threshold|trigger|trim|wall|way)e?s?$/

const wordsOf = (name: string): string[] =>
  (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? []).map((word) => word.toLowerCase())

/** Whether one of a name's words is "door", or ends in it as "trapdoor" does. */
export function namesDoor(name: string): boolean {
  const words = wordsOf(name)
  const isDoor = (word: string, i: number): boolean =>
    word.endsWith('door') && !/^(in|out)door$/.test(word === 'door' ? `${words[i - 1]}door` : word)
  return words.some(isDoor) && !words.some((word) => FIXTURES.test(word))
}

/** The second "Door" becomes "Door#2". A name that stands once is always kept. */
export function makeUnique(names: readonly string[]): string[] {
  const taken = new Set(names)
  const counts = new Map<string, number>()
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1
    while (count > 1 && taken.has(`${name}#${count}`)) count++
    counts.set(name, count)
    return count > 1 ? `${name}#${count}` : name
  })
}
