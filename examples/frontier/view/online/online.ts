import { guestToken, joinWorld } from '@farfield/colyseus/client'
import { startLoop } from '@farfield/scheduler'
import { element, show, tell } from '../../../shared/page'
import { type Client, createClient } from '../../online/client'
import { defineWorld, type WorldSettings } from '../../sim/online'
import { dateOf } from '../hud/clock'
import { load } from '../loading'
import { createPage, type Page } from '../page'
import { createBorder } from './border'
import { createControls } from './controls'
import { createStatus } from './status'
import { createTravellers } from './travellers'

/** What the command that started the servers tells the page. */
interface Notice extends WorldSettings {
  urls: string[]
  hasRegions: boolean
}

async function readNotice(): Promise<Notice> {
  const response = await fetch('online.json')
  if (!response.ok) throw new Error('This page has no game server behind it. Start both with "npm run online".')
  return response.json()
}

/** Each tab is a player of its own, and stays that player when it is reloaded. */
function tokenOfTab(): string {
  const token = sessionStorage.getItem('frontier token') ?? guestToken()
  sessionStorage.setItem('frontier token', token)
  return token
}

/** This is the only wait. After it the page plays on through borders and lost connections. */
async function enter(client: Client): Promise<void> {
  show('stage', 'Looking for the server…')
  while (client.replica.status === 'connecting') {
    await new Promise((resolve) => setTimeout(resolve, 50))
    client.step(0.05)
  }
  if (client.replica.refusal) throw new Error(client.replica.refusal)
}

export async function playOnline(asked: URLSearchParams): Promise<void> {
  document.documentElement.classList.add('is-online')
  const { urls, hasRegions, seed, size } = await readNotice()
  const { game: client, survey } = await load({ seed, size }, () =>
    createClient(defineWorld({ seed, size }), (game) =>
      joinWorld(game, { url: urls, protocol: game.protocol, token: tokenOfTab() }),
    ),
  )
  await enter(client)
  const page: Page = createPage(client, survey, (x, y) => controls.tap(x, y))
  const controls = createControls(client, page)
  const travellers = createTravellers(client, page)
  const border = hasRegions ? createBorder(client.land, page) : undefined
  const showStatus = createStatus(client, hasRegions, asked.get('name'))
  page.scene.painters.push(travellers.paint)
  if (border) page.scene.painters.push(border.paint)

  // A hidden tab gets no frames, and its player would walk on for ever.
  setInterval(() => document.hidden && client.step(1), 1000)
  startLoop((dt) => {
    page.rig.update(Math.min(dt, 0.5), page.shell.size())
    client.step(dt, controls.read(dt))
    for (const reply of client.replies.splice(0)) tell(element('chosen').hidden ? 'hint' : 'reply', reply)
    page.battles.update(page.rig, dt)
    page.draw(dt, 0, { under: border?.letter, over: travellers.letter })
    show('date', dateOf(client.scheduler.time.now))
    showStatus(travellers.count())
  })
}
