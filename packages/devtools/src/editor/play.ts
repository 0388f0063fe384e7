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

/** A failed import doesn't say what the server answered, which is the compiler's message. */
async function explain(error: unknown): Promise<never> {
  const response = await fetch('game.js')
  throw response.ok ? error : new FarfieldError(await response.text())
}

export const importGame = (): Promise<GameModule> => import(new URL('game.js', location.href).href).catch(explain)

/** The folder's game, running in a frame. */
export class Playing {
  readonly frame = Object.assign(document.createElement('iframe'), { src: 'play', title: 'The game' })
  private follow: ((library: Library) => void) | undefined

  constructor(private library: Library) {}

  /** The frame must be on the page. */
  async start(layout: string, listeners: { onKey(event: KeyboardEvent): void; onError(error: unknown): void }) {
    await new Promise((resolve) => this.frame.addEventListener('load', resolve))
    const page = this.frame.contentWindow as Window & { importGame(): Promise<GameModule> }
    page.addEventListener('keydown', listeners.onKey)
    page.addEventListener('error', ({ message }) => listeners.onError(message))
    const { play } = await page.importGame().catch(explain)
    if (!play) throw new FarfieldError('The game module no longer exports play.')
    const { library } = this
    const follow = await play({ library, layout })
    if (typeof follow === 'function') this.follow = (changed) => follow(changed)
    if (library !== this.library) this.follow?.(this.library)
    page.focus()
  }

  update(library: Library): void {
    if (library === this.library) return
    this.library = library
    this.follow?.(library)
  }
}
