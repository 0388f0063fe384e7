import { createView, FarfieldError, type Hider, type View } from '@farfield/base'
import type { Population } from '@farfield/collective'
import { type CrowdOptions, createCrowd, type Figure, type Crowd as Listed } from '@farfield/crowd'
import { createPainter, type PainterOptions, writeShadowView } from '@farfield/three'
import { type RootState, useFrame, useStore } from '@react-three/fiber'
import { createElement, type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { useHold } from './holds'
import { followFunctions, isSameList, listSettings } from './settings'
import { Stage } from './stage'
import { followCamera } from './use-view'

/** The options of `createCrowd`, and what ties the crowd to a canvas. They may be written inline. */
export interface CrowdProps<Column extends string = never> extends Omit<CrowdOptions<Column>, 'dress'> {
  /** The crowd is drawn at the displayed time of this game's scheduler. */
  game: { readonly scheduler: { readonly time: { readonly displayed: number } }; readonly population?: Population }
  /** The population to draw. Default: the game's `population`. */
  population?: Population
  /** Whether the figures cast shadows. Default: true if there is a `light`. */
  castShadow?: boolean
  /** Whether shadows fall on the figures. Default false. */
  receiveShadow?: boolean
  /** A ref to the light that casts shadows. Leaves that only it sees then cast theirs too. */
  light?: { readonly current: Parameters<typeof writeShadowView>[0] | null }
  /**
   * Leaves out the figures that this hides, such as an occluder. It must answer for the view that `onFrame` is given.
   */
  hider?: Hider
  /** The options of `createPainter`. */
  painter?: PainterOptions
  /**
   * Called for each figure in each frame, as in `createCrowd`. It is also given the crowd, for its `table` and
   * `columns`.
   */
  dress?(figure: Figure, crowd: Listed<Column>): void
  /**
   * Called in each frame just before the crowd is listed for `view`. Use it to `add` figures that are no leaves, or to
   * draw the view with the `hider`.
   */
  onFrame?(crowd: Listed<Column>, view: View): void
}

interface Drawing {
  readonly settings: readonly unknown[]
  draw(): void
  dispose(): void
}

/** The hider is read in each frame, so a new one doesn't remake the crowd. */
const settingsOf = <Column extends string>({ hider: _, ...props }: CrowdProps<Column>) => listSettings(props)

function createDrawing<Column extends string>(
  stage: Stage,
  readProps: () => CrowdProps<Column>,
  readState: () => RootState,
): Drawing {
  const props = followFunctions(readProps)
  const {
    game,
    population = game?.population,
    kind,
    dress,
    light,
    castShadow = light !== undefined,
    receiveShadow = false,
  } = props
  if (!game?.scheduler || !population)
    throw new FarfieldError('A Crowd needs a game with a scheduler, and a population in the game or in its own props.')
  const [view, lightView] = [createView(), createView()]
  const crowd: Listed<Column> = createCrowd(population, {
    ...props,
    // A game that couldn't be saved goes on with its old kinds after an edit, and is still drawn.
    kind: population.kinds.find(({ name }) => name === kind?.name) ?? kind,
    dress: dress && ((figure) => readProps().dress?.(figure, crowd)),
  })
  const painter = createPainter(stage, {
    ...props.painter,
    onMesh(mesh) {
      Object.assign(mesh, { castShadow, receiveShadow })
      props.painter?.onMesh?.(mesh)
    },
  })
  return {
    settings: settingsOf(readProps()),
    draw() {
      const state = readState()
      followCamera(state, view)
      props.onFrame?.(crowd, view)
      const lit = castShadow && light?.current ? writeShadowView(light.current, lightView, state.camera) : undefined
      crowd.update(view, game.scheduler.time.displayed, lit, readProps().hider)
      painter.begin(view)
      crowd.draw(painter)
      painter.end()
    },
    dispose() {
      painter.dispose()
      crowd.dispose()
    },
  }
}

/** Draws the leaves of one kind that the camera sees, whether or not they are entities, with no render in each frame. */
export function Crowd<Column extends string = never>(props: CrowdProps<Column>): ReactElement {
  const store = useStore()
  const [stage] = useState(() => new Stage())
  const latest = useRef(props)
  const drawing = useRef<Drawing>(undefined)

  useHold(props.game)
  useLayoutEffect(() => {
    latest.current = props
    store.getState().invalidate()
    if (drawing.current && isSameList(drawing.current.settings, settingsOf(props))) return
    stop()
    drawing.current = createDrawing(stage, () => latest.current, store.getState)
  })
  // biome-ignore lint/correctness/useExhaustiveDependencies: It reads only what lasts as long as the component.
  useEffect(() => stop, [])
  useFrame(() => {
    stage.due = drawing.current?.draw
  })

  function stop(): void {
    drawing.current?.dispose()
    drawing.current = stage.due = undefined
  }

  return createElement('primitive', { object: stage })
}
