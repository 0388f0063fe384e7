import { startLoop } from '@farfield/scheduler'
import { button, fill, h } from '../dom'
import { formatNumber, formatSeconds } from './format'
import type { Inspected } from './inspected'
import { type Pause, pause } from './pause'
import { createScene, type Mode } from './scene/scene'
import { type Session, startSession } from './session'
import { STYLE } from './style'
import type { Thing } from './subject'
import { createLedger } from './tabs/ledger'
import { createPlots } from './tabs/plots'
import type { Tab } from './tabs/tab'
import { createThingTab } from './tabs/thing'
import { createTuning, type Originals } from './tabs/tuning'
import { attempt, createChoice, setText } from './widgets'

export interface Panel {
  readonly isPaused: boolean
  open(): void
  fold(): void
}

const SECONDS_AN_UPDATE = 0.1
const MODES: Record<Mode, string> = { play: 'Play', pick: 'Pick', detach: 'Detach' }

/** A function may spread the same game into a new object each time. */
function isSameGame(a: Inspected, b: Inspected): boolean {
  const partsOf = (game: Inspected): unknown[] =>
    Object.values(game).filter((value) => typeof value === 'object' && value !== game.placeOf)
  const [first, second] = a === b ? [[], []] : [partsOf(a), partsOf(b)]
  return first.length === second.length && first.every((part, i) => part === second[i])
}

export function createPanel(
  root: ShadowRoot,
  current: () => Inspected,
  canvas: Element | undefined,
  fold: () => void,
): Panel {
  const originals: Originals = new WeakMap()
  const scene = createScene(canvas, choose)
  const modes = createChoice<Mode>('modes', (mode) => scene.setMode(mode), MODES)
  const tabChoice = createChoice<string>('tabs', showTab)
  const [clock, body] = [h('span', { className: 'clock' }), h('main')]
  const problem = h('p', { className: 'problem', role: 'alert' })
  const pauseButton = button('Pause', () => setPaused(!paused))
  const stepButton = button('Step', () => {
    setPaused(true)
    paused?.step()
  })
  const dock = h(
    'aside',
    { ariaLabel: 'Inspector' },
    h('header', {}, h('h1', {}, 'Farfield'), clock, button('✕', fold, 'Fold the inspector')),
    h('div', { className: 'bar' }, pauseButton, stepButton, modes.element),
    tabChoice.element,
    problem,
    body,
  )
  const element = h('div', { className: 'inspector', hidden: true }, scene.elements, dock)
  const sheet = new CSSStyleSheet()
  let watched: { game: Inspected; session: Session; tabs: Map<string, Tab> } | undefined
  let paused: Pause | undefined
  let chosen: Thing | undefined
  let stopLoop: (() => void) | undefined
  const frames = { count: 0, seconds: 0 }
  sheet.replaceSync(STYLE)
  root.adoptedStyleSheets = [sheet]
  root.append(element)

  function setPaused(isPaused: boolean): void {
    const scheduler = watched?.session.scheduler
    if (!isPaused) paused?.resume()
    paused = isPaused && scheduler ? (paused ?? pause(scheduler)) : undefined
    pauseButton.ariaPressed = String(paused !== undefined)
  }

  function showTab(name: string): void {
    const tab = watched?.tabs.get(name)
    fill(body, tab?.element ?? h('section', { className: 'dim' }, 'This game has no scheduler, levels or population.'))
    tab?.update()
  }

  function choose(thing: Thing | undefined): void {
    chosen = thing
    scene.highlight(thing)
    if (thing && tabChoice.value !== 'Thing') tabChoice.select('Thing')
    else watched?.tabs.get('Thing')?.update()
  }

  function release(): void {
    setPaused(false)
    watched?.session.stop()
    watched = undefined
    choose(undefined)
  }

  function watch(game: Inspected): void {
    const wasPaused = paused !== undefined
    release()
    const session = startSession(game)
    const { subjects, recording, scheduler } = session
    const [ledgers, tunable] = [
      subjects.filter(({ ledger }) => ledger),
      subjects.filter(({ knobs }) => knobs?.().length),
    ]
    const tabs = new Map<string, Tab>()
    watched = { game, session, tabs }
    session.sample(false)
    if (recording.charts.size > 0) tabs.set('Plots', createPlots(recording))
    if (ledgers.length > 0) tabs.set('Ledger', createLedger(ledgers))
    if (subjects.some(({ describe }) => describe))
      tabs.set(
        'Thing',
        createThingTab(subjects, () => chosen, choose),
      )
    if (tunable.length > 0) tabs.set('Tune', createTuning(tunable, originals))
    pauseButton.hidden = stepButton.hidden = !scheduler
    setPaused(wasPaused)
    modes.offer(scene.attach(session))
    tabChoice.offer([...tabs.keys()])
  }

  function frame(dt: number): void {
    const game = current()
    if (!watched || !isSameGame(game, watched.game)) watch(game)
    const { session, tabs } = watched as NonNullable<typeof watched>
    const time = session.scheduler?.time
    const isStepped = session.sample(paused !== undefined) && paused !== undefined
    scene.draw()
    frames.count++
    frames.seconds += dt
    if (frames.seconds < SECONDS_AN_UPDATE && !isStepped && dt > 0) return
    const rate = frames.seconds > 0 && `${Math.round(frames.count / frames.seconds)} fps`
    const steps = time ? [`step ${formatNumber(time.steps)}`, formatSeconds(time.now)] : []
    setText(clock, [...steps, time?.isStalled && !paused ? 'stalled' : rate].filter(Boolean).join(' · '))
    tabs.get(tabChoice.value ?? '')?.update()
    frames.count = frames.seconds = 0
  }

  return {
    get isPaused() {
      return paused !== undefined
    },
    open() {
      if (stopLoop) return
      element.hidden = false
      if (document.pointerLockElement) document.exitPointerLock()
      // A game that was disposed says so in the panel, rather than in the console on every frame.
      stopLoop = startLoop((dt) => attempt(problem, () => frame(dt)))
      attempt(problem, () => frame(0))
    },
    fold() {
      stopLoop?.()
      stopLoop = undefined
      element.hidden = true
      release()
    },
  }
}
