import type { Library } from '@farfield/actors'
import { FarfieldError } from '@farfield/base'
import type { Editor } from './editor'
import { importGame } from './play'

/** The middle of the page, which shows the 3D view or the game. */
export class Theatre {
  readonly element = Object.assign(document.createElement('main'), { className: 'stage' })
  private playing: HTMLIFrameElement | 'walking' | null = null
  /** The game's own function for edits, and the library that it has now. */
  private follower: { follow(library: Library): void; library: Library } | null = null
  /** A module that only supplies meshes has no game. One that fails to load is tried again by Play. */
  private hasGame = true

  constructor(
    private readonly editor: Editor,
    private readonly onGameKey: (event: KeyboardEvent) => void,
  ) {
    this.element.append(editor.viewport.element)
  }

  get isOn(): boolean {
    return this.playing !== null
  }

  async loadMeshes(): Promise<void> {
    if (!this.editor.workspace.listing.game) return
    const { play, meshes = {} } = await importGame()
    this.hasGame = play !== undefined
    for (const [name, chain] of Object.entries(meshes)) this.editor.viewport.painter.meshes.set(name, chain)
  }

  async toggle(): Promise<void> {
    const { editor } = this
    const { viewport, workspace, layout } = editor
    if (this.playing || !layout) return this.stop()
    if (editor.template?.isHeld) editor.showTemplate(null)
    if (!workspace.listing.game || !this.hasGame) {
      this.playing = 'walking'
      return viewport.walk(true)
    }
    if (this.hasErrors) throw new FarfieldError('The files have errors, which are listed below. Fix them to play.')
    const frame = Object.assign(document.createElement('iframe'), { src: 'play', title: 'The game' })
    this.playing = this.element.appendChild(frame)
    viewport.element.hidden = true
    editor.onChange()
    await this.start(frame, workspace.project.library, layout.name).catch((error) => {
      if (this.playing !== frame) return
      this.stop()
      throw error
    })
  }

  private async start(frame: HTMLIFrameElement, library: Library, layout: string): Promise<void> {
    await new Promise((resolve) => frame.addEventListener('load', resolve))
    const page = frame.contentWindow as Window
    page.addEventListener('keydown', this.onGameKey)
    page.addEventListener('error', ({ message }) => this.editor.complain(message))
    const { play } = await importGame(page)
    if (!play) throw new FarfieldError('The game module no longer exports play.')
    const follow = await play({ library, layout })
    if (this.playing !== frame) return
    if (typeof follow === 'function') this.follower = { follow: (changed) => follow(changed), library }
    page.focus()
  }

  private stop(): void {
    const { viewport } = this.editor
    if (this.playing === 'walking') viewport.walk(false)
    else this.playing?.remove()
    this.playing = this.follower = null
    viewport.element.hidden = false
    viewport.element.focus()
    viewport.redraw()
  }

  /** Gives a running game the files as they now are. */
  follow(): void {
    const { editor, follower } = this
    const { library } = editor.workspace.project
    if (!follower || follower.library === library || this.hasErrors) return
    follower.library = library
    try {
      follower.follow(library)
    } catch (error) {
      editor.complain(error)
    }
  }

  get hint(): string {
    const { template, layout } = this.editor
    if (this.playing === 'walking') {
      return 'No editor.ts here exports play, so this is a walk. W, A, S and D move, a drag looks, and Esc ends it.'
    }
    if (this.playing) return ''
    if (template?.isHeld) return `Click to place ${template.name}. Shift places more, Q and E turn, and Esc cancels.`
    return layout ? '' : 'No layout is open. Make one with New.'
  }

  private get hasErrors(): boolean {
    return this.editor.workspace.project.problems.some(({ severity }) => severity === 'error')
  }
}
