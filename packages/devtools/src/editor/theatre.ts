import { FarfieldError } from '@farfield/base'
import type { Editor } from './editor'
import { importGame, Playing } from './play'

/** The middle of the page, which shows the 3D view or the game. */
export class Theatre {
  readonly element = Object.assign(document.createElement('main'), { className: 'stage' })
  private playing: Playing | 'walking' | null = null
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
    const playing = new Playing(workspace.project.library)
    this.playing = playing
    this.element.append(playing.frame)
    viewport.element.hidden = true
    editor.onChange()
    await playing
      .start(layout.name, { onKey: this.onGameKey, onError: (error) => editor.complain(error) })
      .catch((error) => {
        if (this.playing !== playing) return
        this.stop()
        throw error
      })
  }

  stop(): void {
    const { viewport } = this.editor
    if (this.playing === 'walking') viewport.walk(false)
    else this.playing?.frame.remove()
    this.playing = null
    viewport.element.hidden = false
    viewport.element.focus()
    viewport.redraw()
  }

  /** Gives a running game the files as they now are. */
  follow(): void {
    const { editor, playing } = this
    try {
      if (playing instanceof Playing && !this.hasErrors) playing.update(editor.workspace.project.library)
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
