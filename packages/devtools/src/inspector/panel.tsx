import { startLoop } from '@farfield/scheduler'
import { type ComponentChild, render } from 'preact'
import { Button, Problem, refusalOf } from '../shared/widgets'
import { formatNumber, formatSeconds } from './format'
import type { Inspected } from './inspected'
import { type Pause, pause } from './pause'
import { Scene } from './scene/scene'
import { keyOf, toolsOf } from './scene/tools'
import { type Session, startSession } from './session'
import { STYLE } from './style'
import type { Thing } from './subject'
import { occlusionOf } from './tabs/occlusion'
import { plotsOf } from './tabs/plots'
import { ledgerOf } from './tabs/tables'
import { thingOf } from './tabs/thing'
import { tuningOf } from './tabs/tuning'

export type Panel = ReturnType<typeof createPanel>

const SECONDS_AN_UPDATE = 0.1

/** A function may spread the same game into a new object each time. */
function isSameGame(a: Inspected, b: Inspected): boolean {
  const partsOf = (game: Inspected): unknown[] =>
    Object.values(game).filter((value) => typeof value === 'object' && value !== game.placeOf)
  const [first, second] = a === b ? [[], []] : [partsOf(a), partsOf(b)]
  return first.length === second.length && first.every((part, i) => part === second[i])
}

/** Tells the page how much of the window the dock takes, so that the game can keep out from under it. */
function reportInsets(stage: HTMLElement): void {
  const { style } = document.documentElement
  const whole = (stage.parentElement as HTMLElement).getBoundingClientRect()
  for (const side of ['right', 'bottom'] as const) {
    const name = `--farfield-inset-${side}`
    if (whole.width > 0) style.setProperty(name, `${whole[side] - stage.getBoundingClientRect()[side]}px`)
    else style.removeProperty(name)
  }
}

export function createPanel(root: ShadowRoot, current: () => Inspected, canvas: Element | undefined, fold: () => void) {
  const [element, dock] = [document.createElement('div'), document.createElement('div')]
  const scene = new Scene(canvas, choose)
  const sheet = new CSSStyleSheet()
  const frames = { count: 0, seconds: 0, rate: '' }
  let watched: { game: Inspected; session: Session } | undefined
  let paused: Pause | undefined
  let stopLoop: (() => void) | undefined
  let tab = 'Plots'
  let failure = ''
  sheet.replaceSync(STYLE)
  root.adoptedStyleSheets = [sheet]
  element.className = 'farfield'
  element.append(scene.canvas, dock)
  root.append(element)
  new ResizeObserver(() => reportInsets(scene.canvas)).observe(scene.canvas)

  function act(change: () => unknown): void {
    change()
    show()
  }

  function choose(thing: Thing | undefined): void {
    const { chosen } = scene
    if (chosen?.subject !== thing?.subject || chosen?.id !== thing?.id) {
      chosen?.subject.follow?.(undefined)
      thing?.subject.follow?.(thing.id)
    }
    scene.chosen = thing
    if (thing) tab = 'Thing'
    show()
  }

  function setPaused(isPaused: boolean): void {
    const scheduler = watched?.session.scheduler
    if (!isPaused) paused?.resume()
    paused = isPaused && scheduler ? (paused ?? pause(scheduler)) : undefined
  }

  function step(): void {
    setPaused(true)
    paused?.step()
  }

  function release(): void {
    setPaused(false)
    watched?.session.stop()
    watched = scene.chosen = undefined
  }

  function watch(game: Inspected): Session {
    if (watched && isSameGame(game, watched.game)) return watched.session
    const wasPaused = paused !== undefined
    release()
    const session = startSession(game)
    watched = { game, session }
    session.sample(false)
    setPaused(wasPaused)
    scene.attach(session)
    return session
  }

  /** Those that the game has something for. Each reads the game when it is called, and not while it is rendered. */
  function tabsOf({ subjects, recording }: Session): Record<string, () => ComponentChild> {
    const ledgers = subjects.filter(({ ledger }) => ledger)
    const tunable = subjects.filter(({ knobs }) => knobs?.().length)
    const occlusion = subjects.find((subject) => subject.occlusion)?.occlusion
    return {
      ...(recording.charts.size > 0 && { Plots: () => plotsOf(recording) }),
      ...(ledgers.length > 0 && { Ledger: () => ledgerOf(ledgers) }),
      ...(occlusion && { Occlusion: () => occlusionOf(occlusion()) }),
      ...(subjects.some(({ describe }) => describe) && { Thing: () => thingOf(subjects, scene.chosen, choose) }),
      // A box reports its blur while it is being taken away, which is no time to render again.
      ...(tunable.length > 0 && { Tune: () => tuningOf(tunable, () => queueMicrotask(show)) }),
    }
  }

  function show(): void {
    if (!stopLoop) return
    const time = watched?.session.scheduler?.time
    const steps = time ? [`step ${formatNumber(time.steps)}`, formatSeconds(time.now)] : []
    const clock = [...steps, time?.isStalled && !paused ? 'stalled' : frames.rate].filter(Boolean).join(' · ')
    let [names, body]: [string[], ComponentChild] = [[], null]
    const refusal = refusalOf(() => {
      const tabs = watched ? tabsOf(watched.session) : {}
      names = Object.keys(tabs)
      if (!(tab in tabs)) tab = names[0] ?? tab
      body = tabs[tab]?.() ?? <section class="dim">This game has no scheduler, levels or population.</section>
    })
    render(
      <>
        {keyOf(scene)}
        <aside aria-label="Inspector">
          <header class="row">
            <h1>Farfield</h1>
            <span class="clock clip">{clock}</span>
            <Button class="quiet" label="Fold the inspector" onClick={fold}>
              ✕
            </Button>
          </header>
          <div class="bar row">
            <Button hidden={!time} aria-pressed={paused !== undefined} onClick={() => act(() => setPaused(!paused))}>
              Pause
            </Button>
            <Button hidden={!time} onClick={() => act(step)}>
              Step
            </Button>
            {choiceOf('modes', scene.modes, scene.mode, (mode) => act(() => scene.setMode(mode)))}
          </div>
          {toolsOf(scene, act)}
          {choiceOf('tabs', names, tab, (name) => act(() => (tab = name)))}
          <Problem text={failure || refusal} />
          <main key={tab}>{body}</main>
        </aside>
      </>,
      dock,
    )
  }

  function frame(dt: number): void {
    let isStepped = false
    // A game that was disposed says so in the panel, rather than in the console on every frame.
    failure = refusalOf(() => {
      isStepped = watch(current()).sample(paused !== undefined) && paused !== undefined
      scene.draw()
    })
    frames.count++
    frames.seconds += dt
    if (frames.seconds < SECONDS_AN_UPDATE && !isStepped && dt > 0) return
    if (frames.seconds > 0) frames.rate = `${Math.round(frames.count / frames.seconds)} fps`
    frames.count = frames.seconds = 0
    show()
  }

  return {
    get isPaused() {
      return paused !== undefined
    },
    open() {
      if (stopLoop) return
      element.hidden = false
      reportInsets(scene.canvas)
      if (document.pointerLockElement) document.exitPointerLock()
      stopLoop = startLoop(frame)
      frame(0)
    },
    fold() {
      stopLoop?.()
      stopLoop = undefined
      element.hidden = true
      reportInsets(scene.canvas)
      release()
      render(null, dock)
    },
  }
}

/** A row of buttons, of which one is pressed. */
const choiceOf = <Name extends string>(
  kind: string,
  names: readonly Name[],
  chosen: Name,
  choose: (name: Name) => void,
) => (
  <nav class={kind} hidden={names.length < 2}>
    {names.map((name) => (
      <Button key={name} aria-pressed={name === chosen} onClick={() => choose(name)}>
        {name}
      </Button>
    ))}
  </nav>
)
