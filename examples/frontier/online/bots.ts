// A process full of scripted players. Each is a real client, with a connection and a replica of its own.
import { setTimeout as sleep } from 'node:timers/promises'
import { joinWorld } from '@farfield/colyseus/client'
import { defineWorld } from '../sim/online'
import { createBot } from './bot'
import { createClient } from './client'
import { type BotSettings, readSettings } from './settings'

const FRAME = 100

const { seed, size, urls, count } = readSettings<BotSettings>()
const world = defineWorld({ seed, size })
process.send?.('ready')

for (let number = 0; number < count; number++) {
  // A fixed token makes it the same player each time, so restarts don't fill the land with abandoned bands.
  const token = `frontier-bot-${number}`.padEnd(32, '-')
  const client = createClient(world, (game) => joinWorld(game, { url: urls, protocol: world.protocol, token }))
  const play = createBot(client, number)
  let last = performance.now()
  setInterval(() => {
    const now = performance.now()
    play((now - last) / 1000)
    last = now
  }, FRAME)
  await sleep(FRAME)
}
