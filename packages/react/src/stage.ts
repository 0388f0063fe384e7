import { Group } from 'three'

/**
 * Draws as three.js starts to render, when every `useFrame` has moved the camera. A `useFrame` of its own might run before
 * those, and would leave a turning camera's edges empty. It stays in the world's space, wherever it is in the scene.
 */
export class Stage extends Group {
  override matrixWorldAutoUpdate = false
  /** Set in each frame, and called once. */
  due: (() => void) | undefined

  override updateMatrixWorld(force?: boolean): void {
    const { due } = this
    this.due = undefined
    due?.()
    super.updateMatrixWorld(force)
  }
}
