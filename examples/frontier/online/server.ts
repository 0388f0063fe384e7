// One process of the world. It hosts the whole land or one region of it, and serves the page too.
import { serve } from '@farfield/colyseus'
import express from 'express'
import { messageOf } from '../../shared/page'
import { defineWorld, mapOf } from '../sim/online'
import { setUpRegion } from './region'
import { readSettings, type ServerSettings } from './settings'

const { seed, size, urls, site, port, storage } = readSettings<ServerSettings>()
const world = defineWorld({ seed, size })
const hasRegions = 'regions' in storage

const page = express()
  .get('/', (_, response) => response.redirect('/frontier/?online'))
  .get('/frontier/online.json', (_, response) => void response.json({ seed, size, urls, hasRegions }))
  .use(express.static(site))

try {
  await serve({
    createGame: () => setUpRegion(world),
    map: hasRegions ? mapOf(world.land) : undefined,
    port,
    page,
    ...storage,
  })
  process.send?.('ready')
} catch (error) {
  console.error(messageOf(error))
  process.exit(1)
}
