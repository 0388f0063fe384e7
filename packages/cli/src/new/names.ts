// What a folder's name becomes in the files of a new game.
import { builtinModules } from 'node:module'

/** A name that npm takes, and that none of `taken` has. */
export function packageNameOf(title: string, taken: readonly string[]): string {
  const plain = title.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().slice(0, 100)
  const name = plain.match(/[a-z0-9]+/g)?.join('-') ?? 'game'
  return taken.includes(name) || builtinModules.includes(name) ? `${name}-game` : name
}

/** Character references read as text in both HTML and Markdown. */
export const escapeText = (text: string): string =>
  text.replace(/[\p{Cc}&<>\\`*_~#[\]]/gu, (character) => `&#${character.charCodeAt(0)};`)

/** For a path that is shown as part of a command. */
export const quotePath = (path: string): string =>
  /^[\w./][\w./-]*$/.test(path) ? path : `'${path.replace(/^-/, './-').replaceAll("'", "'\\''")}'`
