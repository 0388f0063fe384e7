// The scene's controls, which are in the dock so that they hide nothing of the game, and its key.
import { Button } from '../../shared/widgets'
import { DETACHED_ONLY } from './pen'
import type { Scene } from './scene'

export function toolsOf(scene: Scene, act: (change: () => unknown) => void) {
  const { mode, camera, hidden } = scene
  const layers = scene.layers.filter((layer) => mode === 'Detach' || !DETACHED_ONLY.includes(layer))
  return (
    <div class="tools" hidden={mode === 'Play'}>
      <div class="row" hidden={mode !== 'Detach'}>
        <Button label="Zoom in" onClick={() => camera.zoom(0.7)}>
          +
        </Button>
        <Button label="Zoom out" onClick={() => camera.zoom(1 / 0.7)}>
          −
        </Button>
        <Button onClick={() => Object.assign(camera.orbit, { yaw: 0, pitch: -Math.PI / 2 })}>Top</Button>
        <Button onClick={() => scene.frame()}>Reset</Button>
      </div>
      <div class="chips">
        {layers.map((layer) => (
          <Button
            key={layer}
            aria-pressed={!hidden.has(layer)}
            onClick={() => act(() => hidden.delete(layer) || hidden.add(layer))}
          >
            {layer}
          </Button>
        ))}
      </div>
    </div>
  )
}

export const keyOf = ({ mode, legend }: Scene) => (
  <div class="key" hidden={mode === 'Play' || legend.length === 0}>
    {legend.map(([label, background]) => (
      <span key={label}>
        {background && <i class="swatch" style={{ background }} />}
        {label}
      </span>
    ))}
  </div>
)
