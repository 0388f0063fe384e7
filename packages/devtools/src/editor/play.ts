import type { Library } from '@farfield/actors'
import { FarfieldError, type MeshChain } from '@farfield/base'

/**
 * What a folder's `editor.ts` exports as `play`. It gets a blank page to itself, which is thrown away on Stop.
 * It may return a function, which is given the library after each edit.
 */
export type Play = (start: {
  /** The files as they are in the editor, saved or not. */
  readonly library: Library
  /** The name of the layout that is open. */
  readonly layout: string
}) => unknown

interface GameModule {
  readonly play?: Play
  readonly meshes?: Readonly<Record<string, MeshChain>>
}

/** The page that the server gives for `play`. */
type Frame = Window & { importGame(): Promise<GameModule> }

/** A failed import doesn't say what the server answered, which is the compiler's message. */
async function explain(error: unknown): Promise<never> {
  const response = await fetch('game.js')
  throw response.ok ? error : new FarfieldError(await response.text())
}

/** The game runs in the page that imports it. Default: the editor's own. */
export const importGame = (frame?: Window): Promise<GameModule> =>
  ((frame as Frame | undefined)?.importGame() ?? import(new URL('game.js', location.href).href)).catch(explain)
