import { createView, FarfieldError } from '@farfield/base'
import type { Population } from '@farfield/collective'
import { type CrowdOptions, createCrowd, type Figure, type Crowd as Listed } from '@farfield/crowd'
import { createPainter, type PainterOptions, writeShadowView } from '@farfield/three'
import { type RootState, useFrame, useStore } from '@react-three/fiber'
import { createElement, type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { useHold } from './holds'
import { followFunctions, isSameList, listSettings } from './settings'
import { Stage } from './stage'
import { followCamera } from './use-view'

export interface CrowdProps<Column extends string = never> extends Omit<CrowdOptions<Column>, 'dress'> {
  /** It is drawn at its scheduler's displayed time. */
  game: { readonly scheduler: { readonly time: { readonly displayed: number } }; readonly population?: Population }
  /** Default: the game's `population`. */
  population?: Population
  castShadow?: boolean
  receiveShadow?: boolean
  /** A ref to the light that casts shadows. Leaves that only it sees then cast theirs too. */
  light?: { readonly current: Parameters<typeof writeShadowView>[0] | null }
  /** The options of `createPainter`. */
  painter?: PainterOptions
  /** Called for each figure in each frame. The crowd has its `table` and `columns`. */
  dress?(figure: Figure, crowd: Listed<Column>): void
  /** Called in each frame before the crowd is listed, to `add` figures that are no leaves. */
  onFrame?(crowd: Listed<Column>): void
}

interface Drawing {
  readonly settings: readonly unknown[]
  draw(): void
  dispose(): void
}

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
    settings: listSettings(readProps()),
    draw() {
      props.onFrame?.(crowd)
      const state = readState()
      followCamera(state, view)
      const lit = castShadow && light?.current ? writeShadowView(light.current, lightView, state.camera) : undefined
      crowd.update(view, game.scheduler.time.displayed, lit)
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
    if (drawing.current && isSameList(drawing.current.settings, listSettings(props))) return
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
